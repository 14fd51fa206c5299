// Softens a line's edges.

in float across;
in vec4 colour;
flat in float half_width;
out vec4 pixel;

void main() {
    pixel = vec4(colour.rgb, colour.a * coverage(abs(across) - half_width));
}
