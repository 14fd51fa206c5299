#include "extremes/flow.h"

#include "support/outcomes.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#define LOOKS 100
#define WARM_LOOKS (LOOKS / 5)

static void *lend(void *held, size_t size) {
    *(size_t *)held += size;
    return malloc(size);
}

static void take_back(void *held, void *block, size_t size) {
    *(size_t *)held -= size;
    free(block);
}

static double resident_bytes(void) {
    char line[128];
    FILE *file = fopen("/proc/self/statm", "r");
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    assert_int_equal(fclose(file), 0);
    char *second = NULL;
    (void)strtod(line, &second);
    return strtod(second, NULL) * (double)sysconf(_SC_PAGESIZE);
}

static char *hall(uint32_t side) {
    text_builder scene = {0};
    append(&scene, "dt: 0.1\nworld: {min: [0, 0], max: [%u, %u], edges: bounce}\n", side + 3, side);
    append(&scene, "exits: {east: {box: {min: [%u, 0], max: [%u, %u]}}}\n", side + 2, side + 3,
           side);
    append(&scene, "sources: {west: {group: people, box: {min: [0, 0], max: [4, %u]}, rate: %g}}\n",
           side, 1.2 * side);
    append(&scene, "lines: {middle: {from: [%u, 0], to: [%u, %u]}}\n", side / 2, side / 2, side);
    append(&scene, "areas: {corner: {box: {min: [4, 0], max: [8, 4]}}}\n");
    append(&scene,
           "groups: [{name: people, count: %u, radius: 0.18, max_speed: {mean: 1.25, sd: 0.05},\n"
           "          solid: true, behaviours: [navigate: {to: east}]}]",
           side * side);
    return scene.data;
}

flow_result run_flow(throng_backend kind, uint32_t side, uint32_t steps) {
    size_t held = 0;
    throng_world_def def = {sizeof def, kind, .threads = 1, .allocator = {lend, take_back, &held}};
    char *scene = hall(side);
    throng_world *world = make_world_with(scene, &def);
    free(scene);

    flow_result result = {.fewest = UINT32_MAX};
    double resident = 0;
    for (uint32_t look = 1; look <= LOOKS; look++) {
        step_world(world, steps / LOOKS);
        throng_outcome outcome = outcome_of(world);
        uint32_t present = info_of(world).agents;
        assert_int_equal(outcome.state, THRONG_RUN_GOING);
        assert_int_equal((uint64_t)side * side + outcome.entered - outcome.exited, present);
        assert_int_equal(summarise_world(world).contained, 0);
        if (look <= WARM_LOOKS) {
            result.bytes = held;
            resident = resident_bytes();
            continue;
        }
        assert_int_equal(held, result.bytes);
        result.resident_growth = fmax(result.resident_growth, resident_bytes() - resident);
        result.exited = outcome.exited;
        result.fewest = present < result.fewest ? present : result.fewest;
        result.most = present > result.most ? present : result.most;
    }
    throng_world_destroy(world);
    assert_int_equal(held, 0);
    return result;
}
