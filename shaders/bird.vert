// A bird that is near enough to show its shape: places the cards of bird.glsl.

out vec2 place;
flat out int part;
flat out vec3 colour;
flat out float haze;
flat out mat3 axes; // the card's x, its y and its normal

const int CORNERS[6] = int[](0, 1, 2, 2, 1, 3);

// Bursts of beats between glides, with each bird in its own rhythm.
float wing_angle() {
    float own = float((details.x * 2654435761u) >> 16) / 65536.0;
    float effort = smoothstep(-0.6, 0.2, sin(2.0 * PI * (0.25 * clock + 7.0 * own)));
    return 0.2 + 0.7 * effort * sin(2.0 * PI * (3.0 * clock + own));
}

vec3 card(vec3 x_axis, vec3 y_axis, vec2 point) {
    axes = mat3(x_axis, y_axis, cross(x_axis, y_axis));
    return point.x * x_axis + point.y * y_axis;
}

// The body's card turns to the eye and shortens, so that it looks round from every side.
vec3 body_corner(vec2 corner, vec3 ahead, vec3 to_eye) {
    vec3 across = cross(to_eye, ahead);
    float sine = length(across);
    across = sine > 1e-4 ? across / sine : right;
    vec2 half_size = vec2(max(BODY_HALF_SIZE.x * sine, BODY_HALF_SIZE.y), BODY_HALF_SIZE.y);
    place = corner * vec2(1.2, 1.8);
    return card(cross(across, to_eye), across, place * half_size) + 0.1 * to_eye;
}

vec3 corner_of_part(vec2 corner, vec3 to_eye) {
    vec3 ahead = facing_and_speed.xyz;
    vec3 side = side_of(ahead);
    if (part == BODY) {
        return body_corner(corner, ahead, to_eye);
    }
    if (part == TAIL) {
        place = vec2(-0.7, 0.0) + corner * 0.45;
        return card(ahead, side, place);
    }
    float angle = wing_angle();
    vec3 outward = (part == FAR_WING) == (dot(side, to_eye) < 0.0) ? side : -side;
    vec3 span = outward * cos(angle) + cross(side, ahead) * sin(angle);
    place = vec2(0.0, 0.75) + corner * vec2(0.6, 0.75);
    return card(ahead, span, place);
}

void main() {
    vec3 centre = position_and_radius.xyz;
    float depth = project(centre).w;
    vec3 to_eye = normalize(eye - centre);

    part = gl_VertexID / 6;
    vec3 offset = corner_of_part(square_corner(CORNERS[gl_VertexID % 6]), to_eye);
    axes[2] = faceforward(axes[2], -to_eye, axes[2]);
    colour = agent_colour();
    haze = haze_at(depth);
    gl_Position = project(centre + drawn_radius(depth) * offset);
}
