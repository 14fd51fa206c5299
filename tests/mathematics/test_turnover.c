/* Turnover on every back end, in cases that are worked out by hand. */
#include "mathematics/expect.h"
#include "support/outcomes.h"

/* It stands at x = 0 for two steps, and is then at 1, 2, 3 and 4. */
static const char runner[] =
    "dt: 0.5\n"
    "exits: {other: {box: {min: [1.4, -1], max: [1.6, 1]}}, thin: [[3.4, -1], [3.5, 0], [3.4, "
    "1]]}\n"
    "lines: {with: {from: [1.5, -1], to: [1.5, 1]}, against: {from: [3.2, 1], to: [3.2, -1]},\n"
    "        beside: {from: [2.5, 0.1], to: [2.5, 1]}}\n"
    "areas: {hall: {box: {min: [0.5, -1], max: [2.5, 1]}, start: 0.5}}\n"
    "groups: [{name: a, agents: [position: [0, 0]], max_accel: 100, start_delay: 1, exits: thin,\n"
    "          behaviours: [move: {velocity: [2, 0]}]}]\n";

TEST(a_runner_waits_is_counted_and_leaves_by_its_own_exit) {
    for (size_t i = 0; i < test_backend_count; i++) {
        throng_world *world = start_world(runner, test_backends[i]);
        step_world(world, 6);
        assert_int_equal(outcome_of(world).state, THRONG_RUN_EMPTIED);
        assert_int_equal(outcome_of(world).end_step, 6);
        assert_int_equal(tally_of(world, THRONG_PLACE_EXIT, 0).agents, 0);
        assert_near(tally_of(world, THRONG_PLACE_EXIT, 1).last_time, 3, 0);

        assert_int_equal(tally_of(world, THRONG_PLACE_LINE, 0).forward, 1);
        assert_near(tally_of(world, THRONG_PLACE_LINE, 0).first_time, 2, 0);
        assert_int_equal(tally_of(world, THRONG_PLACE_LINE, 1).backward, 1);
        assert_int_equal(tally_of(world, THRONG_PLACE_LINE, 2).agents, 0);

        throng_tally hall = tally_of(world, THRONG_PLACE_AREA, 0);
        assert_near(hall.measured_time, 2.5, 0);
        assert_near(hall.mean_density, 2.0 / 5 / 4, 1e-12);
        assert_near(hall.mean_speed, 2, 1e-5);
    }
}

TEST(a_move_that_wraps_crosses_what_lies_on_either_side_and_nothing_between) {
    for (size_t i = 0; i < test_backend_count; i++) {
        throng_world *world = start_world(
            "dt: 1\nworld: {min: [0, 0], max: [10, 10], edges: wrap}\n"
            "lines: {a: {from: [9.5, 0], to: [9.5, 9]}, b: {from: [0.5, 0], to: [0.5, 9]},\n"
            "        c: {from: [5, 0], to: [5, 9]}}\n"
            "groups: [{name: a, agents: [{position: [9, 5], velocity: [2, 0]}]}]\n",
            test_backends[i]);
        step_world(world, 1);
        assert_int_equal(tally_of(world, THRONG_PLACE_LINE, 0).forward, 1);
        assert_int_equal(tally_of(world, THRONG_PLACE_LINE, 1).forward, 1);
        assert_int_equal(tally_of(world, THRONG_PLACE_LINE, 2).agents, 0);
    }
}

/* Agents fall due after steps 3, 5 and 7, but the slow body covers the source until step 6. */
static const char blocked_source[] =
    "dt: 0.5\n"
    "sources: {s: {group: a, box: {min: [0.2, 0.2], max: [0.4, 0.4]}, rate: 1, start: 1, total: "
    "3,\n"
    "              velocity: [0, 9]}}\n"
    "groups: [{name: a, radius: 0.25, max_speed: 3},\n"
    "         {name: slow, radius: 5, agents: [{position: [0.3, 0.3], velocity: [2, 0]}]}]\n";

TEST(a_source_waits_for_room_and_then_catches_up) {
    const uint32_t entered[] = {0, 0, 0, 0, 0, 1, 2, 3, 3};
    for (size_t i = 0; i < test_backend_count; i++) {
        throng_world *world = start_world(blocked_source, test_backends[i]);
        for (size_t step = 0; step < COUNT_OF(entered); step++) {
            step_world(world, 1);
            assert_int_equal(outcome_of(world).entered, entered[step]);
        }
        agent_state last = read_agent(world, 3);
        expect_vector("velocity", last.velocity, xy(0, 3), 1e-6, test_backends[i], blocked_source);
        assert_near(last.position[1], 0.3 + 1.5, 0.11);
    }
}

