/* Doors that open and close. */
#include "routing/journey.h"

#include "routing/routes.h"
#include "scene/scene_testing.h"
#include "world/world.h"

#include <stdlib.h>

/* A wall at x = 10, with one opening from y = 2 to 3 and another from 8 to 9. */
#define HALLS                                                                                      \
    "dt: 0.05, stall_time: 15, world: {min: [0, 0], max: [20, 10], edges: bounce},"                \
    " obstacles: [box: {min: [10, 0], max: [10.2, 2]}, box: {min: [10, 3], max: [10.2, 8]},"       \
    " box: {min: [10, 9], max: [10.2, 10]}], exits: {out: {box: {min: [18, 1], max: [19, 4]}}},"   \
    " lines: {low: {from: [10.1, 2], to: [10.1, 3]}, high: {from: [10.1, 8], to: [10.1, 9]}}, "
#define LOW "low: {from: [10.1, 2], to: [10.1, 3]"
#define HIGH "high: {from: [10.1, 8], to: [10.1, 9]"
#define FOR_TEN_SECONDS ", schedule: [{at: 10, open: false}, {at: 20, open: true}]}"

static throng_world *start_halls(const char *doors, const char *bodies) {
    text_builder text = {0};
    append(&text,
           "{" HALLS "doors: {%s}, groups: [{name: a, count: 60, %s,"
           " spawn: {box: {min: [0, 0], max: [9, 5]}}, behaviours: [navigate: {to: out}]}]}",
           doors, bodies);
    throng_world *world = start_journey(text.data);
    free(text.data);
    return world;
}

static uint64_t crossings(throng_world *world, uint32_t line) {
    throng_tally tally = THRONG_INIT(throng_tally);
    assert_ok(throng_world_get_tally(world, THRONG_PLACE_LINE, line, &tally, &error));
    return tally.forward + tally.backward;
}

static bool is_open(const throng_world *world, const char *name) {
    bool open = false;
    assert_ok(throng_world_get_door(world, name, &open, &error));
    return open;
}

TEST(routes_go_round_a_door_while_it_is_closed) {
    const char *const bodies[] = {PEDESTRIAN, GHOST ", solid: true, avoidance: orca"};
    for (size_t k = 0; k < COUNT_OF(bodies); k++) {
        throng_world *world = start_halls(LOW FOR_TEN_SECONDS, bodies[k]);
        step_world(world, 199);
        assert_true(is_open(world, "low"));
        step_world(world, 1);
        assert_false(is_open(world, "low"));
        uint64_t before = crossings(world, 0);
        assert_in_range(before, 8, 40);
        assert_int_equal(crossings(world, 1), 0);
        step_world(world, 200);
        assert_true(is_open(world, "low"));
        assert_int_equal(crossings(world, 0), before);
        assert_in_range(crossings(world, 1), 4, 40);
        step_world(world, 100);
        assert_same_journey_on_opencl(world);
        assert_int_equal(run_to_end(world, 100).exited, 60);
        throng_world_destroy(world);
    }
}

TEST(a_walker_turns_back_when_a_nearer_door_opens) {
    throng_world *world = start_journey(
        "{" HALLS "doors: {" LOW
        ", open: false, schedule: [{at: 1.5, open: true}]}}, groups: [{name: a, " PEDESTRIAN
        ", agents: [position: [8, 2]], behaviours: [navigate: {to: out}]}]}");
    step_world(world, 30);
    assert_between(read_agent(world, 0).position[1], 3, 4);
    assert_int_equal(run_to_end(world, 15).exited, 1);
    assert_int_equal(crossings(world, 0), 1);
    throng_world_destroy(world);
}

TEST(people_wait_at_the_only_door) {
    throng_world *world = start_halls(LOW FOR_TEN_SECONDS ", " HIGH ", open: false}", PEDESTRIAN);
    step_world(world, 200);
    uint64_t before = crossings(world, 0);
    step_world(world, 200);
    assert_int_equal(crossings(world, 0), before);
    throng_outcome outcome = run_to_end(world, 100);
    assert_int_equal(outcome.state, THRONG_RUN_EMPTIED);
    assert_int_equal(outcome.exited, 60);
    throng_world_destroy(world);
}

