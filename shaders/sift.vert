// With sift.geom, copies the agents that are in view and large enough for their full shape.

out Candidate {
    vec4 first;
    vec4 second;
    flat uvec4 third;
    flat int wanted;
}
candidate;

void main() {
    vec4 clip = project(position_and_radius.xyz);
    vec2 reach = 1.0 + 4.0 * drawn_pixels(clip.w) / viewport;
    bool in_view = clip.w > near_depth && all(lessThan(abs(clip.xy), reach * clip.w));
    candidate.first = position_and_radius;
    candidate.second = facing_and_speed;
    candidate.third = details;
    candidate.wanted = int(in_view && has_detail(clip.w));
}
