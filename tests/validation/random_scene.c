#include "validation/random_scene.h"

#include "scene/scene.h"
#include "support/testing.h"

#define GROUPS 4

typedef struct generator {
    text_builder text;
    uint64_t seed;
    uint32_t dims;
    bool crowded;
    double low;   /* of the world, on every axis */
    double width; /* likewise */
} generator;

static double between(generator *out, double low, double high) {
    return random_between(&out->seed, low, high);
}

static bool one_in(generator *out, uint32_t chances) {
    return random_below(&out->seed, chances) == 0;
}

/* Half of the time, so that defaults are used as well. */
static void maybe(generator *out, const char *key, double low, double high) {
    if (one_in(out, 2)) {
        append(&out->text, "%s: %.3f, ", key, between(out, low, high));
    }
}

static void maybe_switch(generator *out, const char *setting) {
    append(&out->text, "%s", one_in(out, 2) ? setting : "");
}

static void write_components(generator *out, const double vector[3]) {
    append(&out->text, "[%.3f, %.3f", vector[0], vector[1]);
    if (out->dims == 3) {
        append(&out->text, ", %.3f", vector[2]);
    }
    append(&out->text, "], ");
}

static void write_vector(generator *out, const char *label, double low, double high) {
    double vector[3];
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] = between(out, low, high);
    }
    append(&out->text, "%s", label);
    write_components(out, vector);
}

static void write_point(generator *out, const char *label) {
    write_vector(out, label, out->low, out->low + out->width);
}

/* ---- Behaviours ------------------------------------------------------------------------------ */

static void write_target(generator *out, const char *label) {
    if (one_in(out, 3)) {
        write_point(out, label);
    } else if (one_in(out, 2)) {
        append(&out->text, "%s{agent: %u}, ", label, random_below(&out->seed, GROUPS));
    } else {
        append(&out->text, "%sg%u, ", label, random_below(&out->seed, GROUPS));
    }
}

static void write_neighbourhood(generator *out) {
    maybe(out, "range", 1, 6);
    if (one_in(out, 2)) {
        append(&out->text, "among: [g0, g%u], ", 1 + random_below(&out->seed, GROUPS - 1));
    }
}

static void write_arrival(generator *out) {
    maybe(out, "max_speed", 1, 5);
    maybe(out, "target_radius", 0.01, 0.5);
    maybe(out, "slow_radius", 0.5, 3);
    maybe(out, "time_to_target", 0.03, 0.5);
}

static void write_path(generator *out) {
    append(&out->text, "path: [");
    for (uint32_t nodes = 1 + random_below(&out->seed, 5); nodes > 0; nodes--) {
        write_point(out, "");
    }
    append(&out->text, "], ");
    maybe_switch(out, one_in(out, 2) ? "loop: true, " : "patrol: true, ");
    maybe_switch(out, "direction: -1, ");
    maybe(out, "look_ahead", 0.3, 3);
    maybe(out, "stop_radius", 0.1, 3);
    write_arrival(out);
}

static void write_whiskers(generator *out) {
    maybe(out, "distance", 0.2, 1.5);
    maybe(out, "main_whisker", 0.5, 4);
    maybe(out, "side_whisker_angle_deg", 10, 90);
    maybe_switch(out, one_in(out, 2) ? "whisker_radius: 0, " : "whisker_radius: 0.25, ");
    if (one_in(out, 5)) {
        write_vector(out, "look: ", -1, 1);
    }
}

