#include "extremes/heap.h"

#include "support/worlds.h"
#include "validation/verdict.h"

#include <math.h>
#include <stdlib.h>

#define SAMPLE 24

/* Solid bodies would spawn apart, so the host piles them up. All go much the same way, so that
 * sums of velocities grow as large as they can. */
static throng_world *make_heap(const char *scene, throng_backend kind) {
    throng_world *world = make_world(scene, kind);
    size_t count = info_of(world).agents;
    double *positions = calloc(3 * count, sizeof *positions);
    double *velocities = calloc(3 * count, sizeof *velocities);
    uint64_t seed = 1;
    for (size_t i = 0; i < count; i++) {
        velocities[3 * i] = random_between(&seed, 3, 3.4);
        velocities[3 * i + 1] = random_between(&seed, -0.5, 0.5);
    }
    throng_values values = {sizeof values, .positions = positions, .velocities = velocities};
    assert_ok(throng_world_write_agents(world, NULL, count, &values, &error));
    free(positions);
    free(velocities);
    return world;
}

static void step_heap(const char *scene, const char *const *checks) {
    throng_world *world = make_heap(scene, THRONG_BACKEND_CPU);
    throng_world *twin = kernel_backend_count > 1 ? make_heap(scene, THRONG_BACKEND_OPENCL) : NULL;
    verdict found = validate_world(world, twin, SAMPLE, 1);
    expect_only_failure(&found, NULL, scene);
    for (; *checks; checks++) {
        const throng_check *check = find_check(&found, *checks);
        assert_true(check->compared > check->undecided);
    }
    population all = read_agents(world);
    for (uint32_t i = 0; i < all.count; i++) {
        assert_between(length_of(all.agents[i].position), 1e-9, 0.1);
    }
    population_destroy(&all);
    throng_world_destroy(twin);
    throng_world_destroy(world);
}

void step_heap_of_birds(uint32_t count) {
    text_builder scene = {0};
    append(&scene,
           "dims: 3\nworld: {min: [-50, -50, -50], max: [50, 50, 50], edges: wrap}\n"
           "groups: [{name: birds, count: %u, behaviours: [cohesion, separation, velocity_match]}]",
           count);
    step_heap(scene.data, (const char *[]){"cohesion", "separation", "velocity_match", NULL});
    free(scene.data);
}

void step_heap_of_bodies(uint32_t count) {
    double side = ceil(sqrt(count));
    text_builder scene = {0};
    append(&scene,
           "world: {min: [%g, %g], max: [%g, %g]}\ngroups:\n"
           "- &one {name: bodies, count: %u, radius: 0.2, solid: true,\n"
           "        behaviours: [seek: {target: [9, 9]}]}\n"
           "- {<<: *one, name: units, avoidance: orca}\n"
           "- {<<: *one, name: people, count: %u, preset: pedestrian}\n",
           -side, -side, side, side, count / 3, count - count / 3 * 2);
    step_heap(scene.data, (const char *[]){"contacts", "orca", "pedestrian", NULL});
    free(scene.data);
}
