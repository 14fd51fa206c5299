/* Steps leave the host's allocator alone, and agents who come and go do not make memory grow. */
#include "support/counted_malloc.h"
#include "support/worlds.h"

#include <stdlib.h>

typedef struct account {
    size_t calls, held;
} account;

static void *lend(void *context, size_t size) {
    account *books = context;
    books->calls++;
    books->held += size;
    return uncounted_malloc(size);
}

static void take_back(void *context, void *block, size_t size) {
    ((account *)context)->held -= size;
    free(block);
}

static throng_allocator allocator_for(account *books) {
    return (throng_allocator){lend, take_back, books};
}

static const char STATION[] =
    "dt: 0.1\n"
    "world: {min: [0, 0], max: [12, 8], edges: bounce}\n"
    "obstacles: [box: {min: [5, 0], max: [6, 3]}]\n"
    "exits: {east: {box: {min: [11, 0], max: [12, 8]}}}\n"
    "groups:\n"
    "- {name: people, count: 30, preset: pedestrian, behaviours: [navigate: {to: east}]}\n"
    "- {name: dogs, count: 30, radius: 0.1, solid: true, avoidance: orca,\n"
    "   behaviours: [separation, wander_jitter, pursue: {target: people}, seek: {target: [1, "
    "1]}]}\n";

TEST(a_step_allocates_nothing) {
    for (size_t k = 0; k < test_backend_count; k++) {
        account books = {0};
        throng_world_def def = {sizeof def, test_backends[k], .allocator = allocator_for(&books)};
        throng_world *world = make_world_with(STATION, &def);
        size_t before = books.calls + calls_of_malloc;
        step_world(world, 40);
        assert_int_equal(books.calls + calls_of_malloc, before);

        throng_outcome outcome = THRONG_INIT(throng_outcome);
        assert_ok(throng_world_get_outcome(world, &outcome, &error));
        assert_true(outcome.exited > 0);
        throng_world_destroy(world);
    }
}

enum {
    CROWD = 100000,
    CHURN = 1000
};

static void replace_some(throng_world *world, uint64_t *seed, throng_id *alive, double *radii) {
    static double positions[CHURN][3];
    throng_id leaving[CHURN];
    throng_id arriving[CHURN];
    double new_radii[CHURN];
    uint32_t first = random_below(seed, CROWD / CHURN);
    for (size_t k = 0; k < CHURN; k++) {
        leaving[k] = alive[first + k * (CROWD / CHURN)];
        positions[k][0] = random_between(seed, 0, 900);
        positions[k][1] = random_between(seed, 0, 900);
        new_radii[k] = (float)random_between(seed, 0.1, 0.3);
    }
    throng_values values = {sizeof values, *positions, .radii = new_radii};
    assert_ok(throng_world_remove_agents(world, leaving, CHURN, &error));
    assert_ok(throng_world_add_agents(world, 0, CHURN, &values, arriving, &error));
    step_world(world, 1);
    assert_int_equal(throng_world_remove_agents(world, leaving, 1, NULL), THRONG_ERROR_INPUT);
    for (size_t k = 0; k < CHURN; k++) {
        alive[first + k * (CROWD / CHURN)] = arriving[k];
        radii[first + k * (CROWD / CHURN)] = new_radii[k];
    }
}

/* Each agent's radius marks it. */
TEST(a_thousand_come_and_go_in_every_step_among_a_hundred_thousand) {
    static throng_id alive[CROWD];
    static double radii[CROWD];
    static double found[CROWD];
    for (size_t k = 0; k < kernel_backend_count; k++) {
        account books = {0};
        throng_world_def def = {sizeof def, test_backends[k], .allocator = allocator_for(&books)};
        throng_world *world = make_world_with(
            "{world: {min: [0, 0], max: [900, 900], edges: wrap}, groups: [{name: all, count: "
            "100000, radius: {min: 0.1, max: 0.3}, spawn: {speed: 1}, behaviours: [separation]}]}",
            &def);
        throng_state state = {sizeof state, CROWD, .ids = alive, .radii = radii};
        assert_ok(throng_world_read(world, &state, &error));
        uint64_t seed = 1;
        size_t settled = 0;
        for (int step = 0; step < 40; step++) {
            replace_some(world, &seed, alive, radii);
            settled = step == 2 ? books.held : settled;
        }
        assert_int_equal(books.held, settled);

        state = (throng_state){sizeof state, CROWD, .radii = found};
        assert_ok(throng_world_read_agents(world, alive, CROWD, &state, &error));
        assert_memory_equal(found, radii, sizeof radii);
        throng_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_allocates_nothing),
        cmocka_unit_test(a_thousand_come_and_go_in_every_step_among_a_hundred_thousand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
