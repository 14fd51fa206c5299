// The camera and the light, put in front of every shader. src/viewer/draw/renderer.c fills the block.
// A 2D scene is the plane z = 0 seen from straight ahead, so one projection serves both.

layout(std140) uniform View {
    vec3 eye;
    float focal; // pixels covered by one unit at a depth of one
    vec3 right;
    float near_depth;
    vec3 up;
    float haze_start;
    vec3 forward;
    float haze_density;
    vec2 viewport;
    float pixel_scale; // of lines and text: 2 on a dense screen
    bool is_flat;
};

const float PI = 3.14159265;
const vec3 SUN = vec3(-0.5960, 0.0450, -0.8017);
const vec3 SKY_LIGHT = vec3(-0.48, 0.80, 0.36);
const vec3 HAZE_COLOUR = vec3(0.86, 0.79, 0.79);
const vec4 NOWHERE = vec4(0.0, 0.0, 2.0, 1.0); // outside the clip volume

// There is no far plane.
vec4 project(vec3 point) {
    vec3 offset = point - eye;
    float depth = dot(offset, forward);
    vec2 across = vec2(dot(offset, right), dot(offset, up));
    return vec4(across * 2.0 * focal / viewport, depth - 2.0 * near_depth, depth);
}

// How much of a thing's own colour is lost to the air in front of it.
float haze_at(float depth) {
    float thickness = max(depth - haze_start, 0.0) * haze_density;
    return 0.85 * thickness / (1.0 + thickness);
}

// The part of a pixel inside an outline, from its distance outside in pixels.
float coverage(float pixels_outside) {
    return clamp(0.5 - pixels_outside, 0.0, 1.0);
}

vec3 lit(vec3 colour, vec3 normal) {
    float from_above = 0.5 + 0.5 * dot(normal, SKY_LIGHT);
    float from_sun = max(dot(normal, SUN), 0.0);
    return colour * (0.55 + 0.6 * from_above) + vec3(0.20, 0.13, 0.07) * from_sun;
}

// A unit vector at right angles to `direction`, level if it can be.
vec3 side_of(vec3 direction) {
    vec3 side = vec3(-direction.z, 0.0, direction.x);
    return dot(side, side) > 1e-8 ? normalize(side) : vec3(0.0, 0.0, 1.0);
}

// Corner 0 to 3 of the triangle strip that covers the square from -1 to 1.
vec2 square_corner(int index) {
    return vec2(index & 1, index >> 1) * 2.0 - 1.0;
}
