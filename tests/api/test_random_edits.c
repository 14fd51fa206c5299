/* Worlds whose host keeps adding, removing and changing agents. */
#include "support/worlds.h"
#include "validation/verdict.h"

#include "world/world.h"

#define MOST_AT_ONCE 60

/* Every kind of target, a crowd, and memories of several kinds. */
static const char MENAGERIE[] =
    "dt: 0.05\n"
    "world: {min: [0, 0], max: [40, 40], edges: wrap}\n"
    "groups:\n"
    "- {name: sheep, count: 20, behaviours: [cohesion, velocity_match, separation, wander_jitter,\n"
    "   evade: {target: wolves, decelerate_on_stop: false}]}\n"
    "- {name: wolves, count: 2, behaviours: [pursue: {target: sheep}, flee: {target: {agent: "
    "3}}]}\n"
    "- {name: walkers, count: 0, solid: true, avoidance: orca, behaviours: [arrive]}\n";

enum {
    WALKERS = 2
};

typedef struct edit {
    throng_id ids[MOST_AT_ONCE];
    double points[MOST_AT_ONCE][3], targets[MOST_AT_ONCE][3], speeds[MOST_AT_ONCE];
    size_t count;
} edit;

static void draw_edit(uint64_t *seed, edit *out) {
    *out = (edit){.count = random_below(seed, MOST_AT_ONCE)};
    for (size_t k = 0; k < MOST_AT_ONCE; k++) {
        for (int axis = 0; axis < 2; axis++) {
            out->points[k][axis] = random_between(seed, 0, 40);
            out->targets[k][axis] = random_between(seed, 0, 40);
        }
        out->speeds[k] = random_between(seed, 0.5, 1 + (double)out->count / 4);
    }
}

/* Takes distinct agents, in no order. */
static void draw_ids(uint64_t *seed, throng_world *world, edit *out) {
    population all = read_agents(world);
    out->count = out->count < all.count ? out->count : all.count;
    for (size_t k = 0; k < out->count; k++) {
        agent_state *drawn = &all.agents[random_below(seed, all.count)];
        out->ids[k] = drawn->id;
        *drawn = all.agents[--all.count];
    }
    population_destroy(&all);
}

static void edit_at_random(uint64_t seed, throng_world *world) {
    for (uint32_t left = random_below(&seed, 4); left > 0; left--) {
        edit change;
        draw_edit(&seed, &change);
        throng_values values = {sizeof values, *change.points, .max_speeds = change.speeds};
        uint32_t kind = random_below(&seed, 6);
        if (kind <= WALKERS) {
            values.targets = kind == WALKERS ? *change.targets : NULL;
            assert_ok(throng_world_add_agents(world, kind, change.count, &values, NULL, &error));
            continue;
        }
        draw_ids(&seed, world, &change);
        assert_ok(kind == WALKERS + 1
                      ? throng_world_write_agents(world, change.ids, change.count, &values, &error)
                      : throng_world_remove_agents(world, change.ids, change.count, &error));
    }
}

TEST(edited_worlds_agree_with_the_reference_and_with_each_other) {
    for (uint64_t run = 1; run <= 3; run++) {
        throng_world *world = make_world(MENAGERIE, test_backends[kernel_backend_count - 1]);
        throng_world *twin = make_world(MENAGERIE, THRONG_BACKEND_CPU);
        for (uint64_t step = 0; step < 30; step++) {
            edit_at_random(1000 * run + step, world);
            edit_at_random(1000 * run + step, twin);
            /* Loading gives other buffers and another grid, and must give the same bits. */
            population agents = read_agents(twin);
            assert_ok(world_load(twin, twin->scene, &agents, &error));
            population_destroy(&agents);

            verdict found = validate_world(world, twin, 0, 1);
            expect_only_failure(&found, NULL, "after random edits");
        }
        throng_world_destroy(world);
        throng_world_destroy(twin);
    }
}

TEST(every_back_end_keeps_the_same_roll) {
    throng_world *kernels = make_world(MENAGERIE, THRONG_BACKEND_CPU);
    throng_world *reference = make_world(MENAGERIE, THRONG_BACKEND_REFERENCE);
    for (uint64_t step = 0; step < 40; step++) {
        edit_at_random(step, kernels);
        edit_at_random(step, reference);
        step_world(kernels, step % 3 == 0);
        step_world(reference, step % 3 == 0);
        population ours = read_agents(kernels);
        population theirs = read_agents(reference);
        assert_true(ours.count == theirs.count && ours.next_id == theirs.next_id);
        for (uint32_t k = 0; k < ours.count; k++) {
            assert_int_equal(ours.agents[k].id, theirs.agents[k].id);
            assert_int_equal(ours.agents[k].group, theirs.agents[k].group);
            assert_near(ours.agents[k].max_speed, theirs.agents[k].max_speed, 1e-5);
        }
        population_destroy(&ours);
        population_destroy(&theirs);
    }
    throng_world_destroy(kernels);
    throng_world_destroy(reference);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edited_worlds_agree_with_the_reference_and_with_each_other),
        cmocka_unit_test(every_back_end_keeps_the_same_roll),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
