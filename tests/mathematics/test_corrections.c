/* Each place where Throng departs from the behaviours' original implementations. The wanders'
 * corrections are in test_wander.c. */
#include "mathematics/expect.h"

#define MOVING_ALONG_X "position: [0, 0], velocity: [1, 0]"

TEST(a_stop_inside_a_sum_leaves_the_velocity_for_the_next_behaviour) {
    /* Cohesion stops. Matching asks for ((1, 0.2) − (1, 0))/0.1, from the velocity as it was. */
    setup flocker = {
        .self = MOVING_ALONG_X,
        .behaviours = "cohesion: {among: [others]}, velocity_match: {among: [others]}",
        .others = "{position: [0.001, 0], velocity: [1, 0.2]}",
    };
    expect_steering(flocker, xy(0, 2));
    expect_velocity(flocker, xy(1, 0.04));
}

TEST(a_stop_counts_only_from_the_chosen_alternative) {
    setup given = {.self = MOVING_ALONG_X};
    given.behaviours = "seek: {target: [0, 5]}, otherwise: [arrive: {target: [0, 0]}]";
    expect_velocity(given, xy(1, 0.2));
    given.behaviours = "separation, otherwise: [arrive: {target: [0, 0]}]";
    expect_stop(given);
    expect_velocity(given, xy(0, 0));
}

TEST(separation_repels_however_large_the_bodies) {
    /* The gap 1 − r − r is 0, then negative, and counts as 0.001: 25·(1 − 0.75)/0.001. */
    setup given = {.behaviours = "separation"};
    given.self = "position: [0, 0], radius: 0.5";
    given.others = "{position: [0.75, 0], radius: 0.5}";
    expect_steering(given, xy(-6250, 0));
    given.others = "{position: [0.75, 0], radius: 0.9}";
    expect_steering(given, xy(-6250, 0));
}

TEST(collision_avoidance_brakes_when_dead_ahead_within_rounding) {
    setup given = {.behaviours = "collision_avoidance"};
    given.self = "position: [0, 0], velocity: [0.6, 0.8]";
    given.others = "{position: [0.9, 1.2], velocity: [-0.3, -0.4]}";
    expect_steering(given, xy(-9, -12));

    given.self = MOVING_ALONG_X;
    given.others = "{position: [1.5, 0.00005]}";
    expect_steering(given, along(15, xy(-1.5, -0.00005)));
    given.others = "{position: [1.5, 0.01]}";
    expect_steering(given, xy(0, -15));
}

TEST(a_path_run_backwards_ends_at_its_first_node) {
    expect_stop((setup){
        .self = "position: [0.05, 0]",
        .behaviours = "follow_path: {path: [[0, 0], [2, 0], [2, 2]], direction: -1, "
                      "stop_radius: 0.1}",
    });
}

TEST(a_path_may_repeat_its_last_node) {
    /* 0.2 from the end: 3.5·0.2/0.1. */
    expect_steering((setup){.self = "position: [1.8, 0]",
                            .behaviours = "follow_path: {path: [[0, 0], [2, 0], [2, 0]]}"},
                    xy(7, 0));
}

#define SQUARE_LOOP "path: [[0, 0], [2, 0], [2, 2], [0, 2], [0, 0]], loop: true"

TEST(a_look_ahead_may_go_several_times_round_a_loop) {
    /* Two laps of 8, and 0.2 more. */
    setup given = {.self = "position: [0.5, 0]"};
    given.behaviours = "follow_path: {" SQUARE_LOOP ", look_ahead: 16.2}";
    expect_steering(given, xy(7, 0));
    given.behaviours = "follow_path: {" SQUARE_LOOP ", look_ahead: 16.2, direction: -1}";
    expect_steering(given, xy(-7, 0));
}

TEST(the_sidestep_from_a_sloping_wall_runs_along_the_wall) {
    /* h = (0.6, 0.8, 0) and n = −h, so c = h + 0.5·n + sin 15°·(0, 0, −0.6). */
    setup climbing = {
        .dims = 3,
        .scene = "obstacles: [sphere: {centre: [1.2, 1.6, 0], radius: 1}]",
        .self = "position: [0, 0, 0], velocity: [1.2, 1.6, 0]",
        .behaviours = "wall_avoidance: {whisker_radius: 0}",
    };
    expect_steering(climbing, along(40, xyz(0.3, 0.4, -0.6 * 0.258819)));
}

