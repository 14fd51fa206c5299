/* Routes, doors, pedestrians and driven agents, in cases that are worked out by hand. */
#include "backend/reference/routes/jams.h"
#include "mathematics/expect.h"

#include <stdlib.h>

/* ---- Routes ---------------------------------------------------------------------------------- */

/* From rest, it asks for 20 along its heading. */
#define WALKER "radius: 0.4, max_speed: 2, max_accel: 100"
#define EXITS                                                                                      \
    "exits: {west: {box: {min: [-7, -1], max: [-6, 1]}}, east: {box: {min: [4, -1], max: [5, "     \
    "1]}}}"
#define CORRIDOR "walkable: [[-7, -1], [5, -1], [5, 1], [-7, 1]], " EXITS
#define SHUT(x) "{from: [" #x ", -1], to: [" #x ", 1], open: false}"

static void expect_route(setup given, double length_left, double destination) {
    char *text = scene_text(&given);
    for (size_t i = 0; i < test_backend_count; i++) {
        throng_world *world = start_world(text, test_backends[i]);
        step_world(world, 1);
        population state = read_agents(world);
        expect_vector("route", state.memories[0].value, xyz(length_left, destination, 0.02), 1e-5,
                      test_backends[i], text);
        population_destroy(&state);
    }
    free(text);
}

TEST(with_no_walls_a_navigator_goes_straight_and_slows) {
    expect_steering((setup){.group = WALKER, .behaviours = "navigate: {target: [6, 8]}"},
                    xy(12, 16));
    expect_steering(
        (setup){.group = WALKER, .behaviours = "navigate: {target: [0, 1], slow_radius: 4}"},
        xy(0, 5));
    expect_stop((setup){.behaviours = "navigate: {target: [0, 1], target_radius: 1.5}"});
}

TEST(a_corner_is_passed_on_the_tangent_to_a_berth_of_one_and_a_quarter_radii) {
    double angle = atan2(1, 2) + asin(0.5 / sqrt(5));
    expect_steering((setup){.scene = "obstacles: [box: {min: [2, -9], max: [3, 1]}]",
                            .group = WALKER,
                            .behaviours = "navigate: {target: [8, 0]}"},
                    xy(20 * cos(angle), 20 * sin(angle)));
}

TEST(the_nearest_exit_that_can_be_reached_is_chosen) {
    setup given = {
        .scene = CORRIDOR, .group = WALKER, .behaviours = "navigate: {to: [west, east]}"};
    expect_steering(given, xy(20, 0));
    expect_route(given, 4, 2);

    given.scene = CORRIDOR ", doors: {a: " SHUT(2) "}";
    expect_steering(given, xy(-20, 0));
    expect_route(given, 6, 1);
}

TEST(an_agent_that_is_shut_in_goes_as_if_the_doors_were_open) {
    setup given = {.scene = CORRIDOR ", doors: {a: " SHUT(2) ", b: " SHUT(-2) "}",
                   .group = WALKER,
                   .behaviours = "navigate: {to: [west, east]}"};
    expect_steering(given, xy(20, 0));
    expect_route(given, -1 - 4, 2);
}

TEST(a_jam_stretches_its_bin_but_by_no_more_than_eight_radii_for_each_agent) {
    assert_near(delay_in_bin(3, (jam_load){.lost = 2, .moving = 4}), 7 * 2 / 4.0, 0);
    assert_near(delay_in_bin(3, (jam_load){.lost = 2, .moving = 0.125}), 2 * 32, 0);
    assert_near(delay_in_bin(3, (jam_load){0}), 0, 0);
}

TEST(a_door_is_a_wall_only_while_it_is_closed) {
    setup given = {.dt = 1,
                   .scene = "doors: {a: " SHUT(1) "}",
                   .group = "radius: 0.25",
                   .self = "position: [0, 0], velocity: [2, 0.5]"};
    expect_velocity(given, xy(0, 0.5));
    given.scene = "doors: {a: {from: [1, -1], to: [1, 1], schedule: [{at: 1, open: false}]}}";
    expect_position(given, xy(2, 0.5));
}

/* ---- Pedestrians ----------------------------------------------------------------------------- */

#define PEDESTRIAN(keys)                                                                           \
    "radius: 0.2, max_speed: 2, max_accel: 100, avoidance: {pedestrian: {range: 2, "               \
    "time_gap: 0.5, jam_density: 4, acceleration: 3, " keys "}}"

