/* Validation of crowds catches real faults, and raises no alarm at ties and touching bodies. */
#include "mathematics/kept_worlds.h"
#include "validation/faulty_backend.h"
#include "validation/verdict.h"

#include <math.h>
#include <stdlib.h>

#define WALKERS "radius: 0.25, max_speed: 1.4"
#define SOLID_AVOIDERS WALKERS ", solid: true, avoidance: orca"

/* ---- Faults ---------------------------------------------------------------------------------- */

static const char square[] =
    "dt: 0.1\n"
    "world: {min: [0, 0], max: [10, 10], edges: wrap}\n"
    "obstacles: [sphere: {centre: [5, 5], radius: 1}]\n"
    "groups:\n"
    "  - {name: walkers, count: 60, spawn: {speed: 1}, " WALKERS ", solid: true,\n"
    "     avoidance: {orca: {range: 2}}, behaviours: [seek: {target: [5, 8]}]}\n"
    "  - {name: carts, count: 60, spawn: {speed: 1}, " WALKERS ", solid: true,\n"
    "     behaviours: [move: {velocity: [1, 0]}]}\n";

TEST(a_sound_back_end_passes_with_every_stage_compared) {
    verdict found = validate_faulty(square, (fault){0}, 0, 10);
    expect_only_failure(&found, NULL, square);
    assert_int_equal(find_check(&found, "goal")->compared, 1200);
    assert_int_equal(find_check(&found, "orca")->compared, 600);
    assert_int_equal(find_check(&found, "contacts")->compared, 1200);
    assert_int_equal(find_check(&found, "max_overlap")->compared, 11);
}

TEST(a_wrong_rule_of_avoidance_fails_orca_alone) {
    const char *const faults[] = {
        "groups.walkers.avoidance.orca.time_horizon=2.01",
        "groups.walkers.avoidance.orca.wall_time_horizon=0.7",
        "groups.walkers.avoidance.orca.max_neighbours=9",
        "groups.walkers.avoidance.orca.unstick=false",
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        verdict found = validate_faulty(square, (fault){.override = faults[i]}, 0, 10);
        expect_only_failure(&found, "orca", faults[i]);
    }
}

static const char oncoming[] =
    "dt: 0.1\n"
    "groups:\n"
    "  - {name: walker, agents: [position: [0, 0]], avoidance: orca}\n"
    "  - {name: cart, agents: [{position: [2.4, 0], velocity: [-1, 0]}]}\n";

/* The cart sees nobody and goes on as before, but the walker leaves half the effort to it. */
TEST(a_wrong_share_of_the_effort_fails_orca) {
    fault wrong = {.override = "groups.cart.avoidance={orca: {range: 0.001}}"};
    verdict found = validate_faulty(oncoming, wrong, 0, 1);
    expect_only_failure(&found, "orca", oncoming);
    assert_near(find_check(&found, "orca")->expected[0], -0.1, 1e-6);
    assert_near(find_check(&found, "orca")->found[0], -0.05, 1e-6);
}

static const char by_a_wall[] = "dt: 0.1\n"
                                "obstacles: [box: {min: [1, -5], max: [2, 5]}]\n"
                                "groups:\n"
                                "  - {name: walker, agents: [position: [0, 0]], avoidance: orca,\n"
                                "     behaviours: [move: {velocity: [3, 0]}]}\n"
                                "  - {name: post, agents: [position: [-9, 0]]}\n";

TEST(a_missing_wall_fails_orca_before_it_is_touched) {
    verdict found = validate_faulty(by_a_wall, (fault){.override = "obstacles=[]"}, 0, 1);
    expect_only_failure(&found, "orca", by_a_wall);
    assert_near(find_check(&found, "orca")->found[0], 3, 1e-6);
}

static const char pair[] = "dt: 0.1\n"
                           "groups:\n"
                           "  - {name: walker, agents: [position: [0, 0]], solid: true,\n"
                           "     behaviours: [seek: {target: [3, 1]}]}\n"
                           "  - {name: post, agents: [position: [0.65, 0]], solid: true}\n";

