/* ORCA and each rule of `unstick`, in cases worked out from docs/mathematics/crowds.md. Unless a
 * case says otherwise, R = 0.6, s = 3.5 and both horizons are 2. */
#include "mathematics/expect.h"

#define ORCA(keys) "avoidance: {orca: {range: 5, wall_time_horizon: 2, " keys "}}"
#define PLAIN ORCA("time_horizon: 2, unstick: false")
#define UNSTICKING ORCA("time_horizon: 2")
#define EAST "move: {velocity: [1, 0]}"

/* ---- Plain ORCA ------------------------------------------------------------------------------ */

/* z = (1 − 2.4/2, 0) and R/τ = 0.3, so e = −0.1. */
TEST(the_whole_effort_falls_on_an_agent_whose_neighbour_does_not_avoid) {
    setup given = {.dt = 0.1, .group = PLAIN, .others = "{position: [2.4, 0], velocity: [-1, 0]}"};
    expect_velocity(given, xy(-0.1, 0));
    given.others_group = PLAIN;
    expect_velocity(given, xy(-0.05, 0));
}

/* R = 1.2 and d = 2, so m = (0.6, 0.8) and e = −1.2. */
TEST(an_agent_dead_ahead_is_passed_on_the_right) {
    setup given = {.dt = 0.1,
                   .group = PLAIN,
                   .self = "position: [0, 0], velocity: [2, 0]",
                   .others = "{position: [2, 0], radius: 0.9}"};
    expect_velocity(given, xy(1.28, -0.96));
}

TEST(the_lower_id_of_two_on_one_point_goes_west) {
    setup given = {.dt = 0.5, .group = PLAIN, .others = "{position: [0, 0]}"};
    expect_velocity(given, xy(-1.2, 0));
}

TEST(the_lowest_id_wins_a_tie_for_the_last_place) {
    setup given = {.dt = 0.1,
                   .group = ORCA("time_horizon: 2, unstick: false, max_neighbours: 1"),
                   .others = "{position: [0, 2.4], velocity: [0, -1]}, "
                             "{position: [2.4, 0], velocity: [-1, 0]}"};
    expect_velocity(given, xy(0, -0.1));
    given.group = PLAIN;
    expect_velocity(given, xy(-0.1, -0.1));
}

TEST(a_neighbour_is_avoided_across_a_wrapping_edge) {
    setup given = {.dt = 0.1,
                   .scene = "world: {min: [-19, -10], max: [1, 10], edges: wrap}",
                   .group = PLAIN,
                   .others = "{position: [-17.6, 0], velocity: [-1, 0]}"};
    expect_velocity(given, xy(-0.1, 0));
}

TEST(a_wall_is_not_reached_within_its_horizon) {
    setup given = {.dt = 0.1,
                   .scene = "obstacles: [box: {min: [1.3, -5], max: [2, 5]}]",
                   .group = PLAIN,
                   .behaviours = "move: {velocity: [2, 1]}"};
    expect_velocity(given, xy(0.5, 1));
}

/* One neighbour asks for u_x ≤ −1 and the other for u_x ≥ 1. */
TEST(limits_that_cannot_be_met_are_broken_equally_and_nearest_to_the_wish) {
    setup given = {.dt = 0.1,
                   .group = PLAIN,
                   .behaviours = "move: {velocity: [1, 2]}",
                   .others = "{position: [0.5, 0]}, {position: [-0.5, 0]}"};
    expect_velocity(given, xy(0, 2));
}

TEST(a_walls_limit_is_never_broken) {
    setup given = {.dt = 0.1,
                   .scene = "obstacles: [box: {min: [0.5, -5], max: [2, 5]}]",
                   .group = PLAIN,
                   .behaviours = "move: {velocity: [0, 0.5]}",
                   .others = "{position: [-0.5, 0]}"};
    expect_velocity(given, xy(0.1, 0.5));
}

/* The limits are u_x ≤ 0.7 and one at an angle of 4·10⁻⁶ to it, which is further out by 4·10⁻⁶ at
 * u_y = 0 but crosses it before u_y = −3. Much can meet both, so there is no fall-back. */
TEST(limits_that_face_nearly_the_same_way_can_both_be_met) {
    setup given = {.dt = 0.1,
                   .group = PLAIN,
                   .behaviours = "move: {velocity: [2, -3]}",
                   .others = "{position: [2, 0]}, {position: [2.000008, -0.000008]}"};
    expect_velocity(given, xy(0.7, -3));
}

/* ---- Unstick --------------------------------------------------------------------------------- */

/* From rest, w(1) = (1, −2). The neighbour's limit is u_x ≤ 0.7. */
static const setup blocked = {
    .dt = 0.1, .group = UNSTICKING, .behaviours = EAST, .others = "{position: [2, 0]}"};

/* β = 0.5, so w(1) = (1.5, −0.5). */
static const setup at_half_speed = {.dt = 0.1,
                                    .group = UNSTICKING,
                                    .self = "position: [0, 0], velocity: [1, 0], max_speed: 2",
                                    .behaviours = "move: {velocity: [1.5, 0]}",
                                    .others = "{position: [3, 0]}"};

TEST(a_blocked_agent_keeps_right) {
    setup given = blocked;
    expect_velocity(given, xy(0.7, -2));
    given.group = PLAIN;
    expect_velocity(given, xy(0.7, 0));
    expect_velocity(at_half_speed, xy(1.2, -0.5));
}

