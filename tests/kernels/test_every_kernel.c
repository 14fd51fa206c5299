/* Runs each kernel on small scenes, on OpenCL and on cpu. CTest runs this under Oclgrind, which
 * interprets the kernels and logs every race, stray access and use of an uninitialised value. */
#include "kernels/flocks.h"

#include <stdalign.h>
#include <stdlib.h>

#define MOST_AGENTS 100

static const char HUNT[] =
    "dims: 2\n"
    "world: {min: [0, 0], max: [12, 12], edges: [wrap, bounce]}\n"
    "obstacles: [sphere: {centre: [3, 3], radius: 1}, box: {min: [7, 7], max: [9, 8]}]\n"
    "groups:\n"
    "- {name: prey, count: 70, spawn: {speed: 3}, behaviours: [wall_avoidance: {look: "
    "hiding_spot},\n"
    "   otherwise: [hide: {target: hunters}, wander_jitter, wander_angle]]}\n"
    "- {name: hunters, count: 3, behaviours: [pursue: {target: prey},\n"
    "   follow_path: {path: [[1, 1], [5, 1], [5, 9]], patrol: true}]}\n";

/* The large body has more contacts than the kernel keeps at hand. */
static const char CROWD[] =
    "dt: 0.1\n"
    "world: {min: [0, 0], max: [5, 5], edges: bounce}\n"
    "groups:\n"
    "- {name: large, agents: [position: [2.5, 2.5]], radius: 1.5, max_speed: 9, solid: true}\n"
    "- {name: small, count: 30, radius: 0.2, solid: true, avoidance: {orca: {max_neighbours: 4}},\n"
    "   spawn: {speed: 2}, behaviours: [seek: {target: large}]}\n"
    "- {name: people, count: 12, preset: pedestrian, behaviours: [seek: {target: large}]}\n";

/* Enough agents, far enough apart, for a table of several tiles. */
static const char SPARSE[] =
    "{dims: 2, world: {min: [0, 0], max: [300, 300], edges: wrap}, groups: "
    "[{name: all, count: 2100, behaviours: [separation]}]}";

static const char FLOW[] =
    "dt: 0.5\n"
    "world: {min: [0, 0], max: [6, 6], edges: wrap}\n"
    "exits: {out: {sphere: {centre: [4, 3], radius: 1.5}}}\n"
    "sources: {in: {group: all, rate: 8, total: 12}}\n"
    "lines: {middle: {from: [3, 0], to: [3, 6]}}\n"
    "areas: {west: {box: {min: [0, 0], max: [3, 6]}}}\n"
    "groups: [{name: all, count: 30, exits: out, start_delay: {min: 0, max: 0.5},\n"
    "          behaviours: [seek: {target: [4, 3]}]}]\n";

static const char ROUTES[] =
    "dt: 0.6\n"
    "world: {min: [0, 0], max: [8, 8], edges: bounce}\n"
    "obstacles: [box: {min: [4, 0], max: [4.1, 3]}, sphere: {centre: [4, 5], radius: 1.3}]\n"
    "doors: {gap: {from: [4, 3], to: [4, 4], schedule: [{at: 0.6, open: false}]}}\n"
    "exits: {a: {box: {min: [7, 0], max: [8, 1]}}, b: {box: {min: [7, 7], max: [8, 8]}}}\n"
    "groups:\n"
    "- {name: leaving, count: 20, radius: {min: 0.2, max: 0.4},\n"
    "   behaviours: [navigate: {to: [a, b]}]}\n"
    "- {name: own, agents: [{position: [1, 1], target: [6, 1]}], behaviours: [navigate]}\n";

