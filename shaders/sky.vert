// A square over the whole picture, with the ray from the eye through each point.

out vec3 ray;

void main() {
    vec2 corner = square_corner(gl_VertexID);
    vec2 slope = corner * 0.5 * viewport / focal;
    ray = forward + slope.x * right + slope.y * up;
    gl_Position = vec4(corner, 0.0, 1.0);
}
