/* Each rule for solid bodies, in cases worked out from docs/mathematics/crowds.md. R = 1 and
 * dt = 0.1 throughout. */
#include "mathematics/expect.h"

#define SOLID "solid: true, radius: 0.5"
#define MOVING(velocity) SOLID ", behaviours: [move: {velocity: " velocity "}]"

static const setup walker = {
    .dt = 0.1, .group = MOVING("[2, 0]"), .others = "{position: [1.1, 0]}", .others_group = SOLID};

static const setup overlapped = {
    .dt = 0.1, .group = SOLID, .others = "{position: [0.8, 0]}", .others_group = SOLID};

/* ---- Holding --------------------------------------------------------------------------------- */

TEST(a_body_takes_the_whole_gap_to_an_idle_one_and_slides) {
    setup given = walker;
    given.group = MOVING("[2, 1]");
    expect_velocity(given, xy(1, 1));
    expect_position(given, xy(0.1, 0.1));
}

TEST(an_idle_body_is_not_pushed) {
    setup given = walker;
    given.group = SOLID;
    given.others_group = MOVING("[-2, 0]");
    expect_position(given, xy(0, 0));
}

TEST(both_bodies_must_be_solid) {
    setup given = walker;
    given.others_group = "radius: 0.5";
    expect_velocity(given, xy(2, 0));
}

TEST(the_gap_is_shared_by_what_each_asks_for) {
    setup given = walker;
    given.others_group = MOVING("[-2, 0]");
    expect_velocity(given, xy(0.5, 0));
    given.others_group = MOVING("[-0.2, 0]");
    expect_velocity(given, xy(0.9, 0));
}

TEST(bodies_touch_across_a_wrapping_edge) {
    setup given = walker;
    given.scene = "world: {min: [-3.5, -2], max: [0.5, 2], edges: wrap}";
    given.others = "{position: [-2.9, 0]}";
    expect_velocity(given, xy(1, 0));
}

TEST(three_contacts_hold_a_body_in_three_dimensions) {
    setup given = walker;
    given.dims = 3;
    given.group = MOVING("[2, 2, 1]");
    given.others = "{position: [1.1, 0, 0]}, {position: [0, 1.05, 0]}, {position: [0, 0, 1.02]}";
    expect_velocity(given, xyz(1, 0.5, 0.2));
}

TEST(a_slide_round_a_body_stops_at_a_wall) {
    setup given = walker;
    given.others = "{position: [0.6, 0.8]}";
    expect_velocity(given, xy(1.28, -0.96));
    given.scene = "obstacles: [box: {min: [-5, -1], max: [5, -0.53]}]";
    expect_velocity(given, xy(0.4, -0.3));
}

/* ---- Margins: two bodies that go the same way have μ = 0.1 ----------------------------------- */

TEST(the_body_behind_keeps_a_margin) {
    setup given = walker;
    given.others = "{position: [1.25, 0]}";
    given.others_group = MOVING("[2, 0]");
    expect_velocity(given, xy(1.5, 0));
}

TEST(the_body_behind_gives_way_without_gaining_speed) {
    setup given = walker;
    given.others = "{position: [1.04, 0]}";
    given.others_group = MOVING("[2, 0]");
    expect_position(given, xy(-0.03, 0));
    expect_velocity(given, xy(0, 0));
}

TEST(of_two_abreast_the_lower_id_is_in_front) {
    setup given = walker;
    given.others = "{position: [0, 1.04]}";
    given.others_group = MOVING("[2, 0]");
    expect_position(given, xy(0.2, 0));
    given.others = "{position: [0.0208, 1.039792]}"; /* at the same distance, a little ahead */
    expect_position(given, xy(0.2 - 0.034 * 0.02, -0.034 * 0.9998));
}

/* ---- Parting --------------------------------------------------------------------------------- */

TEST(overlapping_bodies_part_without_gaining_speed) {
    expect_position(overlapped, xy(-0.1, 0));
    expect_velocity(overlapped, xy(0, 0));
}

TEST(parting_is_limited_by_the_deepest_overlap_and_by_speed) {
    setup given = overlapped;
    given.others = "{position: [0.64, 0.48]}, {position: [0.64, -0.48]}";
    expect_position(given, xy(-0.1, 0));
    given.group = SOLID ", max_speed: 0.5";
    expect_position(given, xy(-0.05, 0));
}

TEST(parting_stops_at_a_wall) {
    setup given = overlapped;
    given.scene = "obstacles: [box: {min: [-0.55, -5], max: [-0.54, 5]}]";
    double skin = 1e-4 * 0.5;
    expect_position(given, xy(-0.04 + skin, 0));
}

