// A solid agent is a disc with a mark, and any other an arrowhead.

in vec2 place;
flat in vec3 colour;
flat in float pixels;
flat in int is_disc;
layout(location = 0) out vec4 pixel;

const vec3 INK = vec3(0.05, 0.07, 0.11);

float outside_edge(vec2 point, vec2 start, vec2 end) {
    vec2 along = normalize(end - start);
    return dot(point - start, vec2(along.y, -along.x));
}

float outside_arrowhead(vec2 point) {
    const vec2 TIP = vec2(1.15, 0.0);
    const vec2 BARB = vec2(-0.85, 0.78);
    const vec2 NOTCH = vec2(-0.42, 0.0);
    vec2 folded = vec2(point.x, abs(point.y));
    return max(outside_edge(folded, TIP, BARB), outside_edge(folded, BARB, NOTCH));
}

// Dark rims keep the agents of a dense crowd apart.
vec4 disc() {
    float mark = coverage(outside_arrowhead((place - vec2(0.08, 0.0)) / 0.6) * 0.6 * pixels);
    float outside = (length(place) - 1.0) * pixels;
    float rim = 1.0 - coverage(outside + min(0.1 * pixels, 1.0));
    return vec4(mix(colour, INK, 0.7 * max(mark, rim)), coverage(outside));
}

// One half is shaded, like folded paper.
vec4 arrowhead() {
    float outside = outside_arrowhead(place) * pixels;
    vec3 shaded = colour * mix(1.0, 0.8, coverage(place.y * pixels));
    return vec4(mix(INK, shaded, coverage(outside)), coverage(outside - 0.75));
}

void main() {
    pixel = is_disc != 0 ? disc() : arrowhead();
}
