// One throng_instance, and how it is coloured and sized. For the vertex shaders that draw agents.

layout(location = 0) in vec4 position_and_radius;
layout(location = 1) in vec4 facing_and_speed;
layout(location = 2) in uvec4 details; // id, group, neighbours, and the bits of max_speed

const int BY_GROUP = 0;
const int BY_HEADING = 1;
const int BY_SPEED = 2;

// src/viewer/draw/agents.c fills this block.
layout(std140) uniform Style {
    int colouring;
    int colour_count;
    float most_neighbours; // at the top of the density scale
    float clock;           // simulated seconds
    float least_pixels;    // no agent is drawn with a smaller radius
    float detail_pixels;   // the radius from which an agent gets its full shape
    bool is_solid;
    vec4 colours[16];
};

vec3 ramp(float fraction) {
    float place = clamp(fraction, 0.0, 1.0) * float(colour_count - 1);
    int stop = min(int(place), colour_count - 2);
    return mix(colours[stop].rgb, colours[stop + 1].rgb, place - float(stop));
}

vec3 agent_colour() {
    if (colouring == BY_GROUP) {
        return colours[details.y % uint(colour_count)].rgb;
    }
    if (colouring == BY_HEADING) {
        vec3 facing = facing_and_speed.xyz;
        return ramp(fract(atan(is_flat ? facing.y : -facing.z, facing.x + 1e-9) / (2.0 * PI)));
    }
    if (colouring == BY_SPEED) {
        return ramp(facing_and_speed.w / max(uintBitsToFloat(details.w), 1e-9));
    }
    return ramp(float(details.z) / most_neighbours);
}

// The radius on screen, for an agent at the given depth.
float true_pixels(float depth) {
    return position_and_radius.w * focal / depth;
}

float drawn_pixels(float depth) {
    return max(true_pixels(depth), least_pixels);
}

// The radius to draw with, in the scene's units.
float drawn_radius(float depth) {
    return drawn_pixels(depth) * depth / focal;
}

bool has_detail(float depth) {
    return drawn_pixels(depth) >= detail_pixels;
}
