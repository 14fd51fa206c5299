#include "validation/random_site.h"

#include "support/testing.h"

#define WIDTH 10.0
#define EXITS 3
#define GROUPS 3

typedef struct site {
    text_builder text;
    uint64_t seed;
    uint32_t dims;
    double low; /* of the world, on every axis */
    double dt;
} site;

static double between(site *out, double low, double high) {
    return random_between(&out->seed, low, high);
}

static uint32_t one_of(site *out, uint32_t count) {
    return random_below(&out->seed, count);
}

/* Half of the time, so that defaults are used as well. */
static void maybe(site *out, const char *key, double low, double high) {
    if (one_of(out, 2)) {
        append(&out->text, "%s: %.3f, ", key, between(out, low, high));
    }
}

static void write_vector(site *out, const char *label, double x, double y, double z) {
    append(&out->text, "%s: [%.3f, %.3f", label, x, y);
    if (out->dims == 3) {
        append(&out->text, ", %.3f", z);
    }
    append(&out->text, "], ");
}

/* From the world's low corner. */
static void write_point(site *out, const char *label, double x, double y, double z) {
    write_vector(out, label, out->low + x, out->low + y, out->low + z);
}

static void write_any_point(site *out, const char *label) {
    double x = between(out, 0.5, WIDTH - 0.5);
    double y = between(out, 0.5, WIDTH - 0.5);
    write_point(out, label, x, y, WIDTH / 2);
}

static void write_box(site *out, double x, double y, double width, double height) {
    append(&out->text, "box: {");
    write_point(out, "min", x, y, 1);
    write_point(out, "max", x + width, y + height, WIDTH - 1);
    append(&out->text, "}, ");
}

/* A box, a ball or a dart in the square at (x, y). */
static void write_shape(site *out, double x, double y, double size) {
    static const double dart[5][2] = {{0, 0}, {0.5, 0.3}, {1, 0.1}, {0.6, 1}, {0, 0}};
    uint32_t kind = one_of(out, out->dims == 2 ? 3 : 2);
    if (kind == 0) {
        write_box(out, x, y, size, size * between(out, 0.05, 1));
    } else if (kind == 1) {
        append(&out->text, "sphere: {radius: %.3f, ", size / 2);
        write_point(out, "centre", x + size / 2, y + size / 2, WIDTH / 2);
        append(&out->text, "}, ");
    } else {
        append(&out->text, "polygon: [");
        for (int i = 0; i < 4; i++) {
            append(&out->text, "[%.3f, %.3f], ", out->low + x + size * dart[i][0],
                   out->low + y + size * dart[i][1]);
        }
        append(&out->text, "], ");
    }
}

/* ---- Walls ----------------------------------------------------------------------------------- */

static void write_door(site *out, const char *name, double from, double to) {
    bool is_open = one_of(out, 3) > 0;
    append(&out->text, "  %s: {open: %s, ", name, is_open ? "true" : "false");
    write_point(out, "from", 5.1, from, 0);
    write_point(out, "to", 5.1, to, 0);
    append(&out->text, "schedule: [");
    double steps = 0;
    for (uint32_t changes = one_of(out, 3); changes > 0; changes--) {
        is_open = !is_open;
        steps += between(out, 2, 25);
        append(&out->text, "{at: %.3f, open: %s}, ", steps * out->dt, is_open ? "true" : "false");
    }
    append(&out->text, "]}\n");
}

/* A wall down the middle with two gaps, and something to go round on each side of it. */
static void write_walls(site *out) {
    double lower = between(out, 0.8, 2);
    double upper = between(out, 0.8, 2);
    const double stretches[3][2] = {{0, 2}, {2 + lower, 7}, {7 + upper, WIDTH}};
    append(&out->text, "obstacles:\n");
    for (int i = 0; i < 5; i++) {
        append(&out->text, "  - {");
        if (i < 3) {
            write_box(out, 5, stretches[i][0], 0.2, stretches[i][1] - stretches[i][0]);
        } else {
            double y = between(out, 3, 5.5);
            write_shape(out, i == 3 ? 2.8 : 6.2, y, between(out, 0.4, 1.2));
        }
        append(&out->text, "}\n");
    }
    if (out->dims == 2 && one_of(out, 4) > 0) {
        append(&out->text, "doors:\n");
        write_door(out, "lower", 2, 2 + lower);
        write_door(out, "upper", 7, 7 + upper);
    }
}

