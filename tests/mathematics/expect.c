#include "mathematics/expect.h"

#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

triple along(double size, triple towards) {
    double scale = size / length_of(towards.at);
    return xyz(scale * towards.at[0], scale * towards.at[1], scale * towards.at[2]);
}

char *scene_text(const setup *given) {
    bool flat = given->dims != 3;
    const char *at_origin = flat ? "position: [0, 0]" : "position: [0, 0, 0]";
    text_builder text = {0};
    append(&text, "{version: 1, dims: %d, dt: %.17g, seed: 0,\n", flat ? 2 : 3,
           given->dt > 0 ? given->dt : 0.02);
    if (given->scene) {
        append(&text, " %s,\n", given->scene);
    }
    append(&text, " groups: [{name: self, agents: [{%s}]", given->self ? given->self : at_origin);
    if (given->group) {
        append(&text, ", %s", given->group);
    }
    if (given->behaviours) {
        append(&text, ",\n  behaviours: [%s]", given->behaviours);
    }
    if (given->others) {
        append(&text, "},\n  {name: others, agents: [%s]", given->others);
    }
    if (given->others_group) {
        append(&text, ", %s", given->others_group);
    }
    append(&text, "},\n  %s]}\n", given->more_groups ? given->more_groups : "");
    return text.data;
}

throng_world *start_setup(const setup *given, throng_backend kind) {
    char *text = scene_text(given);
    throng_world *world = start_world(text, kind);
    free(text);
    return world;
}

void expect_vector(const char *what, const double found[3], triple expected, double tolerance,
                   throng_backend kind, const char *where) {
    const double *wanted = expected.at;
    if (!(distance_between(found, wanted) <= tolerance * fmax(1, length_of(wanted)))) {
        fail_msg("%s gives the %s (%.7g, %.7g, %.7g), not (%.7g, %.7g, %.7g), in\n%s",
                 throng_backend_name(kind), what, found[0], found[1], found[2], wanted[0],
                 wanted[1], wanted[2], where);
    }
}

static void expect_decision(const setup *given, triple acceleration, bool stops) {
    char *text = scene_text(given);
    for (size_t i = 0; i < test_backend_count; i++) {
        throng_backend kind = test_backends[i];
        throng_explanation found = explain_agent(start_world(text, kind), 0);
        double tolerance = kind == THRONG_BACKEND_REFERENCE ? 1e-5 : 1e-3;
        expect_vector("acceleration", found.acceleration, acceleration, tolerance, kind, text);
        if (found.stops != stops) {
            fail_msg("%s should%s stop in\n%s", throng_backend_name(kind), stops ? "" : " not",
                     text);
        }
    }
    free(text);
}

void expect_steering(setup given, triple acceleration) {
    expect_decision(&given, acceleration, false);
}

void expect_stop(setup given) {
    expect_decision(&given, xy(0, 0), true);
}

static void expect_after_step(const setup *given, const char *what, size_t field, triple expected) {
    char *text = scene_text(given);
    for (size_t i = 0; i < test_backend_count; i++) {
        throng_world *world = start_world(text, test_backends[i]);
        step_world(world, 1);
        agent_state agent = read_agent(world, 0);
        double found[3];
        memcpy(found, (const char *)&agent + field, sizeof found);
        expect_vector(what, found, expected, 1e-5, test_backends[i], text);
    }
    free(text);
}

void expect_position(setup given, triple position) {
    expect_after_step(&given, "position", offsetof(agent_state, position), position);
}

void expect_velocity(setup given, triple velocity) {
    expect_after_step(&given, "velocity", offsetof(agent_state, velocity), velocity);
}

void expect_facing(setup given, triple facing) {
    expect_after_step(&given, "facing", offsetof(agent_state, facing), facing);
}

void expect_refused(setup given, const char *word) {
    char *text = scene_text(&given);
    throng_scene *scene = NULL;
    throng_error error = {0};
    assert_int_equal(throng_scene_parse(text, strlen(text), "test.yaml", NULL, &scene, &error),
                     THRONG_ERROR_INPUT);
    assert_contains(error.message, word);
    free(text);
}
