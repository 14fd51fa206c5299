// Softens a line's edges.

in float across;
in vec4 colour;
flat in float half_width;
layout(location = 0) out vec4 pixel;

void main() {
    pixel = vec4(colour.rgb, colour.a * coverage(abs(across) - half_width));
}
