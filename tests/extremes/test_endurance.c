/* Heaps, long flows, and counters near their ends. */
#include "extremes/flow.h"
#include "extremes/heap.h"
#include "support/outcomes.h"

#include "scene/places.h"
#include "shared/ledger.h"
#include "world/world.h"

/* More than one list of candidates or one digit of a sum holds. */
#define HEAP 1100

TEST(a_heap_of_birds_takes_its_step) {
    step_heap_of_birds(HEAP);
}

TEST(a_heap_of_bodies_takes_its_step) {
    step_heap_of_bodies(HEAP);
}

TEST(a_steady_flow_keeps_its_memory_and_loses_nobody) {
    assert_between((double)run_flow(THRONG_BACKEND_CPU, 10, 2000).exited, 2000, 2600);
}

/* A world that has run for a very long time, and counted much. */
static throng_world *make_old_world(throng_backend kind, uint64_t steps) {
    throng_world *world = make_world(
        "dt: 0.5\nsources: {s: {group: a, box: {min: [0, 5], max: [9, 9]}, rate: 0.000244140625}}\n"
        "areas: {all: {box: {min: [-9, -1], max: [9, 1]}}}\n"
        "groups: [{name: a, agents: [{position: [0, 0], velocity: [2, 0]}]}]",
        kind);
    population all = read_agents(world);
    all.step = world->steps = steps;
    source_account *source = (source_account *)(all.ledger + world->scene->sources[0].account);
    source->passages.agents = (uint32_t)(steps >> 13);
    area_account *area = (area_account *)(all.ledger + world->scene->areas[0].zone.account);
    area->steps = area->presence = wide_from(steps);
    area->speeds = wide_from(SPEEDS_IN_A_LAP - 1);
    assert_ok(world_load(world, world->scene, &all, &error));
    population_destroy(&all);
    return world;
}

TEST(counts_go_on_past_their_words) {
    const uint64_t steps = (uint64_t)1 << 33;
    for (size_t k = 0; k < test_backend_count; k++) {
        throng_world *world = make_old_world(test_backends[k], steps);
        step_world(world, 6);
        throng_tally source = tally_of(world, THRONG_PLACE_SOURCE, 0);
        assert_int_equal(source.agents, (steps >> 13) + 1);
        assert_near(source.last_time, 0.5 * (double)(steps + 5), 0);
        assert_near(tally_of(world, THRONG_PLACE_AREA, 0).mean_speed, 1024, 1e-3);
        population all = read_agents(world);
        assert_int_equal(((area_archive *)(all.ledger + world->scene->areas[0].archive))->laps, 1);
        population_destroy(&all);
        throng_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heap_of_birds_takes_its_step),
        cmocka_unit_test(a_heap_of_bodies_takes_its_step),
        cmocka_unit_test(a_steady_flow_keeps_its_memory_and_loses_nobody),
        cmocka_unit_test(counts_go_on_past_their_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
