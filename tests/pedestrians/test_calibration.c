/* The preset against measurements of people: see docs/validation.md. */
#include "pedestrians/experiments.h"

#include <stdlib.h>

static const conditions AS_WRITTEN = {0};

TEST(the_gate_passes_what_the_experiment_did_at_any_dt) {
    const double steps[] = {0.01, 0.05, 0.05, 0.05, 0.1};
    for (size_t k = 0; k < COUNT_OF(steps); k++) {
        passages passed = pass_gate(NULL, also(also(AS_WRITTEN, "dt=%g", steps[k]), "seed=%zu", k));
        assert_near(flow_of(&passed), 1.15, 0.15 * 1.15);
    }
}

TEST(flow_through_openings_is_in_proportion_to_their_width) {
    for (int width = 1; width <= 5; width++) {
        passages passed = pass_opening(usual_opening(width, width % 2 ? 1 : 0.2), AS_WRITTEN);
        assert_between(flow_of(&passed) / width, 2.05, 2.5);
        assert_between(middle_flow_of(&passed) / width, 2.05, 2.5);
    }
}

TEST(corridor_speeds_lie_between_weidmann_and_the_juelich_runs) {
    const struct {
        double density, fastest;
    } points[] = {
        {0.5, 1.34}, {1.14, 1.20}, {1.68, 0.96}, {3, weidmann_speed(3)}, {4, weidmann_speed(4)}};
    const double widths[] = {1.8, 5};
    for (size_t w = 0; w < COUNT_OF(widths); w++) {
        for (size_t k = 0; k < COUNT_OF(points); k++) {
            assert_between(corridor_speed(widths[w], points[k].density, AS_WRITTEN),
                           weidmann_speed(points[k].density) - 0.1, points[k].fastest + 0.1);
        }
    }
}

/* From 2 people a square metre, lanes form only in part: see docs/validation.md. */
TEST(counterflow_forms_lanes_and_keeps_moving) {
    const struct {
        double density, least_order, least_speed;
    } streams[] = {{1, 0.7, 1}, {1.5, 0.7, 0.75}, {2, 0.4, 0.3}};
    for (size_t k = 0; k < COUNT_OF(streams); k++) {
        lanes found = counterflow(streams[k].density, AS_WRITTEN);
        assert_between(found.order_at_first, 0, 0.2);
        assert_between(found.order, streams[k].least_order, 1 + 1e-9);
        assert_between(found.speed, streams[k].least_speed, 1.4);
        population_destroy(&found.people);
    }
}

static conditions with_larger_bodies(conditions given) {
    return also(also(given, "groups.people.radius=0.2"), "groups.people.max_speed=1.3");
}

TEST(two_mirror_images_both_get_through_a_narrow_door) {
    const double starts[][2] = {{-2, 2}, {-1, 0.25}, {-0.21, 1}, {-0.3, 0.21}, {-3, 0.5}};
    for (size_t k = 0; k < COUNT_OF(starts); k++) {
        text_builder scene = {0};
        append(&scene,
               "dt: 0.05\n"
               "walkable: POLYGON ((-4 -3, 0 -3, 0 -0.3, 0.2 -0.3, 0.2 -3, 3 -3, 3 3, 0.2 3,"
               " 0.2 0.3, 0 0.3, 0 3, -4 3, -4 -3))\n"
               "exits: {out: {box: {min: [2, -3], max: [3, 3]}}}\n"
               "groups: [{name: people, agents: [position: [%g, %g], position: [%g, %g]],\n"
               "          preset: pedestrian, behaviours: [navigate: {to: [out]}]}]\n",
               starts[k][0], starts[k][1], starts[k][0], -starts[k][1]);
        assert_between(evacuate(scene.data, with_larger_bodies(AS_WRITTEN), NULL, NULL).time, 0,
                       10);
        free(scene.data);
    }
}

TEST(two_who_meet_in_a_narrow_door_both_get_through) {
    for (int variant = 0; variant < 12; variant++) {
        double depth = variant < 6 ? 0.2 : 2;
        double aside = 0.5 * (variant % 3);
        text_builder scene = {0};
        append(&scene,
               "dt: 0.05\n"
               "walkable: POLYGON ((-5 -3, 0 -3, 0 -0.3, %g -0.3, %g -3, 7 -3, 7 3, %g 3,"
               " %g 0.3, 0 0.3, 0 3, -5 3, -5 -3))\n"
               "exits: {east: {box: {min: [6, -3], max: [7, 3]}},\n"
               "        west: {box: {min: [-5, -3], max: [-4, 3]}}}\n"
               "groups:\n",
               depth, depth, depth, depth);
        for (int side = 0; side < 2; side++) {
            append(
                &scene,
                "- {name: from%d, agents: [position: [%g, %g]], preset: pedestrian, radius: %g,\n"
                "   max_speed: 1.3, behaviours: [navigate: {to: [%s]}]}\n",
                side, side ? depth + 2 : -2, aside, variant % 6 < 3 ? 0.18 : 0.2,
                side ? "west" : "east");
        }
        assert_between(evacuate(scene.data, AS_WRITTEN, NULL, NULL).time, 0, 25);
        free(scene.data);
    }
}

TEST(a_crowd_never_locks_a_narrow_door) {
    for (int seed = 1; seed <= 3; seed++) {
        conditions given = with_larger_bodies(also(AS_WRITTEN, "seed=%d", seed));
        passages passed = pass_opening((opening){0.6, 0.2, 200, 1}, given);
        for (size_t k = 1; k < passed.count; k++) {
            assert_between(passed.times[k] - passed.times[k - 1], 0, 5);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gate_passes_what_the_experiment_did_at_any_dt),
        cmocka_unit_test(flow_through_openings_is_in_proportion_to_their_width),
        cmocka_unit_test(corridor_speeds_lie_between_weidmann_and_the_juelich_runs),
        cmocka_unit_test(counterflow_forms_lanes_and_keeps_moving),
        cmocka_unit_test(two_mirror_images_both_get_through_a_narrow_door),
        cmocka_unit_test(two_who_meet_in_a_narrow_door_both_get_through),
        cmocka_unit_test(a_crowd_never_locks_a_narrow_door),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