/* ---- Places ---------------------------------------------------------------------------------- */

static void write_exits(site *out) {
    static const double corners[EXITS][2] = {{7.5, 0.5}, {7.5, 7.5}, {0.5, 7.5}};
    append(&out->text, "exits:\n");
    for (int k = 0; k < EXITS; k++) {
        append(&out->text, "  e%d: {", k);
        write_shape(out, corners[k][0], corners[k][1], between(out, 1, 2));
        append(&out->text, "}\n");
    }
}

static void write_sources(site *out) {
    append(&out->text, "sources: {\n");
    for (uint32_t k = one_of(out, 4); k > 0; k--) {
        append(&out->text, "  s%u: {group: g%u, ", k, one_of(out, GROUPS));
        append(&out->text, "rate: %.3f, ", between(out, 0.05, 1.5) / out->dt);
        write_box(out, one_of(out, 2) ? 0.5 : 4.3, 2, 1.5, 1);
        maybe(out, "start", 0, 10 * out->dt);
        maybe(out, "end", 11 * out->dt, 40 * out->dt);
        append(&out->text, "total: %u, ", 1 + one_of(out, 25));
        if (one_of(out, 3) == 0) {
            write_vector(out, "velocity", between(out, -3, 3), 0.5, 0);
        } else {
            maybe(out, "speed", 0, 3);
        }
        append(&out->text, "},\n");
    }
    append(&out->text, "}\n");
}

/* Now and then there are more lines than one memory has bits for. */
static void write_measurements(site *out) {
    append(&out->text, "lines: {\n");
    for (uint32_t k = out->dims == 3 ? 0 : (one_of(out, 8) == 0 ? 80 : 3); k > 0; k--) {
        append(&out->text, "  l%u: {", k);
        write_any_point(out, "from");
        write_any_point(out, "to");
        append(&out->text, "},\n");
    }
    append(&out->text, "}\nareas:\n");
    for (int k = 0; k < 2; k++) {
        append(&out->text, "  a%d: {", k);
        double x = between(out, 0, 5);
        write_shape(out, x, between(out, 0, 5), 5);
        maybe(out, "start", 0, 10 * out->dt);
        maybe(out, "end", 11 * out->dt, 40 * out->dt);
        append(&out->text, "}\n");
    }
}

/* ---- Groups ---------------------------------------------------------------------------------- */

static void write_body(site *out) {
    static const char *const bodies[] = {
        "solid: false",
        "solid: true",
        "solid: true, avoidance: orca",
        "preset: pedestrian",
        "preset: pedestrian",
        "max_accel: 30, avoidance: {pedestrian: {keep: left, range: 2, creep_speed: 0.2}}",
    };
    append(&out->text, "%s, ", bodies[one_of(out, out->dims == 2 ? COUNT_OF(bodies) : 2)]);
    append(&out->text, "radius: %s, ", one_of(out, 2) ? "0.2" : "{min: 0.12, max: 0.28}");
    append(&out->text, "max_speed: %s, ", one_of(out, 2) ? "1.5" : "{mean: 2, sd: 0.3}");
    if (one_of(out, 3) == 0) {
        append(&out->text, "start_delay: {min: 0, max: %.3f}, ", 20 * out->dt);
    }
}

