/* What the steering vectors do not cover, with expected values worked out from the formulas. */
#include "mathematics/expect.h"

#define MOVING_ALONG_X "position: [0, 0], velocity: [1, 0]"
#define WRAPPING "world: {min: [0, 0], max: [10, 10], edges: wrap}"

/* ---- Wall avoidance -------------------------------------------------------------------------- */

#define WALL_AHEAD "obstacles: [box: {min: [1, -5], max: [2, 5]}]"

TEST(a_wall_met_head_on_is_sidestepped) {
    /* h = (1, 0) and n = (−1, 0), so c = (0.5, 0) + sin 15°·(0, −1). */
    setup given = {.scene = WALL_AHEAD, .self = MOVING_ALONG_X, .behaviours = "wall_avoidance"};
    expect_steering(given, along(40, xy(0.5, -0.258819)));
    given.scene = "obstacles: [polygon: 'POLYGON ((1 -5, 2 -5, 2 5, 1 5, 1 -5))']";
    expect_steering(given, along(40, xy(0.5, -0.258819)));
    given.scene = "walkable: 'POLYGON ((-5 -5, 1 -5, 1 5, -5 5, -5 -5))'";
    expect_steering(given, along(40, xy(0.5, -0.258819)));
    given.scene = "world: {min: [-5, -5], max: [1, 5], edges: bounce}";
    expect_steering(given, along(40, xy(0.5, -0.258819)));
}

TEST(a_whisker_has_half_the_agents_radius_unless_told) {
    /* Along (0.8, 0.6), a disc of 0.15 touches x = 1 at y = 0.85·0.75, and a ray at y = 0.75. */
    setup given = {.scene = WALL_AHEAD, .self = "position: [0, 0], velocity: [0.8, 0.6]"};
    given.behaviours = "wall_avoidance";
    expect_steering(given, along(40, xy(0.5, 0.6375)));
    given.behaviours = "wall_avoidance: {whisker_radius: 0, main_whisker: 2}";
    expect_steering(given, along(40, xy(0.5, 0.75)));
}

TEST(a_wall_beyond_the_whiskers_is_not_felt) {
    expect_steering((setup){.scene = "obstacles: [box: {min: [1.41, -5], max: [2, 5]}]",
                            .self = MOVING_ALONG_X,
                            .behaviours = "wall_avoidance"},
                    xy(0, 0));
}

#define WALL_ON_LEFT "box: {min: [-5, 0.6], max: [5, 1]}"
#define WALL_ON_RIGHT "box: {min: [-5, -1], max: [5, -0.45]}"

TEST(the_first_whisker_that_hits_decides_even_if_a_later_one_is_nearer) {
    setup given = {.self = MOVING_ALONG_X, .behaviours = "wall_avoidance"};
    given.scene = "obstacles: [" WALL_ON_RIGHT "]";
    expect_steering(given, along(40, xy(0.3, 0.05)));
    given.scene = "obstacles: [" WALL_ON_RIGHT ", " WALL_ON_LEFT "]";
    expect_steering(given, along(40, xy(0.45, 0.1)));
    given.scene = "obstacles: [" WALL_ON_RIGHT ", box: {min: [1, -5], max: [2, 5]}]";
    expect_steering(given, along(40, xy(0.5, -0.258819)));
}

TEST(side_whiskers_stay_level_in_three_dimensions) {
    /* The whisker at +45° points along (1, 0, −1). */
    expect_steering((setup){.dims = 3,
                            .scene = "obstacles: [box: {min: [-5, -5, -1], max: [5, 5, -0.6]}]",
                            .self = "position: [0, 0, 0], velocity: [1, 1, 0]",
                            .behaviours = "wall_avoidance"},
                    along(40, xyz(0.45, 0, -0.1)));
}

TEST(whiskers_ignore_agents_and_walls_that_they_start_in) {
    setup given = {.self = MOVING_ALONG_X, .behaviours = "wall_avoidance"};
    given.others = "{position: [0.8, 0]}";
    expect_steering(given, xy(0, 0));
    given.others = NULL;
    given.scene = WALL_AHEAD;
    given.behaviours = "wall_avoidance: {whisker_radius: 1.1}";
    expect_steering(given, xy(0, 0));
}

TEST(a_whisker_feels_an_obstacle_across_a_wrapping_edge) {
    expect_steering(
        (setup){.scene = WRAPPING ", obstacles: [sphere: {centre: [1.5, 5], radius: 1}]",
                .self = "position: [9.5, 5], velocity: [1, 0]",
                .behaviours = "wall_avoidance"},
        along(40, xy(0.5, -0.258819)));
}

TEST(a_hider_looks_towards_its_hiding_spot) {
    /* It faces away from the disc, and the spot at (0, 3.6) lies beyond it. */
    setup hider = {
        .scene = "obstacles: [sphere: {centre: [0, 2], radius: 1}]",
        .self = "position: [0, 0], facing: [0, -1]",
        .behaviours = "wall_avoidance: {look: hiding_spot}, otherwise: [hide: {target: [0, -9]}]",
    };
    expect_steering(hider, xy(0, 40));
}

