/* Walkers on their way to points and exits. */
#include "routing/journey.h"

#include "routing/routes.h"
#include "scene/scene_testing.h"
#include "world/world.h"

#include <math.h>
#include <stdlib.h>

#define ROOM "dt: 0.05, world: {min: [0, 0], max: [20, 10], edges: bounce}, "

/* A 5 cm wall across the room, with a 0.5 m gate in the middle. */
#define GATE "box: {min: [10, 0], max: [10.05, 4.75]}, box: {min: [10, 5.25], max: [10.05, 10]}"
#define OUT "exits: {out: {box: {min: [19, -1], max: [21, 11]}}}, "

static const char *const bodies[] = {GHOST, GHOST ", solid: true, avoidance: orca", PEDESTRIAN};

TEST(a_walker_keeps_its_speed_down_a_corridor) {
    for (size_t k = 0; k < COUNT_OF(bodies); k++) {
        text_builder text = {0};
        append(
            &text,
            "{dt: 0.05, walkable: 'POLYGON ((-1 0, 42 0, 42 2, -1 2, -1 0))',"
            " exits: {end: {box: {min: [40, 0], max: [42, 2]}}}, groups: [{name: a, %s,"
            " agents: [{position: [0, 1], max_speed: 1.33}], behaviours: [navigate: {to: end}]}]}",
            bodies[k]);
        assert_between(time_to_empty(text.data, 40), 40 / 1.33, 40 / 1.33 + 1);
        free(text.data);
    }
}

TEST(a_walker_comes_to_rest_on_its_target) {
    for (size_t k = 0; k < COUNT_OF(bodies); k++) {
        text_builder text = {0};
        append(&text,
               "{" ROOM "obstacles: [" GATE "], groups: [{name: a, %s, agents: [position: [8, 1]],"
               " behaviours: [navigate: {target: [10.6, 1]}]}]}",
               bodies[k]);
        throng_world *world = start_journey(text.data);
        step_world(world, 400);
        agent_state walker = read_agent(world, 0);
        assert_near(distance_between(walker.position, (double[]){10.6, 1, 0}), 0, 0.005);
        assert_near(length_of(walker.velocity), 0, 1e-3);
        throng_world_destroy(world);
        free(text.data);
    }
}

TEST(a_walker_keeps_clear_of_corners_that_its_route_only_passes) {
    throng_world *world = start_journey(
        "{" ROOM
        "obstacles: [box: {min: [6, 0], max: [7, 5]}, sphere: {centre: [13, 7], radius: 2}],"
        " groups: [{name: a, " GHOST ", agents: [position: [1, 5.01]],"
        " behaviours: [navigate: {target: [19, 5.01]}]}]}");
    step_world(world, 20);
    for (int step = 20; step < 240; step++) {
        step_world(world, 1);
        assert_between(length_of(read_agent(world, 0).velocity), 1.25, 1.3001);
    }
    throng_world_destroy(world);
}

/* The goal crosses the line on which the two ways round are equally long, and on which the plane
 * is first halved. */
TEST(the_time_to_a_goal_behind_a_u_changes_smoothly) {
    double least = INFINITY;
    double most = 0;
    for (int shift = -10; shift <= 10; shift++) {
        text_builder text = {0};
        append(&text,
               "{" ROOM "obstacles: [polygon: 'POLYGON ((7 2, 11 2, 11 8, 7 8, 7 7.9, 10.9 7.9,"
               " 10.9 2.1, 7 2.1, 7 2))'], groups: [{name: a, " PEDESTRIAN ","
               " agents: [position: [9, 5]], behaviours: [navigate: {target: [%.4f, %.4f]}]}]}",
               15 + shift * 1e-4, 5 + shift * 1e-4);
        double time = walk_alone(text.data, 0.2, 30).time;
        least = fmin(least, time);
        most = fmax(most, time);
        free(text.data);
    }
    assert_between(most, 9, 1.02 * least);
    assert_between(least, 9, 13);
}

