// A glyph from the atlas, or a box with its corners rounded.

uniform sampler2D atlas;

in vec2 place;
flat in vec2 half_size;
flat in vec2 atlas_centre;
flat in float rounding;
flat in vec4 colour;
layout(location = 0) out vec4 pixel;

void main() {
    float alpha = 1.0;
    if (rounding < 0.0) {
        alpha = texelFetch(atlas, ivec2(atlas_centre + place), 0).r;
    } else if (rounding > 0.0) {
        alpha = coverage(length(max(abs(place) - half_size + rounding, 0.0)) - rounding);
    }
    pixel = vec4(colour.rgb, colour.a * alpha);
}