TEST(bodies_on_one_point_part_in_opposite_directions) {
    for (size_t i = 0; i < 2 * test_backend_count; i++) {
        setup given = overlapped;
        given.dims = 2 + i % 2;
        given.others = given.dims == 2 ? "{position: [0, 0]}" : "{position: [0, 0, 0]}";
        throng_world *world = start_setup(&given, test_backends[i / 2]);
        step_world(world, 1);
        agent_state first = read_agent(world, 0);
        agent_state second = read_agent(world, 1);
        assert_near(length_of(first.position), 0.35, 1e-6);
        assert_near(distance_between(first.position, second.position), 0.7, 1e-6);
        assert_true((first.position[2] != 0) == (given.dims == 3));
    }
}

TEST(the_worst_overlap_is_that_of_any_state_and_of_solid_bodies_only) {
    setup given = overlapped;
    given.more_groups = "{name: ghost, agents: [{position: [0, 0]}]}";
    for (size_t i = 0; i < test_backend_count; i++) {
        throng_world *world = start_setup(&given, test_backends[i]);
        assert_near(summarise_world(world).max_overlap, 0.2, 1e-6);
        step_world(world, 3);
        assert_near(read_agent(world, 1).position[0] - read_agent(world, 0).position[0], 1, 1e-6);
        assert_near(summarise_world(world).max_overlap, 0.2, 1e-6);
    }
}

/* ---- Settling -------------------------------------------------------------------------------- */

/* They want the origin, but so feebly that they hardly move. */
#define DRAWN_IN SOLID ", behaviours: [seek: {target: [0, 0], max_accel: 0.001}]"

static const setup at_the_goal = {
    .dt = 0.1, .group = DRAWN_IN, .self = "position: [0.5, 0]", .others_group = DRAWN_IN};

/* Bit i is agent i's. The settled memory is the only one in these scenes. */
static uint32_t settled_bits(throng_world *world) {
    population agents = read_agents(world);
    uint32_t bits = 0;
    for (uint32_t id = 0; id < agents.count; id++) {
        bits |= (uint32_t)agents.memories[id].value[0] << id;
    }
    population_destroy(&agents);
    return bits;
}

TEST(rest_spreads_by_one_companion_a_step) {
    setup given = at_the_goal;
    given.others = "{position: [1.65, 0]}, {position: [2.8, 0]}, {position: [4.05, 0]}";
    given.more_groups = "{name: stranger, agents: [{position: [0.5, 1.15]}], " SOLID
                        ", behaviours: [seek: {target: [0, -9], max_accel: 0.001}]}";
    const uint32_t expected[] = {0x0, 0x1, 0x3, 0x7, 0x7};
    for (size_t i = 0; i < test_backend_count; i++) {
        throng_world *world = start_setup(&given, test_backends[i]);
        for (size_t step = 0; step < COUNT_OF(expected); step++) {
            assert_int_equal(settled_bits(world), expected[step]);
            step_world(world, 1);
        }
    }
}

/* It gives way by 0.03 and then 0.015, by which time it has settled. */
TEST(a_settled_body_keeps_no_margin) {
    setup given = at_the_goal;
    given.others = "{position: [1.54, 0]}";
    for (size_t i = 0; i < test_backend_count; i++) {
        throng_world *world = start_setup(&given, test_backends[i]);
        step_world(world, 4);
        assert_near(read_agent(world, 1).position[0], 1.585, 1e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_takes_the_whole_gap_to_an_idle_one_and_slides),
        cmocka_unit_test(an_idle_body_is_not_pushed),
        cmocka_unit_test(both_bodies_must_be_solid),
        cmocka_unit_test(the_gap_is_shared_by_what_each_asks_for),
        cmocka_unit_test(bodies_touch_across_a_wrapping_edge),
        cmocka_unit_test(three_contacts_hold_a_body_in_three_dimensions),
        cmocka_unit_test(a_slide_round_a_body_stops_at_a_wall),
        cmocka_unit_test(the_body_behind_keeps_a_margin),
        cmocka_unit_test(the_body_behind_gives_way_without_gaining_speed),
        cmocka_unit_test(of_two_abreast_the_lower_id_is_in_front),
        cmocka_unit_test(overlapping_bodies_part_without_gaining_speed),
        cmocka_unit_test(parting_is_limited_by_the_deepest_overlap_and_by_speed),
        cmocka_unit_test(parting_stops_at_a_wall),
        cmocka_unit_test(bodies_on_one_point_part_in_opposite_directions),
        cmocka_unit_test(the_worst_overlap_is_that_of_any_state_and_of_solid_bodies_only),
        cmocka_unit_test(rest_spreads_by_one_companion_a_step),
        cmocka_unit_test(a_settled_body_keeps_no_margin),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
