// A corner of a triangle of one colour.

layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 face_colour;

out vec4 colour;

void main() {
    gl_Position = project(corner);
    vec3 hazy = mix(lit(face_colour.rgb, normal), HAZE_COLOUR, haze_at(gl_Position.w));
    colour = vec4(is_flat ? face_colour.rgb : hazy, face_colour.a);
}
