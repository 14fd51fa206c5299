/* Validation fails when it should, names the culprit, and is fair at thresholds. */
#include "mathematics/expect.h"
#include "validation/faulty_backend.h"
#include "validation/verdict.h"

#include <math.h>
#include <stdlib.h>

static const char flock[] = "version: 1\n"
                            "dims: 2\n"
                            "world: {min: [0, 0], max: [20, 20], edges: wrap}\n"
                            "obstacles: [sphere: {centre: [10, 10], radius: 4}]\n"
                            "groups:\n"
                            "  - name: birds\n"
                            "    count: 200\n"
                            "    spawn: {speed: 2}\n"
                            "    behaviours: [cohesion, separation, velocity_match, wander_angle]\n"
                            "  - name: hawks\n"
                            "    count: 5\n"
                            "    spawn: {speed: 2}\n"
                            "    behaviours: [pursue: {target: birds}]\n";

TEST(a_sound_back_end_passes_with_every_agent_compared) {
    verdict found = validate_faulty(flock, (fault){0}, 0, 10);
    expect_only_failure(&found, NULL, flock);
    assert_int_equal(found.count, 8);
    assert_int_equal(find_check(&found, "cohesion")->compared, 2000);
    assert_int_equal(find_check(&found, "pursue")->compared, 50);
    assert_int_equal(find_check(&found, "combination")->compared, 2050);
    uint64_t walls = find_check(&found, "walls")->compared;
    assert_true(walls > 0);
    assert_int_equal(find_check(&found, "vehicle")->compared + walls, 2050);
    assert_between(find_check(&found, "separation")->worst_error, 1e-9, 1e-3);
}

