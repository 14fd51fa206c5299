// The soft ellipse within the point of speck.vert.

flat in vec4 colour;
flat in vec4 to_ellipse;
layout(location = 0) out vec4 pixel;

void main() {
    vec2 place = mat2(to_ellipse.xy, to_ellipse.zw) * (gl_PointCoord - 0.5);
    pixel = vec4(colour.rgb, clamp(colour.a * (1.0 - dot(place, place)), 0.0, 1.0));
}