TEST(each_size_of_body_takes_the_shortest_way_that_it_fits) {
    throng_world *world = start_journey(
        "{" ROOM "obstacles: [box: {min: [10, 0], max: [10.05, 1.75]}, box: {min: [10, 2.25], max: "
        "[10.05, 9]}],"
        " groups: [{name: a, max_speed: 1.3, behaviours: [navigate: {target: [12, 2]}], agents: ["
        " {position: [8, 1], radius: 0.2}, {position: [8, 1], radius: 0.249},"
        " {position: [8, 1], radius: 0.251}, {position: [8, 1], radius: 0.49}]}]}");
    journey journeys[4];
    walk_to_targets(world, 0.1, 30, journeys);
    for (int i = 0; i < 4; i++) {
        assert_between(journeys[i].time, 0, i < 2 ? 5 : 16);
        assert_between(journeys[i].walked, i < 2 ? 4.2 : 15.5, i < 2 ? 4.6 : 17.5);
    }
    throng_world_destroy(world);
}

TEST(agents_go_to_their_own_targets) {
    throng_world *world = start_journey(
        "{" ROOM "obstacles: [" GATE "], groups: [{name: a, " GHOST ", behaviours: [navigate],"
        " agents: [{position: [1, 1], target: [19, 1]}, {position: [19, 9], target: [1, 9]},"
        " {position: [2, 2], target: [19, 1]}, {position: [3, 3], target: [1, 2]}]}]}");
    assert_int_equal(world->scene->groups[0].behaviours[0].routes->destination_count, 3);
    step_world(world, 600);
    const double targets[4][3] = {{19, 1}, {1, 9}, {19, 1}, {1, 2}};
    for (uint32_t i = 0; i < 4; i++) {
        assert_near(distance_between(read_agent(world, i).position, targets[i]), 0, 0.005);
    }
    throng_world_destroy(world);
}

static throng_status send_to(throng_world *world, double x, double y, throng_error *error) {
    throng_values values = THRONG_INIT(throng_values);
    values.targets = (const double[]){x, y, 0};
    return throng_world_write_agents(world, (const throng_id[]){0}, 1, &values, error);
}

TEST(a_host_may_give_any_target_that_can_be_reached) {
    throng_world *world = start_journey("{" ROOM "obstacles: [" GATE "], groups: [{name: a, " GHOST
                                        ", count: 0, behaviours: [navigate]}]}");
    throng_values values = THRONG_INIT(throng_values);
    values.positions = (const double[]){8, 1, 0};
    values.targets = (const double[]){12, 1, 0};
    assert_ok(throng_world_add_agents(world, 0, 1, &values, NULL, &error));
    step_world(world, 300);
    assert_near(distance_between(read_agent(world, 0).position, values.targets), 0, 0.005);

    for (int k = 0; k <= 10; k++) {
        assert_ok(send_to(world, 7 + 0.1 * k, 2, &error));
    }
    assert_in_range(world->scene->groups[0].behaviours[0].routes->destination_count, 1, 2);
    throng_error refusal;
    assert_int_equal(send_to(world, 10.02, 1, &refusal), THRONG_ERROR_INPUT);
    assert_contains(refusal.message, "could not reach its goal");
    step_world(world, 300);
    assert_near(distance_between(read_agent(world, 0).position, (double[]){8, 2, 0}), 0, 0.005);
    throng_world_destroy(world);
}

static size_t saved_size(throng_world *world) {
    size_t size = 0;
    assert_ok(throng_world_save(world, NULL, 0, &size, &error));
    return size;
}

#define COURIER                                                                                    \
    "{" ROOM "obstacles: [" GATE "], groups: [{name: a, " GHOST                                    \
    ", behaviours: [navigate], agents: [{position: [2, 2], target: [3, 2]}]}]}"

TEST(a_refused_target_leaves_no_trace_in_the_scene) {
    throng_world *world = start_journey(COURIER);
    size_t size = saved_size(world);
    assert_bad_input(send_to(world, 10.02, 1, &error), "could not reach its goal");
    assert_int_equal(saved_size(world), size);
    throng_world_destroy(world);
}