/* ---- Ties ------------------------------------------------------------------------------------ */

TEST(the_lowest_id_is_the_nearest_of_equals) {
    setup given = {.behaviours = "seek: {target: others}"};
    given.others = "{position: [0, 9]}, {position: [3, 4]}, {position: [-4, -3]}";
    expect_steering(given, xy(6, 8));
    given.others = "{position: [0, 9]}, {position: [-4, -3]}, {position: [3, 4]}";
    expect_steering(given, xy(-8, -6));
}

TEST(the_lowest_id_is_the_first_of_equal_threats) {
    setup given = {.self = MOVING_ALONG_X, .behaviours = "collision_avoidance"};
    given.others = "{position: [1.5, 0.25]}, {position: [1.5, -0.25]}";
    expect_steering(given, xy(0, -15));
    given.others = "{position: [1.5, -0.25]}, {position: [1.5, 0.25]}";
    expect_steering(given, xy(0, 15));
}

TEST(the_earliest_of_equal_hiding_spots_is_chosen) {
    setup given = {.behaviours = "hide: {target: [0, 0]}"};
    given.scene = "obstacles: [sphere: {centre: [4, 0], radius: 1},"
                  " sphere: {centre: [-4, 0], radius: 1}]";
    expect_steering(given, xy(10, 0));
    given.scene = "obstacles: [sphere: {centre: [-4, 0], radius: 1},"
                  " sphere: {centre: [4, 0], radius: 1}]";
    expect_steering(given, xy(-10, 0));
}

TEST(the_latest_of_equally_near_segments_is_followed) {
    expect_steering((setup){.self = "position: [4, 1]",
                            .behaviours = "follow_path: {path: [[0, 0], [8, 0], [8, 2], [0, 2]]}"},
                    along(10, xy(-0.71, 1)));
}

/* ---- Combining ------------------------------------------------------------------------------- */

TEST(behaviours_are_weighted_and_summed_without_limit) {
    expect_steering(
        (setup){.behaviours =
                    "seek: {target: [9, 0], weight: 3}, flee: {target: [0, 1], weight: 4}"},
        xy(30, -40));
}

TEST(accel_limit_shortens_only_a_longer_sum) {
    setup given = {.behaviours =
                       "seek: {target: [9, 0], weight: 3}, flee: {target: [0, 1], weight: 4}"};
    given.group = "accel_limit: 5";
    expect_steering(given, xy(3, -4));
    given.group = "accel_limit: 51";
    expect_steering(given, xy(30, -40));
}

TEST(a_fall_back_replaces_a_sum_that_is_about_zero) {
    expect_steering((setup){.behaviours = "seek: {target: [9, 0], max_accel: 0.006}, "
                                          "otherwise: [seek: {target: [0, 9]}]"},
                    xy(0.006, 0));
    expect_steering((setup){.behaviours = "seek: {target: [9, 0], max_accel: 0.004}, "
                                          "otherwise: [seek: {target: [0, 9], max_accel: 1}]"},
                    xy(0, 1));
    expect_steering((setup){.behaviours = "seek: {target: [9, 0]}, seek: {target: [-9, 0]}, "
                                          "otherwise: [separation, "
                                          "otherwise: [seek: {target: [0, 9]}]]"},
                    xy(0, 10));
}

TEST(an_explanation_says_which_behaviours_were_needed) {
    setup given = {.behaviours = "separation, otherwise: [seek: {target: [3, 4], weight: 2}, "
                                 "otherwise: [wander_angle]]"};
    for (size_t i = 0; i < test_backend_count; i++) {
        throng_explanation found = explain_agent(start_setup(&given, test_backends[i]), 0);
        assert_int_equal(found.force_count, 3);
        assert_true(found.forces[0].evaluated && !found.forces[0].chosen);
        assert_true(found.forces[1].evaluated && found.forces[1].chosen);
        assert_true(!found.forces[2].evaluated && !found.forces[2].chosen);
        assert_true(found.forces[1].has_aim);
        expect_vector("force", found.forces[1].acceleration, xy(6, 8), 1e-5, test_backends[i], "");
        expect_vector("aim", found.forces[1].aim, xy(3, 4), 1e-5, test_backends[i], "");
    }
}

/* ---- Targets and neighbours ------------------------------------------------------------------ */

TEST(an_agent_may_bring_its_own_target_and_offset) {
    expect_steering((setup){.self = "position: [0, 0], target: [3, 4]", .behaviours = "seek"},
                    xy(6, 8));
    expect_steering((setup){.self = "position: [0, 0], offset: [-1, 0.2]",
                            .behaviours = "offset_pursuit: {target: others}",
                            .others = "{position: [1, 0]}"},
                    xy(0, 7));
}

TEST(targets_and_neighbours_are_the_short_way_round) {
    setup given = {.scene = WRAPPING, .self = "position: [9.5, 5]"};
    given.behaviours = "seek: {target: [2.5, 9]}";
    expect_steering(given, xy(6, 8));
    given.behaviours = "interpose: {between: [[9, 5], [0.4, 5]]}";
    expect_steering(given, xy(7, 0));
    given.behaviours = "separation";
    given.others = "{position: [0.25, 5]}";
    expect_steering(given, xy(-25 * 0.25 / 0.4, 0));
}