/* Its first distance to go is its only progress, and a door holds the clock until step 4. */
TEST(a_run_stalls_when_its_patience_runs_out) {
    for (size_t i = 0; i < test_backend_count; i++) {
        throng_world *world = start_world(
            "dt: 0.5\nstall_time: 3\nexits: {out: {sphere: {centre: [9, 0], radius: 1}}}\n"
            "doors: {a: {from: [3, 3], to: [4, 3], schedule: [{at: 2, open: false}]}}\n"
            "groups: [{name: a, agents: [position: [0, 0]], exits: out}]\n",
            test_backends[i]);
        step_world(world, 12);
        assert_int_equal(outcome_of(world).state, THRONG_RUN_STALLED);
        assert_int_equal(outcome_of(world).end_step, 4 + 6);
        assert_int_equal(outcome_of(world).stalled, 1);
    }
}

TEST(the_reference_tells_of_entries_arrivals_and_departures) {
    throng_world_def def = THRONG_INIT(throng_world_def);
    def.backend = THRONG_BACKEND_REFERENCE;
    def.events = true;
    throng_world *world = make_world_with(
        "dt: 0.5\nexits: {out: {box: {min: [5, -1], max: [6, 1]}}}\n"
        "sources: {s: {group: a, sphere: {centre: [0.5, 0], radius: 0.26}, rate: 1, total: 1}}\n"
        "groups: [{name: a, radius: 0.25, max_speed: 2, max_accel: 100, exits: out,\n"
        "          behaviours: [move: {velocity: [2, 0]}, seek: {target: [3.5, 0], weight: 0}]}]\n",
        &def);
    step_world(world, 8);
    const throng_event *events = NULL;
    size_t count = 0;
    assert_ok(throng_world_get_events(world, &events, &count, &error));
    assert_int_equal(count, 3);
    assert_true(events[0].kind == THRONG_EVENT_ENTERED && events[0].step == 1);
    assert_true(events[1].kind == THRONG_EVENT_ARRIVED && events[1].step == 4);
    assert_true(events[2].kind == THRONG_EVENT_EXITED && events[2].step == 6);
    assert_near(events[2].position[0], events[0].position[0] + 5, 1e-9);
    throng_world_destroy(world);
}

static double time_to_empty(throng_backend kind) {
    throng_world *world = start_world(
        "dt: 0.05\nwalkable: [[0, 0], [6, 0], [6, 2], [9, 2], [9, 3.5], [6, 3.5], [6, 6], [0, 6]]\n"
        "exits: {out: {box: {min: [8, 2], max: [9, 3.5]}}}\n"
        "sources: {s: {group: a, box: {min: [0, 0], max: [1, 6]}, rate: 10, total: 15}}\n"
        "groups: [{name: a, count: 25, spawn: {box: {min: [0, 0], max: [6, 6]}},\n"
        "          preset: pedestrian, behaviours: [navigate: {to: out}]}]\n",
        kind);
    while (outcome_of(world).state == THRONG_RUN_GOING) {
        step_world(world, (uint32_t)outcome_of(world).safe_steps);
    }
    assert_int_equal(outcome_of(world).state, THRONG_RUN_EMPTIED);
    assert_int_equal(outcome_of(world).exited, 40);
    return outcome_of(world).end_time;
}

TEST(the_reference_empties_a_room_in_much_the_same_time_as_the_kernels) {
    assert_near(time_to_empty(THRONG_BACKEND_REFERENCE) / time_to_empty(THRONG_BACKEND_CPU), 1,
                0.15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runner_waits_is_counted_and_leaves_by_its_own_exit),
        cmocka_unit_test(a_move_that_wraps_crosses_what_lies_on_either_side_and_nothing_between),
        cmocka_unit_test(a_source_waits_for_room_and_then_catches_up),
        cmocka_unit_test(a_run_stalls_when_its_patience_runs_out),
        cmocka_unit_test(the_reference_tells_of_entries_arrivals_and_departures),
        cmocka_unit_test(the_reference_empties_a_room_in_much_the_same_time_as_the_kernels),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