static void write_navigate(site *out) {
    static const char *const lists[] = {"e0", "[e0, e1]", "[e2, e1, e0]", "[e1, e2]"};
    bool is_second_choice = one_of(out, 5) == 0;
    append(&out->text, "behaviours: [%snavigate: {",
           is_second_choice ? "separation: {range: 0.7}, otherwise: [" : "");
    if (one_of(out, 3) == 0) {
        write_point(out, "target", one_of(out, 2) ? 1.5 : 8.5, 6.9, 0);
        maybe(out, "target_radius", 0.05, 1);
    } else {
        append(&out->text, "to: %s, ", lists[one_of(out, COUNT_OF(lists))]);
        append(&out->text, "congestion: %u, ", one_of(out, 4));
    }
    maybe(out, "time_to_target", 0.03, 0.5);
    append(&out->text, is_second_choice ? "}]]" : "}]");
}

static void write_purpose(site *out) {
    if (out->dims == 2 && one_of(out, 4) > 0) {
        write_navigate(out);
        return;
    }
    append(&out->text, "%sbehaviours: [", one_of(out, 4) > 0 ? "exits: [e1, e0], " : "");
    if (one_of(out, 2)) {
        append(&out->text, "wander_jitter, seek: {");
        write_any_point(out, "target");
    } else {
        append(&out->text, "move: {");
        write_vector(out, "velocity", 1.5, between(out, -1, 1), 0.1);
    }
    append(&out->text, "}]");
}

static void write_carts(site *out) {
    append(&out->text, "  - {name: carts, driven: true, radius: 0.4, max_speed: 1, agents: [");
    for (uint32_t k = 1 + one_of(out, 3); k > 0; k--) {
        double velocity = between(out, -3, 3);
        append(&out->text, "{");
        write_point(out, "position", 1 + 0.3 * k, 2.5 * k, WIDTH / 2);
        write_vector(out, "velocity", between(out, 0, 2), velocity, 0);
        append(&out->text, "}, ");
    }
    append(&out->text, "]}\n");
}

/* Each has a target of its own, on either side of the wall. */
static void write_errands(site *out) {
    append(&out->text, "  - {name: errands, ");
    write_body(out);
    append(&out->text, "behaviours: [navigate], agents: [");
    for (int k = 0; k < 4; k++) {
        append(&out->text, "{");
        write_point(out, "position", 4.4, 0.5 + 0.6 * k, 0);
        write_point(out, "target", one_of(out, 2) ? 3.5 : 8.5, between(out, 0.5, 2.5), 0);
        append(&out->text, "}, ");
    }
    append(&out->text, "]}\n");
}

char *random_site(uint64_t seed, uint32_t dims) {
    static const double places[] = {0, -7.3, 100, 5268000};
    static const double steps[] = {0.02, 0.05, 0.1, 0.2};
    static const char *const edges[] = {"bounce", "bounce", "wrap"};
    site out = {.seed = seed, .dims = dims};
    out.low = places[one_of(&out, COUNT_OF(places))];
    out.dt = steps[one_of(&out, COUNT_OF(steps))];
    append(&out.text, "dims: %u\nseed: %u\ndt: %g\n", dims, (uint32_t)seed, out.dt);
    append(&out.text, "stall_time: %.3f\nworld: {", between(&out, 2, 100) * out.dt);
    write_point(&out, "min", 0, 0, 0);
    write_point(&out, "max", WIDTH, WIDTH, WIDTH);
    append(&out.text, "edges: %s}\n", edges[one_of(&out, COUNT_OF(edges))]);
    write_walls(&out);
    write_exits(&out);
    write_sources(&out);
    write_measurements(&out);
    append(&out.text, "groups:\n");
    for (uint32_t group = 0; group < GROUPS; group++) {
        append(&out.text, "  - {name: g%u, count: %u, ", group, 1 + one_of(&out, 35));
        write_body(&out);
        write_purpose(&out);
        append(&out.text, "}\n");
    }
    if (one_of(&out, 2)) {
        write_carts(&out);
    }
    if (dims == 2 && one_of(&out, 2)) {
        write_errands(&out);
    }
    return out.text.data;
}