static void write_parameters(generator *out, behaviour_kind kind) {
    switch (kind) {
    case BEHAVIOUR_COHESION:
    case BEHAVIOUR_VELOCITY_MATCH:
        maybe(out, "half_angle_deg", 20, 200);
        write_neighbourhood(out);
        break;
    case BEHAVIOUR_SEPARATION:
    case BEHAVIOUR_COLLISION_AVOIDANCE:
        maybe(out, "max_accel", 2, 30);
        write_neighbourhood(out);
        break;
    case BEHAVIOUR_FLEE:
    case BEHAVIOUR_EVADE:
        maybe(out, "panic_distance", 1, 12);
        maybe_switch(out, "decelerate_on_stop: false, ");
        write_target(out, "target: ");
        break;
    case BEHAVIOUR_INTERPOSE:
        write_target(out, "between: [");
        write_target(out, "");
        append(&out->text, "], ");
        break;
    case BEHAVIOUR_OFFSET_PURSUIT:
        write_vector(out, "offset: ", -2, 2);
        maybe(out, "face_leader_distance", 0.5, 5);
        write_target(out, "target: ");
        break;
    case BEHAVIOUR_ARRIVE:
    case BEHAVIOUR_HIDE:
        write_arrival(out);
        write_target(out, "target: ");
        break;
    case BEHAVIOUR_FOLLOW_PATH:
        write_path(out);
        break;
    case BEHAVIOUR_WALL_AVOIDANCE:
        write_whiskers(out);
        break;
    case BEHAVIOUR_WANDER_ANGLE:
    case BEHAVIOUR_WANDER_JITTER:
        maybe(out, "radius", 0.5, 4);
        maybe(out, kind == BEHAVIOUR_WANDER_ANGLE ? "rate_deg" : "jitter", 5, 120);
        break;
    case BEHAVIOUR_MOVE:
        write_vector(out, "velocity: ", -3, 3);
        break;
    default:
        write_target(out, "target: ");
        break;
    }
}

static void write_tier(generator *out, uint32_t tier) {
    append(&out->text, "[");
    for (uint32_t count = 1 + random_below(&out->seed, 4); count > 0; count--) {
        behaviour_kind kind = (behaviour_kind)random_below(&out->seed, BEHAVIOUR_NAVIGATE);
        append(&out->text, "\n      %s: {", behaviour_name(kind));
        maybe(out, "weight", 0.1, 3);
        write_parameters(out, kind);
        append(&out->text, "},");
    }
    if (tier < 2 && one_in(out, 2)) {
        append(&out->text, "\n      otherwise: ");
        write_tier(out, tier + 1);
    }
    append(&out->text, "]");
}

static void write_orca(generator *out) {
    static const uint32_t neighbours[] = {1, 2, 5, 10, 10, 16, 17, 40, 128};
    append(&out->text, "avoidance: {orca: {max_neighbours: %u, ",
           neighbours[random_below(&out->seed, COUNT_OF(neighbours))]);
    maybe(out, "range", 0.5, 8);
    maybe(out, "time_horizon", 0.1, 5);
    maybe(out, "wall_time_horizon", 0.1, 3);
    append(&out->text, "unstick: %s}}, ", one_in(out, 4) ? "false" : "true");
}

/* Half of the groups make for one place, where they are companions and settle. */
static void write_crowd(generator *out) {
    append(&out->text, "solid: %s, ", one_in(out, 3) ? "false" : "true");
    if (out->dims == 2 && !one_in(out, 3)) {
        write_orca(out);
    }
    append(&out->text, "behaviours: ");
    if (one_in(out, 2)) {
        write_tier(out, 0);
        return;
    }
    double middle = out->low + out->width / 2;
    append(&out->text, "[%s: {", one_in(out, 2) ? "seek" : "arrive");
    write_vector(out, "target: ", middle - 0.3, middle + 0.3);
    append(&out->text, "}]");
}

static void write_group(generator *out, uint32_t group) {
    append(&out->text, "  - {name: g%u, count: %u, ", group, 1 + random_below(&out->seed, 40));
    append(&out->text, "spawn: {speed: %d}, ", one_in(out, 3) ? 0 : 2);
    maybe_switch(out, "radius: {min: 0.1, max: 0.45}, ");
    maybe_switch(out, "max_speed: {min: 1, max: 8}, ");
    maybe(out, "max_accel", 2, 30);
    maybe(out, "turn_speed", 1, 60);
    maybe(out, "accel_limit", 3, 40);
    if (out->crowded) {
        write_crowd(out);
    } else {
        append(&out->text, "behaviours: ");
        write_tier(out, 0);
    }
    append(&out->text, "}\n");
}

