/* Validation of routes, pedestrians, driven agents and turnover catches real faults, and raises no
 * alarm in sound scenes. */
#include "mathematics/kept_worlds.h"
#include "validation/faulty_backend.h"
#include "validation/random_site.h"

#include <stdlib.h>
#include <string.h>

/* ---- Faults ---------------------------------------------------------------------------------- */

static const char hall[] =
    "dt: 0.1\n"
    "stall_time: 100\n"
    "world: {min: [0, 0], max: [10, 6], edges: bounce}\n"
    "obstacles: [box: {min: [4, 2], max: [5, 4]}]\n"
    "exits: {west: {box: {min: [0, 0], max: [1, 1]}}, east: {box: {min: [9, 0], max: [10, 6]}},\n"
    "        chute: {sphere: {centre: [7, 5], radius: 0.5}}}\n"
    "sources: {stairs: {group: people, box: {min: [2, 4], max: [3, 6]}, rate: 4, speed: 1}}\n"
    "lines: {gate: {from: [8, 0], to: [8, 6]}}\n"
    "areas: {middle: {box: {min: [3, 0], max: [7, 6]}}}\n"
    "groups:\n"
    "  - {name: people, count: 40, preset: pedestrian, avoidance: {pedestrian: {}},\n"
    "     start_delay: {min: 0, max: 0.5}, behaviours: [navigate: {to: [west, east]}]}\n"
    "  - {name: cat, agents: [{position: [5, 5], velocity: [1, 0]}], exits: chute}\n";

TEST(a_sound_back_end_passes_with_those_who_leave_compared_too) {
    verdict found = validate_faulty(hall, (fault){0}, 0, 30);
    expect_only_failure(&found, NULL, hall);
    uint64_t agent_steps = find_check(&found, "combination")->compared;
    assert_int_equal(find_check(&found, "exits")->compared, agent_steps + (uint64_t)3 * 30);
    assert_true(find_check(&found, "progress")->compared < agent_steps - 10);
}