TEST(an_agent_whose_way_is_clear_does_not_turn) {
    setup given = blocked;
    given.others = "{position: [2, 2]}";
    expect_velocity(given, xy(1, 0));
    given.others = "{position: [2.7, 0]}"; /* beyond the horizon */
    expect_velocity(given, xy(1, 0));
}

TEST(it_turns_left_if_it_would_not_fit_by_the_wall) {
    setup given = blocked;
    given.scene = "obstacles: [box: {min: [-5, -2], max: [5, -1]}]";
    expect_velocity(given, xy(0.7, 2));
    given.scene = "obstacles: [box: {min: [-5, -2], max: [5, -1.1]}]";
    expect_velocity(given, xy(0.7, -0.4));
}

/* R = 1.2. By present velocities the limit is u_x ≤ 0.2, and by announced ones w(1) meets it. */
static const setup among_avoiders = {.dt = 0.1,
                                     .group = UNSTICKING,
                                     .behaviours = "seek: {target: [10, 0]}",
                                     .others = "{position: [2, 0], radius: 0.9}",
                                     .others_group = UNSTICKING};

TEST(a_blocked_agent_announces_its_turn) {
    expect_velocity(among_avoiders, xy(1, -2));
}

/* With the wall, c_j = (−1, −2), so m = (0.6, 0.8) and b = −1.6. */
TEST(a_neighbour_by_a_wall_is_expected_to_turn_left) {
    setup given = among_avoiders;
    given.others_group = UNSTICKING ", behaviours: [move: {velocity: [-1, 0]}]";
    expect_velocity(given, xy(1, -2));
    given.scene = "obstacles: [box: {min: [-5, 1.6], max: [5, 2]}]";
    expect_velocity(given, xy(0.64, -2.48));
}

TEST(companions_queue) {
    setup given = among_avoiders;
    given.others_group = UNSTICKING ", behaviours: [seek: {target: [11.1, 0], max_accel: 1}]";
    expect_velocity(given, xy(0.2, 0));
    given.others_group = UNSTICKING ", behaviours: [seek: {target: [11.3, 0], max_accel: 1}]";
    expect_velocity(given, xy(1, -2));
}

TEST(a_path_gives_its_end_as_the_goal) {
    setup given = among_avoiders;
    given.others_group = UNSTICKING ", behaviours: [follow_path: "
                                    "{path: [[2, 0], [6, 0], [10, 0]], max_accel: 1}]";
    expect_velocity(given, xy(0.2, 0));
}

TEST(a_solid_agent_queues_behind_a_slow_one_on_its_course) {
    setup given = among_avoiders;
    given.group = "solid: true, " UNSTICKING;
    given.others_group = UNSTICKING ", behaviours: [seek: {target: [20, 0], max_accel: 1}]";
    expect_velocity(given, xy(0.2, 0));
}

/* The second neighbour announces (0, 20), which gives m = (−0.8, −0.6) and b = −5.8. At rest, it
 * gives u_y ≥ −0.1. */
TEST(only_a_solid_agent_keeps_to_announcements_that_cannot_be_met) {
    setup given = blocked;
    given.more_groups = "{name: fast, agents: [{position: [0, -1], max_speed: 30}], " UNSTICKING
                        ", behaviours: [move: {velocity: [-8, 4]}]}";
    expect_velocity(given, xy(0.7, -0.1));
    given.group = "solid: true, " UNSTICKING;
    expect_velocity(given, xy(2.8, 2.1));
}

TEST(slow_solid_agents_close_up) {
    setup given = blocked;
    given.group = "solid: true, " UNSTICKING;
    expect_velocity(given, xy(0.7, -2));
    given.others_group = "solid: true";
    expect_velocity(given, xy(1, -2));

    given = at_half_speed; /* so τ = 1 */
    given.group = "solid: true, " UNSTICKING;
    given.others = "{position: [2, 0]}";
    given.others_group = "solid: true";
    expect_velocity(given, xy(1.4, -0.5));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_effort_falls_on_an_agent_whose_neighbour_does_not_avoid),
        cmocka_unit_test(an_agent_dead_ahead_is_passed_on_the_right),
        cmocka_unit_test(the_lower_id_of_two_on_one_point_goes_west),
        cmocka_unit_test(the_lowest_id_wins_a_tie_for_the_last_place),
        cmocka_unit_test(a_neighbour_is_avoided_across_a_wrapping_edge),
        cmocka_unit_test(a_wall_is_not_reached_within_its_horizon),
        cmocka_unit_test(limits_that_cannot_be_met_are_broken_equally_and_nearest_to_the_wish),
        cmocka_unit_test(a_walls_limit_is_never_broken),
        cmocka_unit_test(limits_that_face_nearly_the_same_way_can_both_be_met),
        cmocka_unit_test(a_blocked_agent_keeps_right),
        cmocka_unit_test(an_agent_whose_way_is_clear_does_not_turn),
        cmocka_unit_test(it_turns_left_if_it_would_not_fit_by_the_wall),
        cmocka_unit_test(a_blocked_agent_announces_its_turn),
        cmocka_unit_test(a_neighbour_by_a_wall_is_expected_to_turn_left),
        cmocka_unit_test(companions_queue),
        cmocka_unit_test(a_path_gives_its_end_as_the_goal),
        cmocka_unit_test(a_solid_agent_queues_behind_a_slow_one_on_its_course),
        cmocka_unit_test(only_a_solid_agent_keeps_to_announcements_that_cannot_be_met),
        cmocka_unit_test(slow_solid_agents_close_up),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