TEST(only_the_groups_named_are_neighbours) {
    setup given = {.others = "{position: [0.2, 0]}"};
    given.behaviours = "cohesion";
    expect_steering(given, xy(0, 0));
    given.behaviours = "cohesion: {among: [others]}";
    expect_steering(given, xy(7, 0));
    given.behaviours = "separation: {among: [self]}";
    expect_steering(given, xy(0, 0));
}

TEST(a_neighbour_exactly_at_the_range_is_out_of_it) {
    expect_steering(
        (setup){.behaviours = "cohesion: {among: [others]}", .others = "{position: [4, 0]}"},
        xy(0, 0));
}

/* ---- Behaviours without vectors -------------------------------------------------------------- */

TEST(move_gives_its_velocity_at_once_up_to_the_top_speed) {
    setup given = {.self = MOVING_ALONG_X, .behaviours = "move: {velocity: [0, 2]}"};
    expect_steering(given, xy(-50, 100));
    expect_velocity(given, xy(0, 2));
    given.group = "max_speed: 1.5";
    expect_velocity(given, xy(0, 1.5));
}

TEST(the_gated_pursuit_leads_only_a_quarry_seen_from_the_side) {
    /* The lead is 3·4/(3 + 1), so the aim is (3, 4). */
    setup given = {.self = MOVING_ALONG_X, .behaviours = "angle_gated_pursuit: {target: others}"};
    given.others = "{position: [0, 4], velocity: [3, 0]}";
    expect_steering(given, xy(3 - 1, 4));
    /* 16° from straight away, then from straight on. */
    given.others = "{position: [0, 4], velocity: [0.84, 2.88]}";
    expect_steering(given, xy(-1, 5));
    given.others = "{position: [0, 4], velocity: [0.84, -2.88]}";
    expect_steering(given, xy(-1, 5));
}

TEST(zoned_arrival_slows_to_a_crawl_and_then_lets_go) {
    setup given = {.self = MOVING_ALONG_X};
    given.behaviours = "zoned_arrival: {target: [0, 3.5], weight: 2}";
    expect_steering(given, xy(-2, 5));
    given.behaviours = "zoned_arrival: {target: [0, 2.1]}";
    expect_steering(given, xy(-1, 1));
    given.behaviours = "zoned_arrival: {target: [0, 1.9]}";
    expect_steering(given, xy(0, 0));
}

TEST(a_patrol_turns_round_at_the_end_and_remembers_it) {
    setup given = {
        .self = "position: [4, 0]",
        .behaviours = "follow_path: {path: [[0, 0], [4, 0]], patrol: true}",
    };
    expect_steering(given, xy(-10, 0));
    for (size_t i = 0; i < test_backend_count; i++) {
        throng_world *world = start_setup(&given, test_backends[i]);
        step_world(world, 40);
        assert_near(read_agent(world, 0).velocity[0], -2.485, 0.02);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_met_head_on_is_sidestepped),
        cmocka_unit_test(a_whisker_has_half_the_agents_radius_unless_told),
        cmocka_unit_test(a_wall_beyond_the_whiskers_is_not_felt),
        cmocka_unit_test(the_first_whisker_that_hits_decides_even_if_a_later_one_is_nearer),
        cmocka_unit_test(side_whiskers_stay_level_in_three_dimensions),
        cmocka_unit_test(whiskers_ignore_agents_and_walls_that_they_start_in),
        cmocka_unit_test(a_whisker_feels_an_obstacle_across_a_wrapping_edge),
        cmocka_unit_test(a_hider_looks_towards_its_hiding_spot),
        cmocka_unit_test(the_lowest_id_is_the_nearest_of_equals),
        cmocka_unit_test(the_lowest_id_is_the_first_of_equal_threats),
        cmocka_unit_test(the_earliest_of_equal_hiding_spots_is_chosen),
        cmocka_unit_test(the_latest_of_equally_near_segments_is_followed),
        cmocka_unit_test(behaviours_are_weighted_and_summed_without_limit),
        cmocka_unit_test(accel_limit_shortens_only_a_longer_sum),
        cmocka_unit_test(a_fall_back_replaces_a_sum_that_is_about_zero),
        cmocka_unit_test(an_explanation_says_which_behaviours_were_needed),
        cmocka_unit_test(an_agent_may_bring_its_own_target_and_offset),
        cmocka_unit_test(targets_and_neighbours_are_the_short_way_round),
        cmocka_unit_test(only_the_groups_named_are_neighbours),
        cmocka_unit_test(a_neighbour_exactly_at_the_range_is_out_of_it),
        cmocka_unit_test(move_gives_its_velocity_at_once_up_to_the_top_speed),
        cmocka_unit_test(the_gated_pursuit_leads_only_a_quarry_seen_from_the_side),
        cmocka_unit_test(zoned_arrival_slows_to_a_crawl_and_then_lets_go),
        cmocka_unit_test(a_patrol_turns_round_at_the_end_and_remembers_it),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
