/* When a run has emptied or stalled, and when it has not. */
#include "support/outcomes.h"

#include <stdlib.h>

#define CPU THRONG_BACKEND_CPU

#define HALL                                                                                       \
    "dt: 0.1\nstall_time: 5\nworld: {min: [0, 0], max: [20, 6], edges: bounce}\n"                  \
    "exits: {out: {box: {min: [19, 0], max: [20, 6]}}}\n"
#define WALL "obstacles: [box: {min: [8, 0], max: [9, 6]}]\n"
#define WALKERS "radius: 0.2, max_speed: 1.3, solid: true, spawn: {box: {min: [0, 0], max: [4, 6]}}"
#define SEEKERS WALKERS ", exits: out, behaviours: [seek: {target: [20, 3]}, wander_jitter]"

static throng_outcome ending_of(const char *scene, double most_time) {
    throng_world *world = make_world(scene, CPU);
    throng_outcome outcome = run_to_the_end(world, most_time);
    throng_world_destroy(world);
    return outcome;
}

TEST(a_crowd_that_jostles_at_a_wall_has_stalled) {
    throng_world *world = make_world(
        HALL WALL "groups: [{name: idle, agents: [position: [15, 3]]},\n"
                  "  {name: stuck, count: 30, " SEEKERS "},\n"
                  "  {name: free, agents: [{position: [12, 3], velocity: [2, 0]}], exits: out}]",
        CPU);
    throng_outcome outcome = run_to_the_end(world, 100);
    assert_int_equal(outcome.state, THRONG_RUN_STALLED);
    assert_int_equal(outcome.exited, 1);
    assert_int_equal(outcome.stalled, 30);
    throng_id ids[30];
    assert_int_equal(throng_world_read_stalled(world, ids, 29, NULL), THRONG_ERROR_INPUT);
    assert_ok(throng_world_read_stalled(world, ids, 30, &error));
    for (uint32_t k = 0; k < 30; k++) {
        assert_int_equal(ids[k], k + 1);
    }
    throng_world_destroy(world);
}

TEST(a_run_ends_on_the_same_step_however_late_the_host_looks) {
    static const char scene[] = HALL "groups: [{name: a, count: 30, " SEEKERS "}]";
    throng_outcome prompt = ending_of(scene, 100);
    assert_int_equal(prompt.state, THRONG_RUN_EMPTIED);
    for (size_t k = 0; k < kernel_backend_count; k++) {
        throng_world *world = make_world(scene, test_backends[k]);
        step_world(world, (uint32_t)prompt.end_step + 77);
        assert_int_equal(outcome_of(world).state, THRONG_RUN_EMPTIED);
        assert_int_equal(outcome_of(world).end_step, prompt.end_step);
        assert_near(tally_of(world, THRONG_PLACE_EXIT, 0).last_time, prompt.end_time, 0);
        throng_world_destroy(world);
    }
}

TEST(a_host_need_not_look_while_everyone_is_far_from_an_exit) {
    throng_world *world = make_world(HALL "groups: [{name: a, count: 3, " SEEKERS "}]", CPU);
    step_world(world, 1);
    assert_between((double)outcome_of(world).safe_steps, 40, 50);
    throng_world_destroy(world);
}

TEST(a_host_that_removes_or_moves_the_laggards_must_look_again) {
    for (int removes = 0; removes < 2; removes++) {
        throng_world *world = make_world(HALL "groups: [{name: a, count: 1, " SEEKERS "}]", CPU);
        step_world(world, 1);
        throng_values at_the_exit = {sizeof at_the_exit, .positions = (double[]){19.5, 3, 0}};
        assert_ok(removes ? throng_world_remove_agents(world, &(throng_id){0}, 1, &error)
                          : throng_world_write_agents(world, NULL, 1, &at_the_exit, &error));
        assert_int_equal(run_to_the_end(world, 1).end_step, 2);
        throng_world_destroy(world);
    }
}

