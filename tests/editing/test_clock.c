/* A change of dt in a running world leaves every time in seconds as it was. */
#include "editing/fair.h"
#include "support/outcomes.h"

#include <math.h>
#include <stdlib.h>

#define TIMED_SITE(dt)                                                                             \
    "dt: " dt "\nworld: {min: [0, 0], max: [40, 40], edges: bounce}\n"                             \
    "doors: {gate: {from: [1, 30], to: [3, 30], schedule: [{at: 1, open: false}, {at: 9, open: "   \
    "true}]}}\n"                                                                                   \
    "sources: {s: {group: guests, box: {min: [9, 20], max: [39, 39]}, rate: 2, start: 1, end: "    \
    "11}}\n"                                                                                       \
    "lines: {early: {from: [3, 0], to: [3, 4]}, late: {from: [2, 8], to: [2, 12]}}\n"              \
    "areas: {lane: {box: {min: [0, 0], max: [8, 4]}, start: 2, end: 12}}\n"                        \
    "groups:\n- {name: runner, agents: [{position: [1, 2], velocity: [1, 0]}]}\n"                  \
    "- {name: sleeper, start_delay: 8, agents: [position: [1, 10]],\n"                             \
    "   behaviours: [move: {velocity: [1, 0]}]}\n- {name: guests}"

static void run_until(throng_world *world, double time, double dt) {
    step_world(world, (uint32_t)lround((time - info_of(world).time) / dt));
    assert_near(info_of(world).time, time, 1e-9);
}

static bool gate_is_open(const throng_world *world) {
    bool open = false;
    assert_ok(throng_world_get_door(world, "gate", &open, &error));
    return open;
}

/* The world is at 4 s, and has just been given `dt`. */
static void check_the_rest(throng_world *world, double dt) {
    run_until(world, 8.75, dt);
    assert_false(gate_is_open(world));
    assert_int_equal(tally_of(world, THRONG_PLACE_SOURCE, 0).agents, 16);
    run_until(world, 9, dt);
    assert_true(gate_is_open(world));
    run_until(world, 14, dt);

    throng_tally source = tally_of(world, THRONG_PLACE_SOURCE, 0);
    assert_int_equal(source.agents, 20);
    assert_near(source.first_time, 1.125, 1e-9);
    assert_near(source.last_time, 10.5 + dt, 1e-9);
    assert_near(tally_of(world, THRONG_PLACE_LINE, 0).last_time, 2, 1e-9);
    assert_near(tally_of(world, THRONG_PLACE_LINE, 1).first_time, 9, 1e-9);
    throng_tally area = tally_of(world, THRONG_PLACE_AREA, 0);
    assert_near(area.measured_time, 10, 1e-9);
    assert_near(area.mean_density, 0.5 / 32, 1e-9);
    assert_near(area.mean_speed, 1, 1e-5);
    throng_world_destroy(world);
}

static throng_world *site_at_four_seconds(throng_backend kind) {
    throng_world *world = make_world(TIMED_SITE("0.125"), kind);
    run_until(world, 4, 0.125);
    return world;
}

TEST(schedules_and_tallies_keep_their_times_through_an_edit) {
    for (size_t k = 0; k < test_backend_count; k++) {
        throng_world *world = site_at_four_seconds(test_backends[k]);
        assert_ok(throng_world_set(world, "dt", "2", &error));
        assert_ok(throng_world_set(world, "dt", "0.03125", &error));
        assert_ok(throng_world_set(world, "groups.runner.max_speed", "2", &error));
        check_the_rest(world, 0.03125);
    }
}

TEST(and_through_a_new_scene_and_a_checkpoint) {
    throng_world *world = site_at_four_seconds(THRONG_BACKEND_CPU);
    throng_scene *coarse = make_scene(TIMED_SITE("0.25"));
    assert_ok(throng_world_set_scene(world, coarse, &error));
    throng_scene_destroy(coarse);
    checkpoint saved = save_world(world);
    check_the_rest(open_world(saved, THRONG_BACKEND_CPU), 0.25);
    check_the_rest(world, 0.25);
    free(saved.bytes);
}

TEST(a_stall_takes_as_many_seconds) {
    throng_world *world = make_world("{dt: 0.25, stall_time: 6, exits: {out: {box: {min: [8, 0], "
                                     "max: [9, 1]}}}, groups: [{name: a, exits: out, agents: "
                                     "[position: [0, 0]]}]}",
                                     THRONG_BACKEND_CPU);
    run_until(world, 4, 0.25);
    assert_ok(throng_world_set(world, "dt", "1", &error));
    assert_near(run_to_the_end(world, 20).end_time, 6.25, 0.5);
    throng_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(schedules_and_tallies_keep_their_times_through_an_edit),
        cmocka_unit_test(and_through_a_new_scene_and_a_checkpoint),
        cmocka_unit_test(a_stall_takes_as_many_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