TEST(every_errand_ends_in_an_arrival) {
    throng_world_def def = {sizeof def, THRONG_BACKEND_CPU, .threads = 1, .events = true};
    throng_world *world = make_world_with(COURIER, &def);
    for (int errand = 0; errand < 20; errand++) {
        /* Naming the same target again is no new errand. */
        for (size_t again = 0; again < 2; again++) {
            assert_ok(send_to(world, errand % 2 == 0 ? 4 : 2, 2, &error));
            step_world(world, 80);
            const throng_event *events = NULL;
            size_t count = 0;
            assert_ok(throng_world_get_events(world, &events, &count, &error));
            assert_int_equal(count, 1 - again);
        }
    }
    throng_world_destroy(world);
}

static double time_down_corridor(const char *outline, const char *exit) {
    text_builder text = {0};
    append(&text,
           "{dt: 0.1, walkable: 'POLYGON ((%s))', exits: {out: {box: {%s}}}, groups: [{name: a,"
           " count: 180, spawn: {box: {min: [0, -20], max: [5, -2]}}, " PEDESTRIAN ","
           " behaviours: [navigate: {to: out}]}]}",
           outline, exit);
    double time = time_to_empty(text.data, 100);
    free(text.data);
    return time;
}

/* If all grazed the corner, the bend would take 1.6 times as long. */
TEST(a_crowd_uses_the_width_of_a_bend) {
    double straight =
        time_down_corridor("0 -20, 5 -20, 5 15, 0 15, 0 -20", "min: [0, 14], max: [5, 15]");
    double bent = time_down_corridor("0 -20, 5 -20, 5 0, 20 0, 20 5, 0 5, 0 -20",
                                     "min: [19, 0], max: [20, 5]");
    assert_between(bent, straight, 1.3 * straight);
}

TEST(routes_need_no_bounds_and_no_walls) {
    assert_near(
        walk_alone("{groups: [{name: a, " GHOST
                   ", agents: [position: [3, 4]], behaviours: [navigate: {target: [0, 0]}]}]}",
                   0.1, 10)
            .walked,
        5, 1e-3);
    assert_near(
        walk_alone("{obstacles: [box: {min: [-1, -4], max: [1, 4]}], groups: [{name: a, " GHOST
                   ", agents: [position: [-40, 0]], behaviours: [navigate: {target: [4, 0]}]}]}",
                   0.1, 60)
            .walked,
        hypot(39, 4) + 2 + 5 + 0.3, 0.2);
    assert_near(
        time_to_empty(
            "{exits: {out: {sphere: {centre: [0, 0], radius: 2}}}, groups: [{name: a, " GHOST
            ", agents: [position: [9, 12]], behaviours: [navigate: {to: out}]}]}",
            20),
        13 / 1.3, 0.25);
}

TEST(routes_cross_the_edges_of_a_wrapping_world) {
    journey made =
        walk_alone("{world: {min: [0, 0], max: [20, 10], edges: wrap}, obstacles: ["
                   "box: {min: [-1, 3], max: [1, 7]}], groups: [{name: a, " GHOST
                   ", agents: [position: [3, 5.1]], behaviours: [navigate: {target: [17, 5.1]}]}]}",
                   0.1, 20);
    assert_between(made.walked, 2 * hypot(2, 1.9) + 2, 2 * hypot(2, 1.9) + 2.6);
}

TEST(an_exit_may_be_thin_and_mostly_outside) {
    assert_between(
        time_to_empty("{" ROOM "exits: {out: {box: {min: [15, 9.5], max: [15.001, 30]}}}, "
                      "groups: [{name: a, " GHOST
                      ", agents: [position: [2, 1]], behaviours: [navigate: {to: out}]}]}",
                      20),
        11.9, 12.4);
}

TEST(people_are_scattered_only_where_they_can_get_out) {
    for (size_t k = 0; k < COUNT_OF(bodies); k++) {
        text_builder text = {0};
        append(&text,
               "{" ROOM OUT "obstacles: [" GATE
               ", box: {min: [5, 0], max: [5.05, 4.9]}, box: {min: [5, 5.1], max: [5.05, 10]}],"
               " groups: [{name: a, count: 200, %s, behaviours: [navigate: {to: out}]}]}",
               bodies[k]);
        population people = spawn(parse(text.data));
        uint32_t before_gate = 0;
        for (uint32_t i = 0; i < people.count; i++) {
            assert_between(people.agents[i].position[0], 5.05, 20);
            before_gate += people.agents[i].position[0] < 10;
        }
        assert_in_range(before_gate, 45, 85);
        population_destroy(&people);
        free(text.data);
    }
}