TEST(a_wrong_rule_fails_the_check_of_its_stage_alone) {
    const struct {
        const char *override, *check;
    } faults[] = {
        {"groups.people.behaviours.navigate.time_to_target=0.11", "navigate"},
        {"groups.people.behaviours.navigate.congestion=9", "navigate"},
        {"groups.people.avoidance.pedestrian.comfort_time=0.5", "pedestrian"},
        {"groups.people.avoidance.pedestrian.keep=left", "pedestrian"},
        {"lines.gate.to=[8.1, 6]", "lines"},
        {"areas.middle.box.max=[7.05, 6]", "areas"},
        {"areas.middle.start=0.1", "areas"},
        {"sources.stairs.rate=4.2", "sources"},
        {"sources.stairs.speed=1.001", "sources"},
        {"sources.stairs.box.min=[2.001, 4]", "sources"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        verdict found = validate_faulty(hall, (fault){.override = faults[i].override}, 0, 30);
        expect_only_failure(&found, faults[i].check, faults[i].override);
    }
}

static const char cat[] =
    "dt: 0.25\n"
    "stall_time: 1\n"
    "exits: {flap: {sphere: {centre: [3, 0], radius: 1}}}\n"
    "doors: {gate: {from: [1, 4], to: [1, 6], open: false}}\n"
    "groups:\n"
    "  - {name: cat, agents: [{position: [0, 0.9], velocity: [1, 0]},\n"
    "                         {position: [0, 5], velocity: [1, 0]}], exits: flap}\n";

TEST(so_does_a_wrong_exit_door_or_patience) {
    const struct {
        const char *override, *check;
    } faults[] = {
        {"exits.flap={box: {min: [2, -1], max: [4, 1]}}", "exits"},
        {"doors.gate.open=true", "doors"},
        {"stall_time=1.25", "outcome"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        verdict found = validate_faulty(cat, (fault){.override = faults[i].override}, 0, 18);
        expect_only_failure(&found, faults[i].check, faults[i].override);
    }
}

static const char cart[] =
    "dt: 0.1\n"
    "groups:\n"
    "  - {name: walker, agents: [position: [0, 0]], solid: true, max_speed: 1}\n"
    "  - {name: cart, agents: [{position: [-2, -0.1], velocity: [2, 0]}], driven: true}\n";

static const char leaver[] =
    "dt: 1\nexits: {out: {box: {min: [1, -1], max: [3, 1]}}}\n"
    "groups: [{name: a, agents: [{position: [0, 0], velocity: [2, 0]}], exits: out}]\n";

static const char stayer[] = "exits: {out: {box: {min: [1, -1], max: [3, 1]}}}\n"
                             "groups: [{name: a, agents: [position: [0, 0]], exits: out}]\n"
                             "stall_time: 0.1\n";

static void nudge_last(agent_state *agent) {
    agent->position[1] += agent->velocity[0] == 2 ? 1e-4 : 0;
}

static void stretch_first(agent_memory *memories) {
    memories[0].value[1] *= 1.001;
}

static void lengthen_a_jam(const throng_scene *scene, uint32_t *ledger) {
    ledger[scene->jam_ledger + 40] += 2;
}

static void count_one_more(const throng_scene *scene, uint32_t *ledger) {
    ledger[scene->exits[0].account]++;
}

static void misplace(throng_event *event) {
    event->place++;
}

static void mistake(throng_event *event) {
    event->kind = THRONG_EVENT_ARRIVED;
}

TEST(a_slightly_wrong_result_is_pinned_on_its_stage) {
    const struct {
        const char *scene;
        fault wrong;
        const char *check, *quantity;
    } faults[] = {
        {cart, {.spoil_agent = nudge_last}, "driven", "position"},
        {cart, {.spoil_memories = stretch_first}, "make_way", "urge"},
        {leaver, {.spoil_agent = nudge_last}, "vehicle", "position"},
        {leaver, {.spoil_ledger = count_one_more}, "exits", "agents counted"},
        {leaver, {.spoil_event = misplace}, "events", "place"},
        {leaver, {.spoil_event = mistake}, "events", "events of a kind"},
        {stayer, {.spoil_memories = stretch_first}, "progress", "last distance"},
        {hall, {.spoil_ledger = lengthen_a_jam}, "jams", "delay"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        verdict found = validate_faulty(faults[i].scene, faults[i].wrong, 0, 1);
        expect_only_failure(&found, faults[i].check, faults[i].quantity);
        assert_string_equal(find_check(&found, faults[i].check)->quantity, faults[i].quantity);
    }
}

/* ---- Sound scenes ---------------------------------------------------------------------------- */

TEST(a_stop_on_the_very_edge_of_a_place_is_counted_as_a_close_call) {
    const char *scene =
        "dt: 1\nexits: {out: {box: {min: [0.3, -1], max: [1, 1]}}}\n"
        "lines: {a: {from: [0.1, -1], to: [0.1, 1]}}\n"
        "areas: {a: {box: {min: [0.2, -1], max: [1, 1]}}}\n"
        "groups: [{name: a, agents: [{position: [0, 0], velocity: [0.1, 0]}], exits: out}]\n";
    verdict found = validate_faulty(scene, (fault){0}, 0, 4);
    expect_only_failure(&found, NULL, scene);
    assert_true(find_check(&found, "exits")->on_boundary > 0);
    assert_true(find_check(&found, "lines")->on_boundary > 0);
    assert_true(find_check(&found, "areas")->on_boundary > 0);
}

typedef struct coverage {
    const char *check;
    uint64_t least; /* comparisons */
} coverage;

static verdict validate_site(uint64_t seed, uint32_t dims) {
    char *scene = random_site(seed, dims);
    throng_world_def def = THRONG_INIT(throng_world_def);
    def.backend = THRONG_BACKEND_CPU;
    def.events = true;
    throng_world *world = make_world_with(scene, &def);
    throng_world *twin = kernel_backend_count > 1 ? start_world(scene, test_backends[1]) : NULL;
    verdict found = validate_world(world, twin, 0, 50);
    expect_only_failure(&found, NULL, scene);
    throng_world_destroy(world);
    free(scene);
    return found;
}

static void expect_coverage(const verdict *found, size_t sites, coverage wanted) {
    uint64_t compared = 0;
    uint64_t undecided = 0;
    for (const verdict *site = found; site < found + sites; site++) {
        for (const throng_check *check = site->checks; check < site->checks + site->count;
             check++) {
            if (strcmp(check->name, wanted.check) == 0) {
                compared += check->compared;
                undecided += check->undecided;
            }
        }
    }
    if (compared < wanted.least || undecided > compared / 1000) {
        fail_msg("too little of %s was judged", wanted.check);
    }
}

static void validate_sites(size_t sites, uint32_t dims, const coverage *wanted, size_t count) {
    verdict *found = calloc(sites, sizeof *found);
    assert_non_null(found);
    for (size_t i = 0; i < sites; i++) {
        found[i] = validate_site(i + 1, dims);
    }
    for (size_t i = 0; i < count; i++) {
        expect_coverage(found, sites, wanted[i]);
    }
    free(found);
}

TEST(random_sites_validate_with_equal_bits_in_two_dimensions) {
    const coverage wanted[] = {
        {"navigate", 20000}, {"jams", 1000},  {"pedestrian", 20000}, {"orca", 5000},
        {"doors", 1000},     {"driven", 500}, {"make_way", 10000},   {"exits", 20000},
        {"lines", 5000},     {"areas", 2000}, {"progress", 20000},   {"sources", 5000},
        {"events", 1800},
    };
    validate_sites(24, 2, wanted, COUNT_OF(wanted));
}

TEST(random_sites_validate_with_equal_bits_in_three_dimensions) {
    const coverage wanted[] = {{"make_way", 1000}, {"exits", 5000}, {"sources", 200}};
    validate_sites(6, 3, wanted, COUNT_OF(wanted));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_back_end_passes_with_those_who_leave_compared_too),
        cmocka_unit_test(a_wrong_rule_fails_the_check_of_its_stage_alone),
        cmocka_unit_test(so_does_a_wrong_exit_door_or_patience),
        cmocka_unit_test(a_slightly_wrong_result_is_pinned_on_its_stage),
        cmocka_unit_test(a_stop_on_the_very_edge_of_a_place_is_counted_as_a_close_call),
        cmocka_unit_test(random_sites_validate_with_equal_bits_in_two_dimensions),
        cmocka_unit_test(random_sites_validate_with_equal_bits_in_three_dimensions),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
