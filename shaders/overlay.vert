// A glyph or a rounded box, placed in pixels from the top left.

layout(location = 0) in vec4 box; // left, top, width, height
layout(location = 1) in vec2 atlas_corner;
layout(location = 2) in float corner_radius; // negative for a glyph
layout(location = 3) in vec4 box_colour;

out vec2 place; // from the centre
flat out vec2 half_size;
flat out vec2 atlas_centre;
flat out float rounding;
flat out vec4 colour;

void main() {
    half_size = 0.5 * box.zw;
    place = square_corner(gl_VertexID) * half_size;
    atlas_centre = atlas_corner + half_size;
    rounding = corner_radius;
    colour = box_colour;
    vec2 fraction = (box.xy + half_size + place) / viewport;
    gl_Position = vec4(2.0 * fraction.x - 1.0, 1.0 - 2.0 * fraction.y, 0.0, 1.0);
}