TEST(goals_that_cannot_be_reached_are_refused) {
#define SEALED                                                                                     \
    "world: {min: [0, 0], max: [20, 10], edges: bounce}\n"                                         \
    "obstacles: [box: {min: [10, 0], max: [10.05, 10]}]\n"                                         \
    "exits: {in: {box: {min: [18, 4], max: [19, 5]}}, off: {box: {min: [30, 4], max: [31, 5]}}, "  \
    "flat: {box: {min: [0, 0], max: [0.1, 9]}}}\n"                                                 \
    "groups:\n- name: a\n"
#define LISTED "  agents: [position: [2, 2]]\n  behaviours:\n  - navigate: "
#define SCATTERED                                                                                  \
    "  count: 5\n  spawn: {box: {min: [0, 0], max: [9, 9]}}\n  behaviours:\n  - navigate: "
    static const bad_input cases[] = {
        {SEALED LISTED "{target: [25, 5]}", "test.yaml:8: "},
        {SEALED LISTED "{target: [25, 5]}", "the target (25, 5) is outside"},
        {SEALED LISTED "{target: [10.02, 5]}", "or in an obstacle"},
        {SEALED LISTED "{target: [15, 5]}", "test.yaml:6: "},
        {SEALED LISTED "{target: [15, 5]}", "agent 0 cannot reach the goal on line 8"},
        {SEALED LISTED "{to: in}", "agent 0 cannot reach the goal on line 8"},
        {SEALED LISTED "{to: [in, off]}", "the exit \"off\" cannot be reached"},
        {SEALED LISTED "{to: flat}", "keep the centre of a body of radius 0.3 out"},
        {SEALED SCATTERED "{to: in}", "test.yaml:9: "},
        {SEALED SCATTERED "{target: [15, 5]}", "cannot be reached from anywhere in the spawn"},
        {SEALED SCATTERED "{}", "expected the key \"to\" or \"target\""},
        {SEALED LISTED "{to: in, target: [1, 1]}", "not both"},
        {SEALED LISTED "{target: a}", "expected a point"},
        {SEALED "  agents: [{position: [2, 2], target: [15, 5]}]\n  behaviours: [navigate]",
         "agent 0 cannot reach its target"},
        {SEALED "  agents: [{position: [2, 2], target: [2, 50]}]\n  behaviours: [navigate]",
         "agent 0 has the target (2, 50), which is outside"},
        {"{dims: 3, groups: [{name: a, agents: [], behaviours: [navigate: {target: [0, 0, 0]}]}]}",
         "navigate works in 2D only"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(cases[i].text, cases[i].message);
    }
}

TEST(an_exit_may_cover_a_whole_room) {
    static const char *const exits[] = {"{box: {min: [0, 0], max: [10, 10]}}",
                                        "{box: {min: [0.1, 0.1], max: [9.9, 9.9]}}",
                                        "{sphere: {centre: [5, 5], radius: 99}}"};
    for (size_t i = 0; i < COUNT_OF(exits); i++) {
        char scene[512];
        (void)snprintf(scene, sizeof scene,
                       "{world: {min: [0, 0], max: [20, 10], edges: bounce}, exits: {all: %s}, "
                       "obstacles: [box: {min: [10, 0], max: [10.05, 10]}], groups: ["
                       "{name: a, count: 9, solid: true, behaviours: [navigate: {to: all}]},"
                       "{name: b, agents: [position: [2, 2]], behaviours: [navigate: {to: all}]}]}",
                       exits[i]);
        assert_near(time_to_empty(scene, 1), 0.02, 1e-9);
    }
}

TEST(groups_with_the_same_needs_share_their_routes) {
    throng_scene *scene = parse(
        "{" ROOM OUT "obstacles: [" GATE "], groups: ["
        "{name: a, count: 1, radius: 0.2, behaviours: [navigate: {to: out}]},"
        "{name: b, count: 1, radius: 0.2, max_speed: 1, behaviours: [navigate: {to: [out]}]}]}");
    assert_ptr_equal(scene->groups[0].behaviours[0].routes->fields[0],
                     scene->groups[1].behaviours[0].routes->fields[0]);
    throng_scene_destroy(scene);
}

/* The exits are well beyond the doors, so the jam is not at an exit. */
static throng_world *start_choosing(const char *goal) {
    text_builder text = {0};
    append(&text,
           "{dt: 0.1, world: {min: [0, 0], max: [20, 20], edges: bounce}, obstacles: ["
           "box: {min: [0, 10], max: [11, 10.2]}, box: {min: [12, 10], max: [17, 10.2]}, box: "
           "{min: [18, 10], max: [20, 10.2]}, "
           "box: {min: [14, 10], max: [14.2, 20]}], exits: {near: {box: {min: [0, 19], max: [14, "
           "20]}}, far: {box: {min: [14.2, 19], max: [20, 20]}}},"
           " groups: [{name: a, count: 200, spawn: {box: {min: [1, 1], max: [10, 9]}}, " PEDESTRIAN
           ","
           " behaviours: [navigate: {%s}]}]}",
           goal);
    throng_world *world = start_journey(text.data);
    free(text.data);
    return world;
}

TEST(a_jam_sends_some_to_the_farther_exit) {
    throng_world *alone = start_choosing("to: near");
    double time_alone = run_to_end(alone, 300).end_time;
    throng_world *both = start_choosing("to: [far, near]");
    throng_outcome outcome = run_to_end(both, 300);
    assert_int_equal(outcome.exited, 200);
    assert_between(outcome.end_time, 0, 0.8 * time_alone);
    assert_in_range(left_by(both, 1), 40, 99);
    throng_world_destroy(alone);
    throng_world_destroy(both);
}

TEST(without_congestion_the_nearest_exit_is_taken) {
    throng_world *world = start_choosing("to: [far, near], congestion: 0");
    assert_int_equal(run_to_end(world, 300).exited, 200);
    assert_in_range(left_by(world, 1), 0, 5);
    throng_world_destroy(world);
}

TEST(nobody_dithers_between_exits) {
    throng_world *world = start_choosing("to: [far, near]");
    uint32_t memory = world->scene->groups[0].behaviours[0].memory;
    double chosen[200] = {0};
    uint32_t choices[200] = {0};
    for (int look = 0; look < 150; look++) {
        step_world(world, 4);
        population now = read_agents(world);
        for (uint32_t i = 0; i < now.count; i++) {
            uint32_t id = now.agents[i].id;
            choices[id] += chosen[id] != memories_at(&now, i)[memory].value[1];
            chosen[id] = memories_at(&now, i)[memory].value[1];
            assert_in_range(choices[id], 1, 4);
        }
        population_destroy(&now);
    }
    assert_same_journey_on_opencl(world);
    throng_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_keeps_its_speed_down_a_corridor),
        cmocka_unit_test(a_walker_comes_to_rest_on_its_target),
        cmocka_unit_test(a_walker_keeps_clear_of_corners_that_its_route_only_passes),
        cmocka_unit_test(the_time_to_a_goal_behind_a_u_changes_smoothly),
        cmocka_unit_test(each_size_of_body_takes_the_shortest_way_that_it_fits),
        cmocka_unit_test(agents_go_to_their_own_targets),
        cmocka_unit_test(a_host_may_give_any_target_that_can_be_reached),
        cmocka_unit_test(a_refused_target_leaves_no_trace_in_the_scene),
        cmocka_unit_test(every_errand_ends_in_an_arrival),
        cmocka_unit_test(a_crowd_uses_the_width_of_a_bend),
        cmocka_unit_test(routes_need_no_bounds_and_no_walls),
        cmocka_unit_test(routes_cross_the_edges_of_a_wrapping_world),
        cmocka_unit_test(an_exit_may_be_thin_and_mostly_outside),
        cmocka_unit_test(people_are_scattered_only_where_they_can_get_out),
        cmocka_unit_test(goals_that_cannot_be_reached_are_refused),
        cmocka_unit_test(an_exit_may_cover_a_whole_room),
        cmocka_unit_test(groups_with_the_same_needs_share_their_routes),
        cmocka_unit_test(a_jam_sends_some_to_the_farther_exit),
        cmocka_unit_test(without_congestion_the_nearest_exit_is_taken),
        cmocka_unit_test(nobody_dithers_between_exits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