TEST(a_navigate_in_a_fall_back_arrives_only_by_its_route) {
    for (size_t k = 0; k < test_backend_count; k++) {
        throng_world *world = make_eventful_world(
            "{dt: 0.1, groups: [{name: a, agents: [position: [0, 0]], behaviours: [flee: {target: "
            "[-1, 0], decelerate_on_stop: false}, otherwise: [navigate: {target: [12, 0]}]]}]}",
            test_backends[k]);
        step_world(world, 100);
        event_list events = events_of(world);
        assert_int_equal(events.count, 1);
        assert_near(events.at[0].position[0], 12, 0.6);
        throng_world_destroy(world);
    }
}

TEST(waiting_is_no_stall) {
    throng_outcome delayed =
        ending_of(HALL "groups: [{name: a, count: 3, start_delay: 30, " SEEKERS "}]", 100);
    assert_int_equal(delayed.state, THRONG_RUN_EMPTIED);
    assert_between(delayed.end_time, 41, 50);

    throng_outcome rare = ending_of(HALL WALL "sources: {s: {group: a, rate: 0.02, total: 2}}\n"
                                              "groups: [{name: a, " SEEKERS "}]",
                                    200);
    assert_int_equal(rare.state, THRONG_RUN_STALLED);
    assert_int_equal(rare.stalled, 2);
}

TEST(nor_is_a_very_slow_walk) {
    throng_outcome outcome =
        ending_of(HALL "groups: [{name: a, max_speed: 0.01, exits: out,\n"
                       "  agents: [{position: [18.5, 3], velocity: [0.01, 0]}]}]",
                  100);
    assert_int_equal(outcome.state, THRONG_RUN_EMPTIED);
}

TEST(a_blocked_source_does_not_keep_a_run_alive) {
    throng_outcome filled =
        ending_of(HALL "obstacles: [box: {min: [2, 0], max: [3, 6]}]\n"
                       "sources: {s: {group: a, box: {min: [0, 0], max: [2, 6]}, rate: 20}}\n"
                       "groups: [{name: a, " SEEKERS "}]",
                  1000);
    assert_int_equal(filled.state, THRONG_RUN_STALLED);
    assert_int_equal(filled.stalled, filled.entered);

    throng_outcome plugged =
        ending_of(HALL "sources: {s: {group: a, box: {min: [1, 1], max: [1, 1]}, rate: 1}}\n"
                       "groups: [{name: a, exits: out}, {name: plug, agents: [position: [1, 1]]}]",
                  10);
    assert_int_equal(plugged.state, THRONG_RUN_STALLED);
    assert_int_equal(plugged.stalled, 0);
    assert_near(plugged.end_time, 5, 1e-9);
}

#define ROOMS(door)                                                                                \
    HALL "obstacles: [box: {min: [8, 0], max: [9, 2]}, box: {min: [8, 4], max: [9, 6]}]\n"         \
         "doors: {d: {from: [8.5, 2], to: [8.5, 4], " door "}}\n"
#define PEOPLE "preset: pedestrian, spawn: {box: {min: [0, 0], max: [8, 6]}}"

TEST(people_behind_a_door_that_closes_for_good_stall_and_are_named) {
    for (size_t k = 0; k < kernel_backend_count; k++) {
        throng_world *world = make_world(
            ROOMS("schedule: [{at: 4, open: false}]") "groups: [{name: a, count: 40, " PEOPLE
                                                      ", behaviours: [navigate: {to: out}]}]",
            test_backends[k]);
        throng_outcome outcome = run_to_the_end(world, 30);
        assert_int_equal(outcome.state, THRONG_RUN_STALLED);
        assert_between((double)outcome.exited, 3, 20);
        assert_near(outcome.end_time, tally_of(world, THRONG_PLACE_EXIT, 0).last_time + 5, 1e-9);
        throng_id ids[40];
        assert_ok(throng_world_read_stalled(world, ids, 40, &error));
        population all = read_agents(world);
        assert_int_equal(all.count, outcome.stalled);
        for (uint32_t i = 0; i < all.count; i++) {
            assert_int_equal(all.agents[i].id, ids[i]);
            assert_between(all.agents[i].position[0], 0, 8.5);
        }
        population_destroy(&all);
        throng_world_destroy(world);
    }
}