TEST(a_missing_contact_fails_contacts) {
    verdict found = validate_faulty(pair, (fault){.override = "groups.post.solid=false"}, 0, 1);
    assert_int_equal(find_check(&found, "contacts")->failures, 1);
    assert_int_equal(find_check(&found, "vehicle")->failures, 0);
    assert_int_equal(find_check(&found, "max_overlap")->failures, 1);
}

static void creep(agent_state *agent) {
    agent->position[1] += agent->id == 0 ? 1e-4 : 0;
}

static void settle(agent_memory *memories) {
    memories[0].value[0] = 1;
}

static void move_goal(agent_passage *passage) {
    passage->goal[1] += 1e-3;
}

static void drop_goal(agent_passage *passage) {
    passage->has_goal = false;
}

static void stretch_move(agent_passage *passage) {
    passage->displacement[0] *= 1.001;
}

TEST(a_slightly_wrong_result_is_pinned_on_its_stage) {
    const struct {
        fault wrong;
        const char *check, *quantity;
    } faults[] = {
        {{.spoil_agent = creep}, "contacts", "position"},
        {{.spoil_memories = settle}, "contacts", "settled"},
        {{.spoil_passage = move_goal}, "goal", "goal"},
        {{.spoil_passage = drop_goal}, "goal", "has a goal"},
        {{.spoil_passage = stretch_move}, "vehicle", "displacement"},
        {{.extra_overlap = 1e-4}, "max_overlap", "overlap"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        verdict found = validate_faulty(pair, faults[i].wrong, 0, 1);
        expect_only_failure(&found, faults[i].check, faults[i].quantity);
        assert_string_equal(find_check(&found, faults[i].check)->quantity, faults[i].quantity);
    }
}

static void slip_along_limit(agent_passage *passage) {
    passage->chosen[1] += 1e-3;
}

/* It meets the limit, and is further from the wish than the best by less than a millionth. */
TEST(a_velocity_that_is_nearly_as_good_as_the_best_still_fails) {
    verdict found = validate_faulty(by_a_wall, (fault){.spoil_passage = slip_along_limit}, 0, 1);
    assert_int_equal(find_check(&found, "orca")->failures, 1);
}

/* ---- Sound crowds ---------------------------------------------------------------------------- */

static void expect_sound(const char *scene, uint32_t steps) {
    verdict found = validate_world(start_world(scene, THRONG_BACKEND_CPU), NULL, 0, steps);
    expect_only_failure(&found, NULL, scene);
    for (size_t i = 0; i < found.count; i++) {
        assert_in_range(found.checks[i].undecided, 0, found.checks[i].compared / 200);
    }
}

static void expect_sound_ring(const char *group, int count, double radius) {
    text_builder scene = {0};
    append(&scene, "dt: 0.1\ngroups: [{name: ring, %s, behaviours: [arrive], agents: [\n", group);
    for (int i = 0; i < count; i++) {
        double x = radius * cos(2 * M_PI * i / count);
        double y = radius * sin(2 * M_PI * i / count);
        append(&scene, "  {position: [%.9f, %.9f], target: [%.9f, %.9f]},\n", x, y, -x, -y);
    }
    append(&scene, "]}]\n");
    expect_sound(scene.data, 200);
    free(scene.data);
}

TEST(symmetric_rings_raise_no_alarm) {
    const char *const groups[] = {
        SOLID_AVOIDERS,
        WALKERS ", avoidance: orca",
        WALKERS ", avoidance: {orca: {unstick: false}}",
        WALKERS ", solid: true",
    };
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        expect_sound_ring(groups[i], 4, 3);
        expect_sound_ring(groups[i], 36, 6);
    }
}

