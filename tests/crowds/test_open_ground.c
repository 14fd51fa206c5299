/* Crowds with no walls: swaps, streams and a shared goal. */
#include "crowds/layouts.h"

#include <stdlib.h>

static void check_swap(const char *name, watch run, double limit) {
    double taken = time_to_swap(&run, limit);
    print_message("%s: %.2f times the free time, overlap %.1e\n", name, taken, run.worst_overlap);
    assert_between(taken, 0.9, limit);
    assert_between(run.worst_overlap, 0, NO_OVERLAP);
    assert_same_on_opencl(&run);
    end_watch(&run);
}

TEST(two_swap_places_exactly_head_on) {
    check_swap("pair", start_ring((ring){2, 5, 0.1, WALKER ", behaviours: [arrive]"}), 1.5);
}

TEST(four_on_a_cross_swap_places) {
    check_swap("cross", start_ring((ring){4, 5, 0.1, WALKER ", behaviours: [arrive]"}), 1.5);
}

TEST(the_circle_scene_swaps_within_its_steps) {
    watch run = start_watch("circle", NULL);
    assert_int_equal(run.now.count, 250);
    check_swap("circle", run, (double)run.scene.steps * run.scene.dt * SPEED / 64);
}

TEST(a_circle_of_large_bodies_swaps_in_long_steps) {
    const char *keys = "radius: 1.5, max_speed: 2, solid: true, behaviours: [arrive],"
                       "avoidance: {orca: {range: 15, time_horizon: 10}}";
    check_swap("large circle", start_ring((ring){250, 200, 0.25, keys}), 4);
}

TEST(the_blocks_of_the_crossing_scene_reach_their_corners) {
    const double corners[][2] = {{13, 13}, {-13, 13}, {-13, -13}, {13, -13}};
    watch run = start_watch("crossing", NULL);
    watch_until(&run, (double)run.scene.steps * run.scene.dt);
    for (uint32_t i = 0; i < run.now.count; i++) {
        const double *corner = corners[run.now.agents[i].group];
        assert_between(distance_to(&run.now.agents[i], corner[0], corner[1]), 0, 6);
    }
    assert_between(run.worst_overlap, 0, NO_OVERLAP);
    end_watch(&run);
}

/* The mean of how far each stream has got in its own direction, but for a constant. */
static double ground_covered(const population *agents) {
    double sum = 0;
    for (uint32_t i = 0; i < agents->count; i++) {
        sum += (agents->agents[i].group == 0 ? 1 : -1) * agents->agents[i].position[0];
    }
    return sum / agents->count;
}

TEST(counterflow_keeps_moving_without_overlap) {
    const uint32_t count = 10000;
    throng_scene_options options = THRONG_INIT(throng_scene_options);
    options.agents = &count;
    throng_scene *scene = NULL;
    assert_ok(throng_scene_load("counterflow", &options, &scene, &error));
    watch run = start_watch_of(scene, NULL);
    throng_scene_destroy(scene);

    watch_until(&run, 2);
    double start = ground_covered(&run.now);
    watch_until(&run, 7);
    double progress = (ground_covered(&run.now) - start) / 5;
    assert_int_equal(run.now.step, 70);
    assert_same_on_opencl(&run);
    watch_until(&run, 15);
    print_message("counterflow: %.3f m/s, overlap %.1e\n", progress, run.worst_overlap);
    assert_between(progress, 1.15, 1.4);
    assert_between(run.worst_overlap, 0, NO_OVERLAP);
    end_watch(&run);
}

/* Whether a chain of gaps, each under one radius, links every agent to the goal at zero. */
static bool all_have_joined(const population *agents) {
    double(*points)[3] = calloc(agents->count + 1, sizeof *points);
    assert_non_null(points);
    for (uint32_t i = 0; i < agents->count; i++) {
        points[i + 1][0] = agents->agents[i].position[0];
        points[i + 1][1] = agents->agents[i].position[1];
    }
    uint32_t linked = 1;
    for (uint32_t k = 0; k < linked; k++) {
        for (uint32_t j = linked; j <= agents->count; j++) {
            if (distance_between(points[k], points[j]) < 3 * RADIUS) {
                const double found[2] = {points[j][0], points[j][1]};
                for (int axis = 0; axis < 2; axis++) {
                    points[j][axis] = points[linked][axis];
                    points[linked][axis] = found[axis];
                }
                linked++;
            }
        }
    }
    free(points);
    return linked > agents->count;
}

static void check_shared_goal(double dt, const char *region) {
    text_builder scene = {0};
    append(&scene,
           "{dt: %g, groups: [{name: all, count: 500, spawn: {%s}, " WALKER
           ", behaviours: [arrive: {target: [0, 0]}]}]}",
           dt, region);
    watch run = start_watch(scene.data, NULL);
    free(scene.data);
    while (!all_have_joined(&run.now)) {
        assert_between(run.time, 0, 60);
        watch_until(&run, run.time + 1);
    }
    watch_until(&run, run.time + 10);

    double speed = summarise_world(run.world).mean_speed;
    print_message("shared goal, dt %g: %.1e m/s at %.0f s\n", dt, speed, run.time);
    assert_between(speed, 0, 0.01);
    assert_between(run.drift, 0, 0.01);
    assert_between(run.worst_overlap, 0, NO_OVERLAP);
    assert_same_on_opencl(&run);
    end_watch(&run);
}

TEST(a_crowd_comes_to_rest_round_a_shared_goal) {
    check_shared_goal(0.1, "box: {min: [-15, -15], max: [15, 15]}");
    check_shared_goal(0.04, "sphere: {centre: [0, 0], radius: 12}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_swap_places_exactly_head_on),
        cmocka_unit_test(four_on_a_cross_swap_places),
        cmocka_unit_test(the_circle_scene_swaps_within_its_steps),
        cmocka_unit_test(a_circle_of_large_bodies_swaps_in_long_steps),
        cmocka_unit_test(the_blocks_of_the_crossing_scene_reach_their_corners),
        cmocka_unit_test(counterflow_keeps_moving_without_overlap),
        cmocka_unit_test(a_crowd_comes_to_rest_round_a_shared_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