TEST(a_door_that_is_still_to_open_holds_off_a_stall_and_a_source_in_it) {
    throng_world *world = make_world(
        ROOMS(
            "open: false, schedule: [{at: 40, open: true}]") "sources: {s: {group: a, rate: 1, "
                                                             "total: 1, box: {min: [8.5, 3], max: "
                                                             "[8.6, 3]}}}\n"
                                                             "groups: [{name: a, count: 5, " PEOPLE
                                                             ", behaviours: [navigate: {to: "
                                                             "out}]}]",
        CPU);
    assert_int_equal(run_to_the_end(world, 80).state, THRONG_RUN_EMPTIED);
    assert_between(tally_of(world, THRONG_PLACE_SOURCE, 0).first_time, 40, 50);
    throng_world_destroy(world);
}

TEST(a_long_way_round_a_closed_door_is_no_stall) {
    throng_outcome outcome =
        ending_of("dt: 0.1\nstall_time: 5\nworld: {min: [0, 0], max: [10, 40], edges: bounce}\n"
                  "exits: {out: {box: {min: [9, 0], max: [10, 2]}}}\n"
                  "obstacles: [box: {min: [5, 2], max: [6, 38]}]\n"
                  "doors: {d: {from: [5.5, 0], to: [5.5, 2], schedule: [{at: 2, open: false}]}}\n"
                  "groups: [{name: a, agents: [position: [1, 1]], max_speed: 1.3,\n"
                  "  behaviours: [navigate: {to: out}]}]",
                  100);
    assert_int_equal(outcome.state, THRONG_RUN_EMPTIED);
    assert_between(outcome.end_time, 55, 70);
}

static void assert_all_gather(const char *bodies) {
    enum {
        COUNT = 120
    };
    text_builder scene = {0};
    append(&scene,
           "dt: 0.1\nstall_time: 5\nworld: {min: [0, 0], max: [30, 12], edges: bounce}\ngroups:\n"
           "- &one {name: a, count: %d, radius: 0.2, max_speed: 1.3, %s,\n"
           "   spawn: {box: {min: [0, 0], max: [10, 12]}}, behaviours: [navigate: {target: [22, "
           "6]}]}\n"
           "- {<<: *one, name: b}",
           COUNT / 2, bodies);
    throng_world *world = make_eventful_world(scene.data, CPU);
    step_world(world, 600);
    event_list events = events_of(world);
    assert_int_equal(events.count, COUNT);
    bool arrived[COUNT] = {false};
    for (size_t k = 0; k < events.count; k++) {
        assert_false(arrived[events.at[k].agent]);
        arrived[events.at[k].agent] = true;
        assert_between(distance_between(events.at[k].position, (const double[3]){22, 6}), 0, 8);
    }
    assert_int_equal(outcome_of(world).state, THRONG_RUN_GOING);
    throng_world_destroy(world);
    free(scene.data);
}

TEST(all_who_rest_round_a_shared_target_have_arrived) {
    assert_all_gather("solid: false");
    assert_all_gather("solid: true");
    assert_all_gather("avoidance: orca");
    assert_all_gather("preset: pedestrian");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_that_jostles_at_a_wall_has_stalled),
        cmocka_unit_test(a_run_ends_on_the_same_step_however_late_the_host_looks),
        cmocka_unit_test(a_host_need_not_look_while_everyone_is_far_from_an_exit),
        cmocka_unit_test(a_host_that_removes_or_moves_the_laggards_must_look_again),
        cmocka_unit_test(a_navigate_in_a_fall_back_arrives_only_by_its_route),
        cmocka_unit_test(waiting_is_no_stall),
        cmocka_unit_test(nor_is_a_very_slow_walk),
        cmocka_unit_test(a_blocked_source_does_not_keep_a_run_alive),
        cmocka_unit_test(people_behind_a_door_that_closes_for_good_stall_and_are_named),
        cmocka_unit_test(a_door_that_is_still_to_open_holds_off_a_stall_and_a_source_in_it),
        cmocka_unit_test(a_long_way_round_a_closed_door_is_no_stall),
        cmocka_unit_test(all_who_rest_round_a_shared_target_have_arrived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
