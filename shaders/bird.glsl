// A bird is four cards, in which bird.frag cuts out the shapes. Lengths are in radii, x ahead.

// They go from back to front, so that each soft edge blends with the part behind it.
const int FAR_WING = 0;
const int TAIL = 1;
const int BODY = 2;
const int NEAR_WING = 3;

const vec2 BODY_HALF_SIZE = vec2(0.8, 0.2);
