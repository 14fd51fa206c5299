/* Speeding up, turning and moving, in the open and among walls. */
#include "mathematics/expect.h"

/* What a slide leaves between a wall and an agent of radius 0.5 near the origin. */
#define SKIN 5e-5

TEST(the_move_uses_the_new_velocity) {
    setup given = {
        .dt = 0.1,
        .self = "position: [1, 1], velocity: [2, 0]",
        .behaviours = "seek: {target: [1, 9]}",
    };
    expect_velocity(given, xy(2, 1));
    expect_position(given, xy(1.2, 1.1));
}

TEST(an_agent_is_held_to_its_own_top_speed) {
    setup given = {.dt = 0.4, .behaviours = "seek: {target: [0, 9]}"};
    given.self = "position: [0, 0], velocity: [3, 0]";
    expect_velocity(given, xy(2.1, 2.8));
    given.self = "position: [0, 0], velocity: [3, 0], max_speed: 4";
    expect_velocity(given, xy(2.4, 3.2));
}

TEST(a_stop_halts_the_agent_and_keeps_its_facing) {
    setup given = {
        .self = "position: [1, 2], velocity: [3, 0], facing: [0, 1]",
        .behaviours = "flee: {target: [50, 0], decelerate_on_stop: false}",
    };
    expect_velocity(given, xy(0, 0));
    expect_position(given, xy(1, 2));
    expect_facing(given, xy(0, 1));
}

TEST(turn_speed_runs_from_never_to_at_once) {
    setup given = {.self = "position: [0, 0], velocity: [0, 1], facing: [1, 0]"};
    given.group = "turn_speed: 0";
    expect_facing(given, xy(1, 0));
    given.group = "turn_speed: 10";
    expect_facing(given, along(1, xy(0.8, 0.2)));
    given.group = "turn_speed: 80";
    expect_facing(given, xy(0, 1));
}

TEST(an_agent_moving_against_its_facing_turns_to_its_side) {
    expect_facing((setup){.self = "position: [0, 0], velocity: [-1, 0], facing: [1, 0]"},
                  along(1, xy(0.6, 0.4)));
    setup flier = {.dims = 3};
    flier.self = "position: [0, 0, 0], velocity: [0, 0, -1], facing: [0, 0, 1]";
    expect_facing(flier, along(1, xyz(-0.4, 0, 0.6)));
    flier.self = "position: [0, 0, 0], velocity: [0, -1, 0], facing: [0, 1, 0]";
    expect_facing(flier, along(1, xyz(0, 0.6, 0.4)));
    flier.group = "turn_speed: 40";
    expect_facing(flier, xyz(0, -1, 0));
}

TEST(a_wingman_near_its_slot_faces_as_its_leader_does) {
    setup given = {.behaviours = "offset_pursuit: {target: others}"};
    given.others = "{position: [1.4, 0], facing: [0, 1]}";
    expect_facing(given, along(1, xy(0.6, 0.4)));
    given.others = "{position: [1.6, 0], facing: [0, 1]}";
    expect_facing(given, xy(1, 0));
}

/* ---- Edges ----------------------------------------------------------------------------------- */

#define TOWARDS_THE_WALL "position: [0, 0], velocity: [2, 1], radius: 0.5"

TEST(each_axis_has_its_own_kind_of_edge) {
    setup given = {.dt = 1, .self = "position: [0, 0], velocity: [2, -2], radius: 0.5"};
    given.scene = "world: {min: [-1.5, -1.5], max: [1.5, 1.5], edges: [wrap, open]}";
    expect_position(given, xy(-1, -2));
    given.scene = "world: {min: [-1.5, -1.5], max: [1.5, 1.5], edges: [bounce, wrap]}";
    expect_position(given, xy(0, 1));
}

TEST(a_move_may_wrap_several_times) {
    expect_position((setup){.dt = 1,
                            .scene = "world: {min: [0, 0], max: [1, 1], edges: wrap}",
                            .self = "position: [0.5, 0.5], velocity: [-3.25, 0]"},
                    xy(0.25, 0.5));
}

TEST(a_bounce_edge_reflects_a_free_flier) {
    setup given = {.dt = 1, .self = TOWARDS_THE_WALL};
    given.scene = "world: {min: [-9, -9], max: [2, 9], edges: bounce}";
    expect_position(given, xy(1, 1));
    expect_velocity(given, xy(-2, 1));
    given.scene = "world: {min: [-9, -9], max: [2, 1.4], edges: bounce}";
    expect_position(given, xy(1, 0.8));
    expect_velocity(given, xy(-2, -1));
}

TEST(a_bounce_edge_holds_a_solid_agent) {
    setup given = {
        .dt = 1,
        .scene = "world: {min: [-9, -9], max: [2, 9], edges: bounce}",
        .group = "solid: true",
        .self = TOWARDS_THE_WALL,
    };
    expect_position(given, xy(1.5 - SKIN, 1));
}

/* ---- Sliding --------------------------------------------------------------------------------- */

