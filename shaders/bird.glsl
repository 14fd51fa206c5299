// A bird is four cards, in which bird.frag cuts out the shapes. Lengths are in radii, x ahead.

const int LEFT_WING = 0;
const int RIGHT_WING = 1;
const int TAIL = 2;
const int BODY = 3;

const vec2 BODY_HALF_SIZE = vec2(0.8, 0.2);
