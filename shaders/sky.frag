// Dusk over a misty lake. It is light in every direction, so dark birds show from every angle.

in vec3 ray;
layout(location = 0) out vec4 pixel;

float hash(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) + 32768) * uvec2(1597334677u, 3812015801u);
    uint mixed = bits.x ^ bits.y;
    return float(((mixed ^ (mixed >> 15)) * 1597334677u) >> 8) / 16777216.0;
}

float noise(vec2 point) {
    vec2 cell = floor(point);
    vec2 blend = smoothstep(0.0, 1.0, point - cell);
    float low = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), blend.x);
    float high = mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), blend.x);
    return mix(low, high, blend.y);
}

float rough_noise(vec2 point) {
    const mat2 NEXT_OCTAVE = mat2(1.7, 1.3, -1.3, 1.7);
    float sum = 0.0;
    for (float weight = 0.53; weight > 0.05; weight *= 0.5) {
        sum += weight * noise(point);
        point = NEXT_OCTAVE * point;
    }
    return sum;
}

vec3 clear_sky(vec3 direction) {
    float height = direction.y;
    vec3 colour = vec3(0.98, 0.76, 0.60);
    colour = mix(colour, vec3(0.96, 0.80, 0.73), smoothstep(0.0, 0.12, height));
    colour = mix(colour, vec3(0.77, 0.75, 0.83), smoothstep(0.04, 0.33, height));
    colour = mix(colour, vec3(0.50, 0.61, 0.79), smoothstep(0.18, 0.70, height));

    vec3 from_sun = (direction - SUN) * vec3(1.0, 2.4, 1.0);
    return mix(colour, vec3(1.0, 0.93, 0.74), 0.9 / (1.0 + 14.0 * dot(from_sun, from_sun)));
}

vec3 cloudy_sky(vec3 direction) {
    vec2 overhead = direction.xz / (direction.y + 0.09);
    float cloud = smoothstep(0.48, 0.85, rough_noise(overhead * vec2(0.7, 1.5) + 11.0));
    vec3 tint = mix(vec3(0.84, 0.64, 0.63), vec3(1.0, 0.87, 0.82), smoothstep(0.03, 0.2, direction.y));
    return mix(clear_sky(direction), tint, 0.6 * cloud * smoothstep(0.0, 0.06, direction.y));
}

// Hills and trees in front of `colour`, with edges that are `blur` pixels soft.
vec3 with_shore(vec3 colour, vec3 direction, float blur) {
    vec2 bearing = direction.xz / max(length(direction.xz), 1e-6);
    float hills = 0.050 * rough_noise(bearing * 4.0 + 3.0) - 0.006;
    float woods = smoothstep(0.25, 0.7, noise(bearing * 13.0));
    float trees = 0.002 + (0.003 + 0.011 * woods) * rough_noise(bearing * 130.0);
    float sharpness = focal / blur;
    colour = mix(colour, vec3(0.62, 0.54, 0.62), 0.42 * coverage((direction.y - hills) * sharpness));
    return mix(colour, vec3(0.33, 0.29, 0.38), 0.7 * coverage((direction.y - trees) * sharpness));
}

void main() {
    vec3 direction = normalize(ray);
    float below = max(-direction.y, 0.0);
    float water = coverage(direction.y * focal);

    // Ripples bend the reflection, except near the shore, where they are finer than a pixel.
    float ripple = noise(direction.xz / (below + 0.02) * vec2(3.0, 9.0)) - 0.5;
    direction.y = abs(direction.y) * (1.0 + 0.16 * ripple * smoothstep(0.01, 0.08, below));

    vec3 colour = with_shore(cloudy_sky(direction), direction, 1.0 + 300.0 * below);
    float mist = water * mix(0.24, 0.8, smoothstep(0.0, 0.45, below));
    colour = mix(colour, vec3(0.77, 0.78, 0.84), mist);

    float dither = (hash(gl_FragCoord.xy) - 0.5) / 255.0;
    pixel = vec4(colour + dither, 1.0);
}
