#include "kernels/flocks.h"

#include <math.h>

char *mixed_flock(uint32_t dims, uint32_t agents) {
    double side = fmax(pow(agents * (dims == 2 ? 2.0 : 10.0), 1.0 / dims), 3);
    text_builder text = {0};
    append(&text, "version: 1\ndims: %u\nseed: 7\n", dims);
    if (dims == 2) {
        append(&text, "world: {min: [-1, 2], max: [%.1f, %.1f], edges: [wrap, bounce]}\n", side,
               side + 2);
    } else {
        append(&text, "world: {min: [-1, 2, 0], max: [%.1f, %.1f, %.1f], ", side, side + 2, side);
        append(&text, "edges: [open, wrap, bounce]}\n");
    }
    append(&text,
           "groups:\n"
           "  - name: small\n"
           "    count: %u\n"
           "    spawn: {speed: 2}\n"
           "    radius: {min: 0.1, max: 0.3}\n"
           "    max_speed: {mean: 3, sd: 0.4}\n"
           "    behaviours: [{cohesion: {range: 3}}, {separation: {weight: 2}}, velocity_match]\n"
           "  - name: large\n"
           "    count: %u\n"
           "    spawn: {speed: 1}\n"
           "    behaviours:\n"
           "      - collision_avoidance\n"
           "      - otherwise:\n"
           "          - velocity_match: {among: [small], half_angle_deg: 60}\n"
           "          - separation: {range: 3, among: [large]}\n"
           "          - separation: {range: 1.5, among: [small]}\n",
           agents - agents / 5, agents / 5);
    return text.data;
}

char *plain_flock(uint32_t dims, double top_speed) {
    const char *depth = dims == 2 ? "" : ", 9";
    text_builder text = {0};
    uint64_t seed = 5;
    append(&text, "dims: %u\nworld: {min: [0, 0%s], max: [30, 20%s], edges: wrap}\n", dims,
           dims == 2 ? "" : ", 0", depth);
    append(&text,
           "groups:\n"
           "- name: all\n"
           "  radius: 0.3\n"
           "  max_speed: %g\n"
           "  behaviours: [cohesion: {range: 4}, separation: {range: 1.3},\n"
           "               velocity_match: {range: 4}, collision_avoidance]\n"
           "  agents:\n",
           top_speed);
    for (int i = 0; i < 800; i++) {
        double room = i < 550 ? 0.1 : 1;
        append(&text, "  - {position: [%.1f, %.1f", random_between(&seed, 0, 29 * room),
               random_between(&seed, 0, 19 * room));
        if (dims == 3) {
            append(&text, ", %.0f", random_between(&seed, 0, 8 * room));
        }
        append(&text, "], velocity: [%.3f, 1%s]}\n", random_between(&seed, -2, 2),
               dims == 2 ? "" : ", 1");
    }
    if (dims == 2) {
        append(&text,
               "- {name: strangers, agents: [{position: [20, 10]}, {position: [25, 15]}]}\n");
    }
    return text.data;
}

uint64_t hash_after(const char *scene, const throng_world_def *def, uint32_t steps) {
    throng_world *world = make_world_with(scene, def);
    step_world(world, steps);
    uint64_t hash = summarise_world(world).hash;
    throng_world_destroy(world);
    return hash;
}

void assert_validates(throng_world *world, uint32_t steps) {
    throng_validation *validation = NULL;
    assert_ok(throng_validation_create(world, NULL, &validation, &error));
    for (uint32_t step = 0; step < steps; step++) {
        assert_ok(throng_validation_step(validation, &error));
    }
    throng_check check = THRONG_INIT(throng_check);
    for (size_t k = 0; throng_validation_get_check(validation, k, &check); k++) {
        if (check.failures > 0) {
            fail_msg("%s: %s of agent %u is off by %g", check.name, check.quantity,
                     (unsigned)check.agent, check.worst_error);
        }
    }
    throng_validation_destroy(validation);
}