TEST(a_slightly_wrong_rule_is_pinned_on_its_source) {
    const char *const faults[][2] = {
        {"cohesion", "groups.birds.behaviours.cohesion.range=4.002"},
        {"cohesion", "groups.birds.behaviours.cohesion.half_angle_deg=120.05"},
        {"separation", "groups.birds.behaviours.separation.max_accel=25.05"},
        {"velocity_match", "groups.birds.behaviours.velocity_match.time_to_target=0.1003"},
        {"wander_angle", "groups.birds.behaviours.wander_angle.rate_deg=23"},
        {"pursue", "groups.hawks.behaviours.pursue.max_accel=10.02"},
        {"combination", "groups.birds.behaviours.cohesion.weight=1.0001"},
        {"combination", "groups.hawks.accel_limit=9.999"},
        {"vehicle", "groups.hawks.turn_speed=20.02"},
        {"walls", "obstacles.0.sphere.radius=3.9999"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        verdict found = validate_faulty(flock, (fault){.override = faults[i][1]}, 0, 5);
        expect_only_failure(&found, faults[i][0], faults[i][1]);
    }
}

static void misplace(agent_state *agent) {
    agent->position[0] += agent->id == 202 ? 2e-5 : 0;
}

TEST(a_failure_gives_the_step_the_agent_and_both_values) {
    verdict found = validate_faulty(flock, (fault){.spoil_agent = misplace}, 0, 1);
    expect_only_failure(&found, "vehicle", flock);
    const throng_check *check = find_check(&found, "vehicle");
    assert_int_equal(check->failures, 1);
    assert_int_equal(check->step, 0);
    assert_int_equal(check->agent, 202);
    assert_string_equal(check->quantity, "position");
    assert_near(check->found[0] - check->expected[0], 2e-5, 2e-6);
    assert_true(check->worst_error > check->tolerance);
}

static void lose_velocity(agent_state *agent) {
    agent->velocity[1] = agent->id == 77 ? NAN : agent->velocity[1];
}

static void lose_separation(agent_trace *trace) {
    trace->behaviours[1].acceleration[0] = NAN;
}

TEST(nan_always_fails_even_outside_the_sample) {
    verdict found = validate_faulty(flock, (fault){.spoil_agent = lose_velocity}, 2, 1);
    expect_only_failure(&found, "vehicle", flock);
    assert_int_equal(find_check(&found, "vehicle")->agent, 77);

    found = validate_faulty(flock, (fault){.spoil_trace = lose_separation}, 0, 1);
    assert_false(found.passed);
    assert_int_equal(find_check(&found, "separation")->failures, 200);
}

static void stop_cohesion(agent_trace *trace) {
    trace->behaviours[0].stops = trace->state.id == 3;
}

TEST(a_wrong_stop_fails) {
    verdict found = validate_faulty(flock, (fault){.spoil_trace = stop_cohesion}, 0, 1);
    expect_only_failure(&found, "cohesion", flock);
    assert_string_equal(find_check(&found, "cohesion")->quantity, "stop");
}

TEST(a_sample_covers_every_group) {
    verdict found = validate_faulty(flock, (fault){0}, 40, 1);
    assert_in_range(find_check(&found, "cohesion")->compared, 35, 45);
    assert_int_equal(find_check(&found, "pursue")->compared, 5);
}

static void weaken_one_bird(agent_trace *trace) {
    trace->behaviours[3].acceleration[0] *= trace->state.id == 77 ? 0.5 : 1;
}

TEST(each_step_draws_another_sample) {
    verdict found = validate_faulty(flock, (fault){.spoil_trace = weaken_one_bird}, 40, 50);
    assert_in_range(find_check(&found, "wander_angle")->failures, 3, 20);
}

/* ---- Thresholds ------------------------------------------------------------------------------ */

static verdict validate_watcher(const char *others, const char *override) {
    char *scene = scene_text(&(setup){
        .behaviours = "velocity_match: {among: [others]}",
        .others = others,
    });
    verdict found = validate_faulty(scene, (fault){.override = override}, 0, 1);
    free(scene);
    return found;
}

#define WELL_IN_VIEW "{position: [1, 0], velocity: [0.1, 0]}, "
#define LONGER_RANGE "groups.self.behaviours.velocity_match.range=4.001"

TEST(either_side_of_a_boundary_within_rounding_is_accepted_and_counted) {
    const char *const cases[][2] = {
        {WELL_IN_VIEW "{position: [4, 0], velocity: [0, 0.3]}", NULL},
        {WELL_IN_VIEW "{position: [4, 0], velocity: [0, 0.3]}", LONGER_RANGE},
        {WELL_IN_VIEW "{position: [0, 2], velocity: [0, 0.3]}",
         "groups.self.behaviours.velocity_match.half_angle_deg=89.99"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        verdict found = validate_watcher(cases[i][0], cases[i][1]);
        expect_only_failure(&found, NULL, cases[i][0]);
        const throng_check *check = find_check(&found, "velocity_match");
        assert_int_equal(check->on_boundary, 1);
        assert_int_equal(check->undecided, 0);
        assert_between(check->worst_error, 0, check->tolerance);
    }
}

TEST(a_neighbour_just_beyond_rounding_is_not_on_the_boundary) {
    const char *others = WELL_IN_VIEW "{position: [4.00001, 0], velocity: [0, 0.3]}";
    verdict found = validate_watcher(others, NULL);
    assert_int_equal(find_check(&found, "velocity_match")->on_boundary, 0);
    found = validate_watcher(others, LONGER_RANGE);
    expect_only_failure(&found, "velocity_match", others);
}

TEST(a_neighbour_on_the_boundary_does_not_widen_the_tolerance) {
    const char *others = WELL_IN_VIEW "{position: [4, 0], velocity: [0, 0.3]}";
    verdict found =
        validate_watcher(others, "groups.self.behaviours.velocity_match.time_to_target=0.1002");
    expect_only_failure(&found, "velocity_match", others);
}

TEST(a_direction_that_rounding_decides_is_undecided_rather_than_wrong) {
    /* The new velocity, which the agent turns to, is what little is left of v + a·dt. */
    char *scene = scene_text(&(setup){
        .self = "position: [0, 0], velocity: [3.1, 1.3]",
        .behaviours = "move: {velocity: [0.00003, 0.00004]}",
    });
    verdict found = validate_faulty(scene, (fault){0}, 0, 1);
    expect_only_failure(&found, NULL, scene);
    assert_int_equal(find_check(&found, "vehicle")->undecided, 1);
    free(scene);
}

/* ---- Twins ----------------------------------------------------------------------------------- */

static void change_last_bit(agent_state *agent) {
    if (agent->id >= 50) {
        agent->facing[1] = nextafterf((float)agent->facing[1], 2);
    }
}

TEST(a_twin_must_match_to_the_last_bit) {
    throng_world *world = make_world(flock, THRONG_BACKEND_CPU);
    throng_world *twin = make_faulty_world(flock, (fault){.spoil_agent = change_last_bit});
    verdict found = validate_world(world, twin, 0, 2);
    expect_only_failure(&found, "same_bits", flock);
    const throng_check *check = find_check(&found, "same_bits");
    assert_int_equal(check->compared, 410);
    assert_int_equal(check->failures, 155);
    assert_int_equal(check->agent, 50);
    assert_string_equal(check->quantity, "facing");
    throng_world_destroy(world);
    throng_world_destroy(twin);
}

static void expect_twin_refused(throng_world *world, throng_world *twin) {
    throng_validation_def def = THRONG_INIT(throng_validation_def);
    def.twin = twin;
    throng_validation *validation = NULL;
    throng_error error = {0};
    assert_int_equal(throng_validation_create(world, &def, &validation, &error),
                     THRONG_ERROR_INPUT);
    assert_contains(error.message, "twin");
    assert_null(validation);
}

TEST(a_twin_must_be_another_world_of_the_same_scene_at_the_same_step) {
    throng_world *world = make_world(flock, THRONG_BACKEND_CPU);
    expect_twin_refused(world, world);
    expect_twin_refused(world, start_setup(&(setup){0}, THRONG_BACKEND_CPU));
    throng_world *ahead = start_world(flock, THRONG_BACKEND_CPU);
    step_world(ahead, 1);
    expect_twin_refused(world, ahead);
    throng_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_back_end_passes_with_every_agent_compared),
        cmocka_unit_test(a_slightly_wrong_rule_is_pinned_on_its_source),
        cmocka_unit_test(a_failure_gives_the_step_the_agent_and_both_values),
        cmocka_unit_test(nan_always_fails_even_outside_the_sample),
        cmocka_unit_test(a_wrong_stop_fails),
        cmocka_unit_test(a_sample_covers_every_group),
        cmocka_unit_test(each_step_draws_another_sample),
        cmocka_unit_test(either_side_of_a_boundary_within_rounding_is_accepted_and_counted),
        cmocka_unit_test(a_neighbour_just_beyond_rounding_is_not_on_the_boundary),
        cmocka_unit_test(a_neighbour_on_the_boundary_does_not_widen_the_tolerance),
        cmocka_unit_test(a_direction_that_rounding_decides_is_undecided_rather_than_wrong),
        cmocka_unit_test(a_twin_must_match_to_the_last_bit),
        cmocka_unit_test(a_twin_must_be_another_world_of_the_same_scene_at_the_same_step),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
