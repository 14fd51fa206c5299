/* Flocks at their extremes: crowded, scattered, and split into many groups. */
#include "backend/pipeline/plan/plan.h"
#include "kernels/flocks.h"

#include <stdlib.h>

#define FLOCKING "behaviours: [cohesion, separation, velocity_match, collision_avoidance]"

static void assert_validates_everywhere(const char *scene, uint32_t steps) {
    for (size_t k = 0; k < kernel_backend_count; k++) {
        throng_world *world = make_world(scene, test_backends[k]);
        assert_validates(world, steps);
        throng_world_destroy(world);
    }
}

TEST(velocity_match_alone_aligns_a_flock) {
    const char *scene =
        "{dims: 2, world: {min: [0, 0], max: [10, 10], edges: wrap}, groups: ["
        "{name: all, count: 400, spawn: {speed: 2}, behaviours: [velocity_match]}]}";
    for (size_t k = 0; k < kernel_backend_count; k++) {
        throng_world *world = make_world(scene, test_backends[k]);
        assert_between(summarise_world(world).polarisation, 0, 0.2);
        step_world(world, 500);
        assert_between(summarise_world(world).polarisation, 0.95, 1);
        throng_world_destroy(world);
    }
}

static char *pile_with_stray(double stray_x) {
    text_builder text = {0};
    uint64_t seed = 3;
    append(&text, "dims: 3\ngroups:\n- name: all\n  " FLOCKING "\n  agents:\n");
    for (int i = 0; i < 1000; i++) {
        append(&text, "  - {position: [1, 2, 3], velocity: [%.3f, %.3f, 0]}\n",
               random_between(&seed, -2, 2), random_between(&seed, -2, 2));
    }
    append(&text, "  - {position: [%.0f, 0, 0], velocity: [1, 0, 0]}\n", stray_x);
    return text.data;
}

TEST(a_pile_on_one_point_and_a_distant_stray_stay_correct) {
    char *scene = pile_with_stray(1e6);
    assert_validates_everywhere(scene, 4);
    free(scene);
}

static size_t cells_with_stray(double stray_x) {
    char *text = pile_with_stray(stray_x);
    throng_scene *scene = make_scene(text);
    population agents;
    assert_ok(scene_spawn(scene, &agents, &error));
    plan made;
    survey *seen = survey_create(scene, agents.count);
    assert_non_null(seen);
    for (uint32_t i = 0; i < agents.count; i++) {
        survey_agent(seen, &agents.agents[i], NULL);
    }
    survey_finish(seen, scene, agents.count, agents.extremes);
    plan_create(scene, seen, NULL, &made);
    size_t cells = made.cells;
    plan_destroy(&made);
    survey_destroy(seen);
    population_destroy(&agents);
    throng_scene_destroy(scene);
    free(text);
    return cells;
}

TEST(the_grid_does_not_grow_with_distance) {
    assert_int_equal(cells_with_stray(1e6), cells_with_stray(10));
}

/* Every term has the same sign and nearly the largest size, so 32 bits would soon overflow. */
TEST(thousands_of_like_terms_do_not_overflow) {
    assert_validates_everywhere(
        "dims: 2\ngroups:\n"
        "- {name: watcher, agents: [{position: [-3.9, 0]}], radius: 2, max_speed: 4, behaviours: "
        "[\n"
        "   cohesion: {among: [pile], slow_radius: 9, max_accel: 99},\n"
        "   velocity_match: {among: [pile], max_accel: 99}, separation: {range: 4},\n"
        "   collision_avoidance]}\n"
        "- {name: pile, count: 5000, radius: 2, max_speed: 4, behaviours: [separation: {weight: "
        "0}],\n"
        "   spawn: {box: {min: [0, 0], max: [0.05, 0.05]}, speed: 4}}\n",
        2);
}

TEST(vast_ranges_and_speeds_keep_their_precision) {
    assert_validates_everywhere(
        "{dims: 3, groups: [{name: all, count: 60, max_speed: 1e6,\n"
        "  spawn: {box: {min: [0, 0, 0], max: [1, 1, 1]}, speed: 0.1}, behaviours: [\n"
        "  cohesion: {range: 1e6, max_speed: 1}, velocity_match: {range: 1e6},\n"
        "  separation: {range: 1e4}, collision_avoidance]}]}",
        5);
}

TEST(a_hundred_groups_each_heed_their_own_choice) {
    text_builder text = {0};
    append(&text, "dims: 2\nworld: {min: [0, 0], max: [20, 20], edges: wrap}\ngroups:\n");
    for (int k = 0; k < 100; k++) {
        append(
            &text,
            "- {name: g%d, count: 5, spawn: {speed: 1}, behaviours: [separation, "
            "collision_avoidance, velocity_match: {range: %d}, cohesion: {among: [g%d, g%d]}]}\n",
            k, 3 + k % 5, (k + 31) % 100, (k + 64) % 100);
    }
    assert_validates_everywhere(text.data, 5);
    free(text.data);
}

TEST(mixed_flocks_agree_with_the_reference) {
    for (uint32_t dims = 2; dims <= 3; dims++) {
        char *scene = mixed_flock(dims, 200);
        assert_validates_everywhere(scene, 60);
        free(scene);
    }
}

/* A higher top speed calls for finer sums: shorter tallies, and at last fractions. */
TEST(plain_flocks_agree_with_the_reference_at_every_precision) {
    const double top_speeds[] = {3, 15, 300};
    for (size_t k = 0; k < COUNT_OF(top_speeds); k++) {
        char *scene = plain_flock(k == 1 ? 2 : 3, top_speeds[k]);
        assert_validates_everywhere(scene, 1);
        free(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mixed_flocks_agree_with_the_reference),
        cmocka_unit_test(plain_flocks_agree_with_the_reference_at_every_precision),
        cmocka_unit_test(velocity_match_alone_aligns_a_flock),
        cmocka_unit_test(a_pile_on_one_point_and_a_distant_stray_stay_correct),
        cmocka_unit_test(the_grid_does_not_grow_with_distance),
        cmocka_unit_test(thousands_of_like_terms_do_not_overflow),
        cmocka_unit_test(vast_ranges_and_speeds_keep_their_precision),
        cmocka_unit_test(a_hundred_groups_each_heed_their_own_choice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
