/* Agents whose motion overflows or goes out of range are stopped and counted, and harm nobody. */
#include "extremes/wild.h"
#include "mathematics/kept_worlds.h"
#include "validation/verdict.h"

#include <math.h>
#include <stdlib.h>

TEST(a_coaster_stops_at_the_end_of_the_range) {
    for (size_t k = 0; k < test_backend_count; k++) {
        throng_world *world = start_world(
            "{dt: 1, groups: [{name: a, max_speed: 1e9, agents: [{position: [0, 0], velocity: "
            "[0, -268435456]}, {position: [0, 0], velocity: [1, 0]}]}, {name: b, driven: true, "
            "solid: false, agents: [{position: [0, 0], velocity: [536870912, 0]}]}]}",
            test_backends[k]);
        verdict found = validate_world(world, NULL, 0, 8);
        expect_only_failure(&found, NULL, "");
        assert_int_equal(summarise_world(world).contained, 2);
        assert_near(read_agent(world, 0).position[1], -3 * 268435456.0, 0);
        assert_near(length_of(read_agent(world, 0).velocity), 0, 0);
        assert_near(read_agent(world, 1).position[0], 8, 0);
        assert_near(read_agent(world, 2).position[0], 536870912, 0);
    }
}

TEST(contacts_push_nobody_out_of_range) {
    for (size_t k = 0; k < test_backend_count; k++) {
        throng_world *world = start_world("{groups: [{name: a, solid: true, agents: [position: "
                                          "[1e9, 0], position: [999999999.75, 0]]}]}",
                                          test_backends[k]);
        step_world(world, 1);
        assert_int_equal(summarise_world(world).contained, 1);
        assert_near(read_agent(world, 0).position[0], 1e9, 0);
        assert_near(read_agent(world, 1).position[0], 999999999.75 - 0.07, 1e-3);
    }
}

static uint64_t hash_with_one_who(const char *does, const char *bodies, throng_backend kind,
                                  uint64_t contained) {
    text_builder scene = {0};
    append(&scene,
           "dt: 2\nworld: {min: [0, 0], max: [9, 9], edges: bounce}\n"
           "obstacles: [box: {min: [4, 2], max: [5, 7]}]\ngroups:\n"
           "- {name: odd, agents: [{position: [2, 4], velocity: [1, 0]}], %s, behaviours: [%s]}\n"
           "- {name: rest, count: 20, %s, max_speed: 0.3, behaviours: [separation, cohesion,\n"
           "   velocity_match: {among: [odd, rest]}, navigate: {target: [7, 4]}]}",
           bodies, does, bodies);
    throng_world *world = start_world(scene.data, kind);
    free(scene.data);
    step_world(world, 5);
    assert_int_equal(summarise_world(world).contained, contained);
    population all = read_agents(world);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        hash = 31 * hash + (uint64_t)llround(0x1p40 * length_of(all.agents[i].position));
    }
    population_destroy(&all);
    return hash;
}

TEST(to_all_others_an_overwhelmed_agent_is_one_that_stops) {
    static const char *const bodies[] = {"solid: false", "solid: true, avoidance: orca",
                                         "preset: pedestrian"};
    /* Both have the same goal, which its neighbours may read. */
    static const char overflows[] = "seek: {target: [8, 8], max_accel: 1e9, weight: 1e9}";
    static const char stops[] = "arrive: {target: [8, 8], target_radius: 99}";
    for (size_t k = 0; k < test_backend_count; k++) {
        for (size_t b = 0; b < COUNT_OF(bodies); b++) {
            assert_int_equal(hash_with_one_who(overflows, bodies[b], test_backends[k], 5),
                             hash_with_one_who(stops, bodies[b], test_backends[k], 0));
        }
    }
}

TEST(every_value_that_a_host_gives_is_checked) {
    throng_world *world = make_world(
        "{groups: [{name: a, agents: [{position: [0, 0], target: [1, 1]}], behaviours: [seek, "
        "offset_pursuit, move: {velocity: preferred}]}]}",
        THRONG_BACKEND_CPU);
    uint64_t hash = summarise_world(world).hash;
    const double good[3] = {1, 1, 0};
    const double faults[] = {NAN, INFINITY, -INFINITY, 1.1e9, -1e300};
    for (size_t k = 0; k < 8 * COUNT_OF(faults); k++) {
        const double bad[3] = {faults[k / 8], 1, 0};
        throng_values values = {sizeof values, .positions = good, .targets = good};
        const double **fields[8] = {&values.positions, &values.velocities,          &values.facings,
                                    &values.radii,     &values.max_speeds,          &values.targets,
                                    &values.offsets,   &values.preferred_velocities};
        *fields[k % 8] = bad;
        assert_bad_input(throng_world_write_agents(world, NULL, 1, &values, &error), "[0]");
        assert_bad_input(throng_world_add_agents(world, 0, 1, &values, NULL, &error), "[0]");
    }
    assert_int_equal(summarise_world(world).hash, hash);
    throng_world_destroy(world);
}

TEST(absurd_scenes_stay_in_range_and_keep_equal_bits) {
    /* A build without GEOS refuses more of the scenes, and so draws more. */
    wild_count found = {0};
    for (uint64_t seed = 1; seed <= 48 && found.ran < 16; seed++) {
        wild_count one = run_wild_scenes(seed, 1, true);
        found.ran += one.ran;
        found.contained += one.contained;
    }
    assert_int_equal(found.ran, 16);
    assert_between(found.contained, 2, 16);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_coaster_stops_at_the_end_of_the_range),
        cmocka_unit_test(contacts_push_nobody_out_of_range),
        cmocka_unit_test(to_all_others_an_overwhelmed_agent_is_one_that_stops),
        cmocka_unit_test(every_value_that_a_host_gives_is_checked),
        cmocka_unit_test(absurd_scenes_stay_in_range_and_keep_equal_bits),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