/* In a step this long, it takes up half of any change of mind. */
static setup strolling(const char *group, const char *others) {
    return (setup){.dt = 0.05,
                   .group = group,
                   .self = "position: [0, 0], velocity: [1, 0]",
                   .behaviours = "move: {velocity: [1, 0]}",
                   .others = others,
                   .others_group = others ? "radius: 0.2" : NULL};
}

TEST(the_legs_limit_a_start) {
    setup given = strolling(PEDESTRIAN(""), NULL);
    given.self = NULL;
    expect_velocity(given, xy(3 * 0.1 / 2, 0));
}

TEST(the_headway_limits_the_speed_unless_a_wall_hides_it) {
    setup given = strolling(PEDESTRIAN("comfort_time: 0.001"), "position: [0.7, 0]");
    expect_velocity(given, xy((1 + 0.3 / 0.5) / 2, 0));
    given.scene = "doors: {a: " SHUT(0.35) "}";
    expect_velocity(given, xy(1, 0));
    given.scene = "obstacles: [box: {min: [0.3, -1], max: [0.4, 1]}]";
    expect_velocity(given, xy(1, 0));
}

TEST(comfort_limits_the_speed) {
    double crowding = 0.75 * 0.75 / 1.95;
    double density = 3 * 1.5 * crowding / 4;
    double comfortable = (1 / sqrt(density) - 1 / sqrt(4)) / 2;
    expect_velocity(strolling(PEDESTRIAN("comfort_time: 2"), "position: [1, 0]"),
                    xy((1 + comfortable) / 2, 0));
}

TEST(a_pedestrian_creeps_on_with_no_headway) {
    expect_velocity(strolling(PEDESTRIAN("creep_speed: 0.25"), "position: [0.4, 0]"),
                    xy((1 + 0.25) / 2, 0));
}

/* ---- Driven agents --------------------------------------------------------------------------- */

TEST(nothing_holds_a_driven_agent_back) {
    expect_position((setup){.dt = 0.5,
                            .scene = "obstacles: [box: {min: [1, -1], max: [2, 1]}]",
                            .group = "driven: true, max_speed: 1",
                            .self = "position: [0, 0], velocity: [8, 0]"},
                    xy(4, 0));
}

static setup in_the_way(const char *scene) {
    return (setup){.dt = 0.1,
                   .scene = scene,
                   .group = "solid: true, radius: 0.25, max_speed: 1",
                   .others = "{position: [-3, -0.1], velocity: [2, 0]}",
                   .others_group = "driven: true, radius: 0.25"};
}

TEST(an_agent_leaves_a_lane_by_the_nearer_side_and_gains_no_speed) {
    expect_position(in_the_way(NULL), xy(0, 0.1));
    expect_velocity(in_the_way(NULL), xy(0, 0));
}

TEST(it_crosses_the_lane_if_a_wall_is_there_and_backs_away_if_hemmed_in) {
    expect_position(in_the_way("obstacles: [box: {min: [-1, 0.5], max: [1, 1]}]"), xy(0, -0.1));
    /* The lane is 0.5 + 0.2 + 2.5 long, and the agent is 3 along it. */
    expect_position(in_the_way("obstacles: [box: {min: [-1, 0.5], max: [1, 1]},"
                               " box: {min: [-1, -1], max: [1, -0.5]}]"),
                    along(0.1, xy(3.2 - 3, 0.625 - 0.1)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_walls_a_navigator_goes_straight_and_slows),
        cmocka_unit_test(a_corner_is_passed_on_the_tangent_to_a_berth_of_one_and_a_quarter_radii),
        cmocka_unit_test(the_nearest_exit_that_can_be_reached_is_chosen),
        cmocka_unit_test(an_agent_that_is_shut_in_goes_as_if_the_doors_were_open),
        cmocka_unit_test(a_jam_stretches_its_bin_but_by_no_more_than_eight_radii_for_each_agent),
        cmocka_unit_test(a_door_is_a_wall_only_while_it_is_closed),
        cmocka_unit_test(the_legs_limit_a_start),
        cmocka_unit_test(the_headway_limits_the_speed_unless_a_wall_hides_it),
        cmocka_unit_test(comfort_limits_the_speed),
        cmocka_unit_test(a_pedestrian_creeps_on_with_no_headway),
        cmocka_unit_test(nothing_holds_a_driven_agent_back),
        cmocka_unit_test(an_agent_leaves_a_lane_by_the_nearer_side_and_gains_no_speed),
        cmocka_unit_test(it_crosses_the_lane_if_a_wall_is_there_and_backs_away_if_hemmed_in),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
