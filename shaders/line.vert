// A line in the scene, with its width in pixels.

layout(location = 0) in vec3 start;
layout(location = 1) in vec3 end;
layout(location = 2) in float width;
layout(location = 3) in vec4 line_colour;

out float across;
out vec4 colour;
flat out float half_width;

// Moves `point` along the line until it is in front of the eye.
vec4 in_front(vec4 point, vec4 other) {
    float least = 1.01 * near_depth;
    return point.w >= least ? point : mix(point, other, (least - point.w) / (other.w - point.w));
}

void main() {
    vec4 a = project(start);
    vec4 b = project(end);
    bool behind = max(a.w, b.w) < 1.01 * near_depth;
    a = in_front(a, b);
    b = in_front(b, a);

    vec2 corner = square_corner(gl_VertexID);
    vec2 along = (b.xy / b.w - a.xy / a.w) * viewport;
    vec2 normal = vec2(-along.y, along.x) / max(length(along), 1e-9);
    vec4 clip = corner.x < 0.0 ? a : b;

    half_width = 0.5 * width * pixel_scale;
    across = corner.y * (half_width + 0.5);
    colour = vec4(line_colour.rgb, line_colour.a * (1.0 - haze_at(clip.w)));

    // A little nearer than it is, so that an edge shows on its own face.
    float z = 1.0 - 2.0 * near_depth / (0.995 * clip.w);
    vec2 xy = clip.xy / clip.w + normal * across * 2.0 / viewport;
    gl_Position = behind ? NOWHERE : vec4(xy, z, 1.0);
}