TEST(an_agent_slides_along_every_kind_of_flat_wall) {
    const char *walls[] = {
        "obstacles: [box: {min: [2, -9], max: [3, 9]}]",
        "obstacles: [polygon: 'POLYGON ((2 -9, 3 -9, 3 9, 2 9, 2 -9))']",
        "walkable: 'POLYGON ((-9 -9, 2 -9, 2 9, -9 9, -9 -9))'",
    };
    for (size_t i = 0; i < COUNT_OF(walls); i++) {
        setup given = {.dt = 1, .scene = walls[i], .self = TOWARDS_THE_WALL};
        expect_position(given, xy(1.5 - SKIN, 1));
        expect_velocity(given, xy(0, 1));
    }
}

TEST(an_agent_slides_off_a_sphere_along_its_tangent) {
    /* They touch when the agent is at (1, 0), with n = (−0.8, −0.6) and (1, 0) left to go. */
    setup given = {
        .dt = 1,
        .scene = "obstacles: [sphere: {centre: [2.6, 1.2], radius: 1.5}]",
        .self = "position: [0, 0], velocity: [2, 0], radius: 0.5",
    };
    expect_position(given, xy(1.36 - 0.8 * SKIN, -0.48 - 0.6 * SKIN));
    expect_velocity(given, xy(0.72, -0.96));
    /* The corner of a box, at the same normal. */
    given.scene = "obstacles: [box: {min: [1.4, 0.3], max: [5, 5]}]";
    expect_velocity(given, xy(0.72, -0.96));
}

TEST(no_speed_takes_an_agent_through_a_thin_wall) {
    expect_position((setup){.dt = 1,
                            .scene = "obstacles: [box: {min: [2, -9], max: [2.01, 9]}]",
                            .self = "position: [0, 0], velocity: [20, 0], radius: 0.5, "
                                    "max_speed: 20"},
                    xy(1.5 - SKIN, 0));
}

TEST(an_agent_comes_to_rest_in_a_wedge) {
    /* The walls meet at (4, 0) with a half-angle whose sine is 0.6. */
    setup given = {
        .dt = 2,
        .scene = "walkable: 'POLYGON ((-4 -6, 4 0, -4 6, -4 -6))'",
        .self = "position: [0, 0.5], velocity: [3, 0], radius: 0.6",
    };
    expect_velocity(given, xy(0, 0));
    for (size_t i = 0; i < test_backend_count; i++) {
        throng_world *world = start_setup(&given, test_backends[i]);
        step_world(world, 1);
        assert_near(distance_between(read_agent(world, 0).position, xy(3, 0).at), 0, 1e-4);
    }
}

TEST(a_flier_slides_along_the_crease_between_two_walls) {
    setup given = {
        .dims = 3,
        .dt = 1,
        .scene = "obstacles: [box: {min: [1, -9, -9], max: [2, 9, 9]},"
                 " box: {min: [-9, 1, -9], max: [9, 2, 9]}]",
        .self = "position: [0, 0, 0], velocity: [2, 1, 1], radius: 0.5",
    };
    expect_velocity(given, xyz(0, 0, 1));
    /* It had a third of a skin from the first wall when the corner gave it another. */
    expect_position(given, xyz(0.5 - SKIN * 4 / 3, 0.5 - SKIN, 1));
}

TEST(an_agent_that_touches_a_wall_may_leave_it_but_not_enter) {
    setup given = {.dt = 1, .scene = "obstacles: [box: {min: [0.5, -9], max: [3, 9]}]"};
    given.self = "position: [0, 0], velocity: [-1, 1], radius: 0.5";
    expect_position(given, xy(-1, 1));
    given.self = "position: [0, 0], velocity: [1, 1], radius: 0.5";
    expect_position(given, xy(-SKIN, 1));
}

TEST(obstacles_repeat_with_a_wrapping_world) {
    expect_position((setup){.dt = 1,
                            .scene = "world: {min: [-9, -9], max: [1, 9], edges: wrap},"
                                     " obstacles: [box: {min: [-8.75, -5], max: [-8, 5]}]",
                            .self = TOWARDS_THE_WALL},
                    xy(0.75 - SKIN, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_move_uses_the_new_velocity),
        cmocka_unit_test(an_agent_is_held_to_its_own_top_speed),
        cmocka_unit_test(a_stop_halts_the_agent_and_keeps_its_facing),
        cmocka_unit_test(turn_speed_runs_from_never_to_at_once),
        cmocka_unit_test(an_agent_moving_against_its_facing_turns_to_its_side),
        cmocka_unit_test(a_wingman_near_its_slot_faces_as_its_leader_does),
        cmocka_unit_test(each_axis_has_its_own_kind_of_edge),
        cmocka_unit_test(a_move_may_wrap_several_times),
        cmocka_unit_test(a_bounce_edge_reflects_a_free_flier),
        cmocka_unit_test(a_bounce_edge_holds_a_solid_agent),
        cmocka_unit_test(an_agent_slides_along_every_kind_of_flat_wall),
        cmocka_unit_test(an_agent_slides_off_a_sphere_along_its_tangent),
        cmocka_unit_test(no_speed_takes_an_agent_through_a_thin_wall),
        cmocka_unit_test(an_agent_comes_to_rest_in_a_wedge),
        cmocka_unit_test(a_flier_slides_along_the_crease_between_two_walls),
        cmocka_unit_test(an_agent_that_touches_a_wall_may_leave_it_but_not_enter),
        cmocka_unit_test(obstacles_repeat_with_a_wrapping_world),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
