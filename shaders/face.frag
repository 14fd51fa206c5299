// The colour that face.vert worked out.

in vec4 colour;
layout(location = 0) out vec4 pixel;

void main() {
    pixel = colour;
}