/* ---- The place ------------------------------------------------------------------------------- */

static void write_world(generator *out) {
    static const char *const edges[] = {"wrap", "bounce", "open"};
    double high = out->low + out->width;
    append(&out->text, "world: {");
    write_vector(out, "min: ", out->low, out->low);
    write_vector(out, "max: ", high, high);
    append(&out->text, "edges: [");
    for (uint32_t axis = 0; axis < out->dims; axis++) {
        append(&out->text, "%s, ", edges[random_below(&out->seed, COUNT_OF(edges))]);
    }
    append(&out->text, "]}\n");
}

/* A quadrilateral with one corner somewhere in each corner of the square at (x, y). */
static void write_polygon(generator *out, double x, double y, double size) {
    static const double corners[4][2] = {{0, 0}, {0.7, 0}, {0.7, 0.7}, {0, 0.7}};
    double points[4][2];
    for (int i = 0; i < 4; i++) {
        points[i][0] = x + size * (corners[i][0] + between(out, 0, 0.3));
        points[i][1] = y + size * (corners[i][1] + between(out, 0, 0.3));
    }
    append(&out->text, "'POLYGON ((");
    for (int i = 0; i <= 4; i++) {
        append(&out->text, "%.3f %.3f%s", points[i % 4][0], points[i % 4][1], i < 4 ? ", " : "))'");
    }
}

static void write_obstacle(generator *out) {
    double size = between(out, 0.03, 0.2) * out->width;
    double low[3];
    double high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = out->low + between(out, 0, out->width - size);
        high[axis] = low[axis] + between(out, 0.1, 1) * size;
    }
    if (out->dims == 2 && one_in(out, 3)) {
        append(&out->text, "\n  {polygon: ");
        write_polygon(out, low[0], low[1], size);
        append(&out->text, "},");
    } else if (one_in(out, 2)) {
        append(&out->text, "\n  sphere: {radius: %.3f, centre: ", size / 2);
        write_components(out, high);
        append(&out->text, "},");
    } else {
        append(&out->text, "\n  box: {min: ");
        write_components(out, low);
        append(&out->text, "max: ");
        write_components(out, high);
        append(&out->text, "},");
    }
}

static char *write_scene(uint64_t seed, uint32_t dims, bool crowded) {
    static const double places[] = {0, -7.3, 100, 5268000};
    static const double steps[] = {0.01, 0.02, 0.05, 0.2};
    generator out = {.seed = seed, .dims = dims, .crowded = crowded};
    out.low = places[random_below(&out.seed, COUNT_OF(places))];
    out.width = crowded ? between(&out, 12, 16) / (dims - 1) : between(&out, 7, 25);
    append(&out.text, "version: 1\ndims: %u\nseed: %u\n", dims, (uint32_t)seed);
    append(&out.text, "dt: %g\n", steps[random_below(&out.seed, COUNT_OF(steps))]);
    write_world(&out);
    if (dims == 2 && one_in(&out, 4)) {
        append(&out.text, "walkable: ");
        write_polygon(&out, out.low, out.low, out.width);
        append(&out.text, "\n");
    }
    append(&out.text, "obstacles: [");
    for (uint32_t count = one_in(&out, 4) ? 0 : random_below(&out.seed, 12); count > 0; count--) {
        write_obstacle(&out);
    }
    append(&out.text, "]\ngroups:\n");
    for (uint32_t group = 0; group < GROUPS; group++) {
        write_group(&out, group);
    }
    return out.text.data;
}

char *random_scene(uint64_t seed, uint32_t dims) {
    return write_scene(seed, dims, false);
}

char *random_crowd(uint64_t seed, uint32_t dims) {
    return write_scene(seed, dims, true);
}