#define WALL_ABOVE "obstacles: [box: {min: [-5, 1], max: [5, 2]}]"

TEST(a_zero_look_direction_is_the_facing) {
    expect_steering((setup){.scene = WALL_ABOVE,
                            .self = "position: [0, 0], facing: [0, 1]",
                            .behaviours = "wall_avoidance: {look: [0, 0]}"},
                    xy(0, 40));
}

TEST(a_hider_with_nowhere_to_hide_looks_ahead) {
    setup hider = {
        .scene = WALL_ABOVE,
        .self = "position: [3, 0], facing: [0, 1]",
        .behaviours = "wall_avoidance: {look: hiding_spot}, otherwise: [hide: {target: [9, 0]}]",
    };
    expect_steering(hider, xy(0, 40));
}

TEST(turning_goes_at_the_same_rate_whatever_the_step) {
    /* After time t the old facing keeps a weight of 0.6^(t/0.02). */
    setup given = {.self = "position: [0, 0], velocity: [0, 1], facing: [1, 0]"};
    expect_facing(given, along(1, xy(0.6, 0.4)));
    given.dt = 0.04;
    expect_facing(given, along(1, xy(0.36, 0.64)));
    given.dt = 0.01;
    expect_facing(given, along(1, xy(0.774597, 0.225403)));
}

TEST(a_time_to_target_is_never_shorter_than_the_step) {
    setup given = {.dt = 0.5, .self = MOVING_ALONG_X};
    given.behaviours = "arrive: {target: [0.5, 0]}";
    expect_steering(given, xy((1.75 - 1) / 0.5, 0));
    given.behaviours = "flee: {target: [50, 0]}";
    expect_velocity(given, xy(0, 0));
    given.behaviours = "velocity_match: {among: [others]}";
    given.others = "{position: [1, 0], velocity: [1, 1]}";
    expect_velocity(given, xy(1, 1));
}

TEST(a_flier_pitches_and_so_does_its_view) {
    setup given = {.dims = 3};
    given.self = "position: [0, 0, 0], velocity: [0, 1, 0], facing: [1, 0, 0]";
    expect_facing(given, along(1, xyz(0.6, 0.4, 0)));

    given.self = "position: [0, 0, 0], facing: [0, 1, 0]";
    given.behaviours = "velocity_match: {among: [others], half_angle_deg: 30}";
    given.others = "{position: [0, 2, 0], velocity: [0, 0, 0.1]}, "
                   "{position: [2, 0, 0], velocity: [3, 0, 0]}";
    expect_steering(given, xyz(0, 0, 1));
}

TEST(a_formation_pitches_with_its_leader) {
    /* The leader's frame is (0.6, 0.8, 0), (−0.8, 0.6, 0), +z, so the slot is (−0.1, 0.2, 0.1). */
    setup given = {
        .dims = 3,
        .self = "position: [-0.1, 0.2, 0]",
        .behaviours = "offset_pursuit: {target: others, offset: [0.1, 0.2, 0.1]}",
        .others = "{position: [0, 0, 0], facing: [0.6, 0.8, 0]}",
    };
    expect_steering(given, xyz(0, 0, 3.5));
    /* Straight up it is +y, −x, +z, and the slot is (−0.2, 0.1, 0.1). */
    given.others = "{position: [0, 0, 0], facing: [0, 1, 0]}";
    expect_steering(given, xyz(-3.5, -3.5, 3.5));
}

TEST(the_edge_of_the_view_is_in_view) {
    setup given = {.behaviours = "velocity_match: {among: [others], half_angle_deg: 90}"};
    given.others = "{position: [0, 1], velocity: [0, 0.1]}";
    expect_steering(given, xy(0, 1));
    given.others = "{position: [-0.01, 1], velocity: [0, 0.1]}";
    expect_steering(given, xy(0, 0));

    given.self = "position: [0, 0], facing: [0.6, 0.8]";
    given.behaviours = "velocity_match: {among: [others], half_angle_deg: 180}";
    given.others = "{position: [-0.9, -1.2], velocity: [0, 0.1]}";
    expect_steering(given, xy(0, 1));
}

TEST(a_neighbour_on_the_same_spot_is_in_a_view_of_90_degrees_or_more) {
    setup given = {.others = "{position: [0, 0], velocity: [0, 0.1]}"};
    given.behaviours = "velocity_match: {among: [others], half_angle_deg: 90}";
    expect_steering(given, xy(0, 1));
    given.behaviours = "velocity_match: {among: [others], half_angle_deg: 89}";
    expect_steering(given, xy(0, 0));
}