static void exercise(const char *scene, uint32_t lanes, uint32_t steps, bool queries) {
    throng_world_def def = {sizeof def, THRONG_BACKEND_OPENCL, .opencl_lanes = lanes,
                            .events = scene == FLOW};
    throng_world *world = make_world_with(scene, &def);
    step_world(world, steps);
    if (queries) {
        alignas(16) throng_instance instances[MOST_AGENTS];
        throng_instance_target target = {sizeof target, MOST_AGENTS, instances,
                                         .neighbour_range = 2};
        throng_explanation why = THRONG_INIT(throng_explanation);
        assert_ok(throng_world_read_instances(world, &target, &error));
        assert_ok(throng_world_explain(world, instances[0].id, &why, &error));
    }
    throng_world_def cpu = {sizeof cpu, .backend = THRONG_BACKEND_CPU};
    assert_int_equal(summarise_world(world).hash, hash_after(scene, &cpu, steps));
    throng_world_destroy(world);
}

TEST(flocks) {
    char *scene = mixed_flock(3, 70);
    exercise(scene, 1, 2, true);
    exercise(scene, 4, 1, true);
    free(scene);
}

TEST(a_scan_of_several_tiles) {
    exercise(SPARSE, 1, 1, false);
}

TEST(routes_doors_and_jams) {
    exercise(ROUTES, 1, 3, true);
}

TEST(targets_and_walls) {
    exercise(HUNT, 1, 2, true);
}

static uint64_t hash_after_edits(const throng_world_def *def) {
    throng_world *world = make_world_with(HUNT, def);
    const double points[2][3] = {{1, 1}, {11, 11}};
    throng_values values = {sizeof values, .positions = *points};
    size_t near = 0;
    assert_ok(throng_world_remove_agents(world, (throng_id[]){71, 4}, 2, &error));
    assert_ok(throng_world_add_agents(world, 0, 2, &values, NULL, &error));
    assert_ok(throng_world_write_agents(world, (throng_id[]){70, 9}, 2, &values, &error));
    assert_ok(throng_world_find_near(world, points[0], 3, NULL, 0, &near, &error));
    step_world(world, 1);
    uint64_t hash = summarise_world(world).hash + near;
    throng_world_destroy(world);
    return hash;
}

TEST(a_hosts_edits) {
    throng_world_def opencl = {sizeof opencl, THRONG_BACKEND_OPENCL, .opencl_lanes = 1};
    throng_world_def cpu = {sizeof cpu, .backend = THRONG_BACKEND_CPU};
    assert_int_equal(hash_after_edits(&opencl), hash_after_edits(&cpu));
}

TEST(crowds) {
    exercise(CROWD, 1, 1, false);
}

TEST(making_way) {
    exercise("{dt: 0.1, obstacles: [box: {min: [0, 2], max: [2, 3]}], groups: ["
             "{name: player, driven: true, agents: [{position: [-0.5, 1.5], velocity: [1, 0]}]},"
             "{name: idle, count: 12, radius: 0.2, solid: true,"
             "spawn: {box: {min: [0, 0], max: [2, 2]}}}]}",
             1, 2, false);
}

TEST(turnover) {
    exercise(FLOW, 1, 3, false);
}

TEST(a_users_kernel) {
    const char *scene =
        "{dims: 2, world: {min: [0, 0], max: [3, 3], edges: wrap}, groups: [{name: a, "
        "count: 20, spawn: {speed: 1}, behaviours: [kernel: {params: {noise: 1}, "
        "file: '" SOURCE_DIR "/examples/vicsek/vicsek.cl'}]}]}";
    throng_world_def def = {sizeof def, THRONG_BACKEND_OPENCL, .opencl_lanes = 1};
    throng_world *world = make_world_with(scene, &def);
    throng_validation *validation = NULL;
    assert_ok(throng_validation_create(world, NULL, &validation, &error));
    assert_ok(throng_validation_step(validation, &error));
    assert_true(throng_validation_passed(validation));
    throng_validation_destroy(validation);
    throng_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flocks),
        cmocka_unit_test(a_scan_of_several_tiles),
        cmocka_unit_test(routes_doors_and_jams),
        cmocka_unit_test(targets_and_walls),
        cmocka_unit_test(a_hosts_edits),
        cmocka_unit_test(a_users_kernel),
        cmocka_unit_test(crowds),
        cmocka_unit_test(making_way),
        cmocka_unit_test(turnover),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