TEST(counterflow_in_a_corridor_raises_no_alarm) {
    expect_sound("dt: 0.1\n"
                 "world: {min: [0, 0], max: [15, 4], edges: [wrap, bounce]}\n"
                 "groups:\n"
                 "  - {name: east, count: 60, " SOLID_AVOIDERS ",\n"
                 "     behaviours: [move: {velocity: [1.4, 0]}]}\n"
                 "  - {name: west, count: 60, " SOLID_AVOIDERS ",\n"
                 "     behaviours: [move: {velocity: [-1.4, 0]}]}\n",
                 200);
}

TEST(a_doorway_raises_no_alarm) {
    expect_sound("dt: 0.05\n"
                 "obstacles: [box: {min: [0, 0.5], max: [0.3, 9]},\n"
                 "            box: {min: [0, -9], max: [0.3, -0.5]}]\n"
                 "groups:\n"
                 "  - {name: people, count: 80, spawn: {box: {min: [-6, -3], max: [-1, 3]}},\n"
                 "     " SOLID_AVOIDERS ", behaviours: [seek: {target: [20, 0]}]}\n",
                 300);
}

static void expect_sound_lattice(const char *group) {
    text_builder scene = {0};
    append(&scene, "dt: 0.1\nworld: {min: [0, 0], max: [4, 6], edges: bounce}\n");
    append(&scene, "groups: [{name: block, %s, agents: [\n", group);
    for (int i = 0; i < 64; i++) {
        int row = i / 8;
        append(&scene, "  {position: [%g, %g]},\n", 0.25 + 0.5 * (i % 8), 0.25 + 0.5 * row);
    }
    append(&scene, "], behaviours: [arrive: {target: [2, 5]}]}]\n");
    expect_sound(scene.data, 150);
    free(scene.data);
}

TEST(a_lattice_of_touching_bodies_raises_no_alarm) {
    expect_sound_lattice(SOLID_AVOIDERS);
    expect_sound_lattice(WALKERS ", solid: true");
}

TEST(a_packed_heap_raises_no_alarm) {
    expect_sound(
        "groups: [{name: heap, count: 80, spawn: {sphere: {centre: [0, 0], radius: 3.5}},\n"
        "  " SOLID_AVOIDERS ", behaviours: [seek: {target: [0, 0]}]}]\n",
        300);
    expect_sound(
        "dims: 3\n"
        "groups: [{name: ball, count: 80, spawn: {sphere: {centre: [0, 0, 0], radius: 2}},\n"
        "  solid: true, behaviours: [seek: {target: [0, 0, 0]}]}]\n",
        300);
}

/* Two neighbours give all but the same limit, and the third cannot be met with them. */
TEST(the_fall_back_is_sound_with_limits_that_nearly_coincide) {
    expect_sound(
        "dt: 0.1\n"
        "groups:\n"
        "  - {name: self, agents: [position: [0, 0]], avoidance: {orca: {unstick: false}},\n"
        "     behaviours: [move: {velocity: [2, -1]}]}\n"
        "  - {name: others, agents: [position: [-0.28, -0.43],\n"
        "     position: [0.3000004, 0.3999996], position: [0.3000002, 0.3999999]]}\n",
        1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_back_end_passes_with_every_stage_compared),
        cmocka_unit_test(a_wrong_rule_of_avoidance_fails_orca_alone),
        cmocka_unit_test(a_wrong_share_of_the_effort_fails_orca),
        cmocka_unit_test(a_missing_wall_fails_orca_before_it_is_touched),
        cmocka_unit_test(a_missing_contact_fails_contacts),
        cmocka_unit_test(a_slightly_wrong_result_is_pinned_on_its_stage),
        cmocka_unit_test(a_velocity_that_is_nearly_as_good_as_the_best_still_fails),
        cmocka_unit_test(symmetric_rings_raise_no_alarm),
        cmocka_unit_test(counterflow_in_a_corridor_raises_no_alarm),
        cmocka_unit_test(a_doorway_raises_no_alarm),
        cmocka_unit_test(a_lattice_of_touching_bodies_raises_no_alarm),
        cmocka_unit_test(a_packed_heap_raises_no_alarm),
        cmocka_unit_test(the_fall_back_is_sound_with_limits_that_nearly_coincide),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