TEST(parameters_that_would_divide_by_zero_are_refused) {
    expect_refused((setup){.behaviours = "arrive: {target: [1, 0], time_to_target: 0}"},
                   "time_to_target");
    expect_refused((setup){.behaviours = "arrive: {target: [1, 0], max_speed: 0}"}, "max_speed");
    expect_refused((setup){.behaviours = "arrive: {target: [1, 0], slow_radius: 0}"},
                   "slow_radius");
    expect_refused((setup){.behaviours = "pursue: {target: [1, 0], max_prediction: 0}"},
                   "max_prediction");
    expect_refused((setup){.behaviours = "follow_path: {path: []}"}, "path");
}

TEST(walkers_are_flat_and_a_flier_measures_from_its_own_height) {
    expect_refused((setup){.behaviours = "seek: {target: [1, 0, 2]}"}, "target");
    expect_steering((setup){.dims = 3,
                            .self = "position: [0, 30, 0]",
                            .behaviours = "arrive: {target: [0.2, 30, 0]}"},
                    xyz(7, 0, 0));
}

TEST(the_gated_evade_runs_straight_off_when_both_are_at_rest) {
    expect_steering((setup){.self = "position: [0, 2]",
                            .behaviours = "angle_gated_evade: {target: others}",
                            .others = "{position: [0, 0], facing: [1, 0]}"},
                    xy(0, 5));
}

TEST(zoned_arrival_never_asks_for_more_than_its_speed) {
    expect_steering((setup){.behaviours = "zoned_arrival: {target: [4.7, 0]}"}, xy(4.5, 0));
    expect_steering((setup){.behaviours = "zoned_arrival: {target: [6.9, 0]}"}, xy(5, 0));
}

TEST(spawned_agents_face_every_way) {
    const char *scene = "{version: 1, dims: 2, world: {min: [0, 0], max: [50, 50], edges: wrap},"
                        " groups: [{name: flock, count: 400, spawn: {speed: 1}}]}";
    for (size_t i = 0; i < test_backend_count; i++) {
        population flock = read_agents(start_world(scene, test_backends[i]));
        uint32_t quadrants[4] = {0};
        for (uint32_t id = 0; id < flock.count; id++) {
            const double *facing = flock.agents[id].facing;
            quadrants[(facing[0] > 0) + 2 * (facing[1] > 0)]++;
        }
        for (size_t quadrant = 0; quadrant < 4; quadrant++) {
            assert_in_range(quadrants[quadrant], 70, 130);
        }
        population_destroy(&flock);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stop_inside_a_sum_leaves_the_velocity_for_the_next_behaviour),
        cmocka_unit_test(a_stop_counts_only_from_the_chosen_alternative),
        cmocka_unit_test(separation_repels_however_large_the_bodies),
        cmocka_unit_test(collision_avoidance_brakes_when_dead_ahead_within_rounding),
        cmocka_unit_test(a_path_run_backwards_ends_at_its_first_node),
        cmocka_unit_test(a_path_may_repeat_its_last_node),
        cmocka_unit_test(a_look_ahead_may_go_several_times_round_a_loop),
        cmocka_unit_test(the_sidestep_from_a_sloping_wall_runs_along_the_wall),
        cmocka_unit_test(a_zero_look_direction_is_the_facing),
        cmocka_unit_test(a_hider_with_nowhere_to_hide_looks_ahead),
        cmocka_unit_test(turning_goes_at_the_same_rate_whatever_the_step),
        cmocka_unit_test(a_time_to_target_is_never_shorter_than_the_step),
        cmocka_unit_test(a_flier_pitches_and_so_does_its_view),
        cmocka_unit_test(a_formation_pitches_with_its_leader),
        cmocka_unit_test(the_edge_of_the_view_is_in_view),
        cmocka_unit_test(a_neighbour_on_the_same_spot_is_in_a_view_of_90_degrees_or_more),
        cmocka_unit_test(parameters_that_would_divide_by_zero_are_refused),
        cmocka_unit_test(walkers_are_flat_and_a_flier_measures_from_its_own_height),
        cmocka_unit_test(the_gated_evade_runs_straight_off_when_both_are_at_rest),
        cmocka_unit_test(zoned_arrival_never_asks_for_more_than_its_speed),
        cmocka_unit_test(spawned_agents_face_every_way),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
