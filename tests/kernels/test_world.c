/* The world's public calls, on every back end. */
#include "kernels/flocks.h"

#include <math.h>
#include <stdalign.h>
#include <stdlib.h>

#define PAIR(extra)                                                                                \
    "{dims: 2, groups: [{name: pair, " extra " behaviours: [cohesion], agents: ["                  \
    "{position: [1, 2], velocity: [0, 3]}, {position: [3, 2], velocity: [-1, 0]}]}]}"

TEST(state_and_instances_come_in_id_order) {
    enum {
        AGENTS = 300
    };
    char *scene = mixed_flock(3, AGENTS);
    for (size_t k = 0; k < test_backend_count; k++) {
        throng_world *world = make_world(scene, test_backends[k]);
        step_world(world, 5);

        uint32_t groups[AGENTS];
        uint32_t counts[AGENTS];
        double positions[AGENTS][3];
        double velocities[AGENTS][3];
        alignas(16) throng_instance instances[AGENTS];
        throng_state state = {sizeof state, AGENTS, .groups = groups, .positions = *positions,
                              .velocities = *velocities};
        throng_instance_target target = {sizeof target, AGENTS, instances, .neighbour_range = 3};
        assert_ok(throng_world_read(world, &state, &error));
        assert_ok(throng_world_count_neighbours(world, 3, counts, AGENTS, &error));
        assert_ok(throng_world_read_instances(world, &target, &error));

        for (uint32_t id = 0; id < AGENTS; id++) {
            assert_int_equal(groups[id], id >= 240);
            assert_int_equal(instances[id].id, id);
            assert_int_equal(instances[id].group, groups[id]);
            assert_int_equal(instances[id].neighbours, counts[id]);
            assert_near(instances[id].position[2], positions[id][2], 1e-5);
            assert_near(instances[id].speed, length_of(velocities[id]), 1e-5);
        }
        throng_world_destroy(world);
    }
    free(scene);
}

TEST(a_new_scene_changes_the_rules_and_keeps_the_motion) {
    throng_scene *slower = make_scene(PAIR("max_speed: 0.5,"));
    for (size_t k = 0; k < test_backend_count; k++) {
        throng_world *world = make_world(PAIR(""), test_backends[k]);
        step_world(world, 3);
        agent_state before = read_agent(world, 0);
        assert_ok(throng_world_set_scene(world, slower, &error));
        agent_state after = read_agent(world, 0);
        assert_memory_equal(after.position, before.position, sizeof after.position);
        assert_memory_equal(after.velocity, before.velocity, sizeof after.velocity);

        step_world(world, 1);
        after = read_agent(world, 0);
        assert_near(length_of(after.velocity), 0.5, 1e-6);
        throng_world_info info = THRONG_INIT(throng_world_info);
        throng_world_get_info(world, &info);
        assert_near(info.time, 0.08, 1e-12);
        throng_world_destroy(world);
    }
    throng_scene_destroy(slower);
}

TEST(refused_calls_say_why_and_change_nothing) {
    throng_world *world = make_world(PAIR(""), THRONG_BACKEND_CPU);
    uint64_t hash = summarise_world(world).hash;
    throng_error error;

    throng_scene *other = make_scene("{dims: 2, groups: [{name: a, agents: [position: [0, 0]]}]}");
    assert_int_equal(throng_world_set_scene(world, other, &error), THRONG_ERROR_INPUT);
    assert_contains(error.message, "counts");

    throng_state state = {sizeof state, .capacity = 1};
    assert_int_equal(throng_world_read(world, &state, &error), THRONG_ERROR_INPUT);
    assert_contains(error.message, "room for only 1");

    throng_explanation why = THRONG_INIT(throng_explanation);
    assert_int_equal(throng_world_explain(world, 2, &why, &error), THRONG_ERROR_INPUT);
    uint32_t counts[2];
    assert_int_equal(throng_world_count_neighbours(world, (double)NAN, counts, 2, &error),
                     THRONG_ERROR_INPUT);
    throng_instance_target nowhere = {sizeof nowhere, .capacity = 2};
    assert_int_equal(throng_world_read_instances(world, &nowhere, &error), THRONG_ERROR_INPUT);
    assert_int_equal(summarise_world(world).hash, hash);

    throng_world *unmade = NULL;
    throng_world_def def = {sizeof def, THRONG_BACKEND_CPU, .instruction_set = "mmx"};
    assert_int_equal(throng_world_create(other, &def, &unmade, &error), THRONG_ERROR_INPUT);
    assert_null(unmade);
    throng_scene_destroy(other);
    throng_world_destroy(world);
}

TEST(a_struct_from_an_older_header_is_not_overrun) {
    throng_world *world = make_world(PAIR(""), THRONG_BACKEND_CPU);
    throng_summary summary = {.size = offsetof(throng_summary, mean_speed), .mean_speed = -7};
    assert_ok(throng_world_summarise(world, &summary, &error));
    assert_int_equal(summary.size, offsetof(throng_summary, mean_speed));
    assert_near(summary.polarisation, sqrt(0.5), 1e-9);
    assert_near(summary.mean_speed, -7, 0);
    assert_near(summarise_world(world).mean_speed, 2, 1e-9);
    throng_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(state_and_instances_come_in_id_order),
        cmocka_unit_test(a_new_scene_changes_the_rules_and_keeps_the_motion),
        cmocka_unit_test(refused_calls_say_why_and_change_nothing),
        cmocka_unit_test(a_struct_from_an_older_header_is_not_overrun),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