TEST(a_door_that_closes_for_good_stalls_those_behind_it) {
    throng_world *world =
        start_halls(LOW ", schedule: [{at: 10, open: false}]}, " HIGH ", open: false}", PEDESTRIAN);
    throng_outcome outcome = run_to_end(world, 60);
    assert_int_equal(outcome.state, THRONG_RUN_STALLED);
    assert_in_range(outcome.stalled, 20, 52);
    assert_int_equal(outcome.stalled + outcome.exited, 60);
    throng_world_destroy(world);
}

TEST(routes_follow_a_door_that_the_host_closes) {
    throng_world *world = start_halls(LOW "}", PEDESTRIAN);
    const route_field *open_field = world->scene->groups[0].behaviours[0].routes->fields[0];
    assert_ok(throng_world_set_door(world, "low", false, &error));
    assert_false(is_open(world, "low"));
    assert_ptr_equal(world->scene->groups[0].behaviours[0].routes->fields[0], open_field);
    assert_int_equal(run_to_end(world, 100).exited, 60);
    assert_int_equal(crossings(world, 0), 0);
    throng_world_destroy(world);
}

TEST(a_closed_door_is_a_wall_to_those_who_do_not_navigate) {
    throng_world *world = start_journey(
        "{dt: 0.25, doors: {a: {from: [5, -1], to: [5, 1], open: false, schedule: [{at: 5, open:"
        " true}]}}, groups: [{name: a, radius: 0.1, max_speed: 8, agents: [position: [0, 0]],"
        " behaviours: [move: {velocity: [8, 0]}]}]}");
    step_world(world, 20);
    assert_near(read_agent(world, 0).position[0], 4.9, 1e-3);
    step_world(world, 1);
    assert_near(read_agent(world, 0).position[0], 6.9, 1e-3);
    throng_world_destroy(world);
}

TEST(a_route_goes_round_a_door_that_stands_free) {
    journey made = walk_alone(
        "{doors: {a: {from: [3, -4], to: [3, 4], open: false}}, groups: [{name: a, " GHOST ","
        " agents: [position: [0, 0]], behaviours: [navigate: {target: [6, 0]}]}]}",
        0.1, 20);
    assert_between(made.walked, 10, 10.6);
}

TEST(doors_are_among_the_shapes) {
    throng_scene *scene = make_scene("{doors: {" LOW "}, " HIGH "}}, groups: []}");
    throng_shape shape = THRONG_INIT(throng_shape);
    assert_true(throng_scene_get_shape(scene, 1, &shape));
    assert_true(shape.role == THRONG_ROLE_DOOR && shape.form == THRONG_FORM_POLYLINE);
    assert_true(shape.point_count == 2 && shape.points[4] == 9);
    assert_string_equal(throng_scene_place_name(scene, THRONG_PLACE_DOOR, (uint32_t)shape.place),
                        "high");
    throng_scene_destroy(scene);
}

TEST(bad_doors_are_refused) {
    static const bad_input cases[] = {
        {"{doors: {a: {from: [0, 0]}}, groups: []}", "\"to\""},
        {"{doors: {a: {from: [0, 0], to: [0, 0]}}, groups: []}", "at least 0.0001 from"},
        {"{doors: {" LOW ", schedule: 5}}, groups: []}", "a list such as"},
        {"{doors: {" LOW ", schedule: [{at: 5}]}}, groups: []}", "\"open\""},
        {"{doors: {" LOW ", schedule: [{at: 5, open: false}, {at: 5, open: true}]}}, groups: []}",
         "a time after the one before"},
        {"{dims: 3, doors: {a: {from: [0, 0, 0], to: [1, 0, 0]}}, groups: []}", "2D only"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(cases[i].text, cases[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_go_round_a_door_while_it_is_closed),
        cmocka_unit_test(a_walker_turns_back_when_a_nearer_door_opens),
        cmocka_unit_test(people_wait_at_the_only_door),
        cmocka_unit_test(a_door_that_closes_for_good_stalls_those_behind_it),
        cmocka_unit_test(routes_follow_a_door_that_the_host_closes),
        cmocka_unit_test(a_closed_door_is_a_wall_to_those_who_do_not_navigate),
        cmocka_unit_test(a_route_goes_round_a_door_that_stands_free),
        cmocka_unit_test(doors_are_among_the_shapes),
        cmocka_unit_test(bad_doors_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
