// The colour that face.vert worked out.

in vec4 colour;
out vec4 pixel;

void main() {
    pixel = colour;
}
