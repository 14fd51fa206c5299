// Cuts a wing, the tail or the body out of its card.

in vec2 place;
flat in int part;
flat in vec3 colour;
flat in float haze;
flat in mat3 axes;
layout(location = 0) out vec4 pixel;

// Two arcs that meet in a swept-back tip.
float outside_wing(vec2 point) {
    float leading = 0.32 + point.y * (0.36 - 0.62 * point.y);
    float trailing = -0.26 + point.y * (0.26 - 0.24 * point.y);
    return max(point.x - leading, trailing - point.x);
}

float outside_tail(vec2 point) {
    float fan = abs(point.y) - 0.36 * (-0.25 - point.x);
    return max(fan, length(point) - 1.02);
}

// Fullest at the breast, and pointed at the beak.
float outside_body(vec2 point) {
    float girth = (1.0 - point.x * point.x) * (1.0 + 0.35 * point.x);
    return abs(point.y) - girth;
}

float outside_part() {
    if (part == BODY) {
        return outside_body(place);
    }
    return part == TAIL ? outside_tail(place) : outside_wing(place);
}

void main() {
    float outside = outside_part();
    float alpha = coverage(outside / max(length(vec2(dFdx(outside), dFdy(outside))), 1e-6));
    if (alpha < 0.1) {
        discard;
    }
    vec3 normal = part == BODY ? normalize(axes * vec3(place, 0.6)) : axes[2];
    pixel = vec4(mix(lit(colour, normal), HAZE_COLOUR, haze), alpha);
}
