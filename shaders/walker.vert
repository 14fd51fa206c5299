// A 2D agent: a square, in which walker.frag cuts out the shape.

out vec2 place; // in radii, with x ahead
flat out vec3 colour;
flat out float pixels;
flat out int is_disc;

void main() {
    vec3 centre = position_and_radius.xyz;
    float depth = project(centre).w;
    vec3 ahead = facing_and_speed.xyz;
    vec3 left = vec3(-ahead.y, ahead.x, 0.0);

    pixels = drawn_pixels(depth);
    place = square_corner(gl_VertexID) * (1.15 + 1.5 / pixels);
    colour = agent_colour();
    is_disc = int(is_solid);
    gl_Position = project(centre + drawn_radius(depth) * (place.x * ahead + place.y * left));
}
