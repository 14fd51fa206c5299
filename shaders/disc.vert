// A disc in 2D; in 3D, the outline of a sphere on a card that faces the eye.

layout(location = 0) in vec3 centre;
layout(location = 1) in vec3 sizes; // radius, pixels added to it, and the rim's width in pixels
layout(location = 2) in vec4 fill_colour;
layout(location = 3) in vec4 rim_colour;

out vec2 place; // in radii
flat out vec4 fill;
flat out vec4 rim;
flat out float rim_width;
flat out vec4 sphere;
flat out mat3 axes;

void main() {
    float depth = project(centre).w;
    float range = distance(eye, centre);
    vec3 to_eye = is_flat ? -forward : (eye - centre) / range;
    vec3 x_axis = normalize(cross(up, to_eye));
    axes = mat3(x_axis, cross(to_eye, x_axis), to_eye);

    float sine = is_flat ? 0.0 : sizes.x / range;
    float pixel_size = depth / focal;
    float radius = sizes.x / sqrt(max(1.0 - sine * sine, 1e-4));
    radius = max(radius + sizes.y * pixel_scale * pixel_size, 0.5 * pixel_size);

    fill = fill_colour;
    rim = rim_colour;
    rim_width = sizes.z * pixel_scale;
    sphere = vec4(centre, sizes.x);
    place = square_corner(gl_VertexID) * (1.0 + pixel_size / radius);
    bool hidden = depth < near_depth || sine >= 1.0;
    gl_Position = hidden ? NOWHERE : project(centre + axes * vec3(place * radius, 0.0));
}
