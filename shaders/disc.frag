// Fills a disc within its rim, and shades it as a sphere in 3D.

in vec2 place;
flat in vec4 fill;
flat in vec4 rim;
flat in float rim_width;
flat in vec4 sphere;
flat in mat3 axes;
layout(location = 0) out vec4 pixel;

void main() {
    float radius = length(place);
    float outside = (radius - 1.0) / length(vec2(dFdx(place.x), dFdy(place.x)));
    vec3 normal = axes * vec3(place, sqrt(max(1.0 - radius * radius, 0.0)));
    vec4 clip = project(sphere.xyz + sphere.w * normal);

    vec4 inner = fill;
    if (!is_flat && sphere.w > 0.0) {
        inner.rgb = mix(lit(fill.rgb, normal), HAZE_COLOUR, haze_at(clip.w));
    }
    pixel = rim_width > 0.0 ? mix(rim, inner, coverage(outside + rim_width)) : inner;
    pixel.a *= coverage(outside);
    if (pixel.a < 0.01) {
        discard;
    }
    gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
}
