// An agent a few pixels wide, as one point that holds a soft ellipse.

flat out vec4 colour;
flat out vec4 to_ellipse; // a 2x2 matrix, from the point's square to the unit circle

const float BLUR = 0.8; // pixels: spreading the ellipse this far stops it twinkling

vec2 on_screen(vec3 direction) {
    return vec2(dot(direction, right), dot(direction, up));
}

// The symmetric matrix (xx, xy, yy) of the ellipse that has these two half-axes.
vec3 spread_of(vec2 a, vec2 b) {
    return a.xxy * a.xyy + b.xxy * b.xyy;
}

float area_of(vec3 spread) {
    return sqrt(max(spread.x * spread.z - spread.y * spread.y, 0.0));
}

// A bird shows more wing from below than from the side, so dark bands cross a turning flock.
vec3 outline(float pixels) {
    vec3 facing = facing_and_speed.xyz;
    if (is_flat) {
        vec2 shape = is_solid ? vec2(1.1) : vec2(1.35, 0.75);
        return spread_of(facing.xy * shape.x, vec2(-facing.y, facing.x) * shape.y) * pixels * pixels;
    }
    vec3 wings = spread_of(on_screen(facing) * 0.7, on_screen(side_of(facing)) * 1.15);
    return (wings + vec3(0.07, 0.0, 0.07)) * pixels * pixels;
}

void main() {
    vec4 clip = project(position_and_radius.xyz);
    gl_Position = has_detail(clip.w) ? NOWHERE : clip;

    vec3 sharp = outline(drawn_pixels(clip.w));
    vec3 soft = sharp + vec3(BLUR * BLUR, 0.0, BLUR * BLUR);
    float size = 2.0 * sqrt(max(soft.x, soft.z));
    gl_PointSize = size;

    // The inverse of a Cholesky factor; a point's own y runs down the screen.
    float a = sqrt(soft.x);
    float c = area_of(soft) / a;
    to_ellipse = size * vec4(1.0 / a, -soft.y / (soft.x * c), 0.0, -1.0 / c);

    float ink = 2.0 * area_of(sharp) / area_of(soft);
    colour = vec4(agent_colour(), ink * (1.0 - haze_at(clip.w)));
}
