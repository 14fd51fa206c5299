#include "editing/fair.h"

#include <stdlib.h>
#include <string.h>

static const char FAIR[] =
    "dt: 0.05\n"
    "seed: 7\n"
    "walkable: ground.map\n"
    "obstacles: [sphere: {centre: [4, 6], radius: 0.5}, polygon: [[12, 6], [13, 6], [13, 7]]]\n"
    "doors:\n"
    "  north: {from: [8, 6], to: [8, 8], schedule: [{at: 4, open: false}, {at: 30, open: true}]}\n"
    "  south: {from: [8, 0], to: [8, 2]}\n"
    "exits:\n"
    "  east: {box: {min: [15, 0], max: [16, 2]}}\n"
    "  corner: {box: {min: [15, 6], max: [16, 8]}}\n"
    "sources:\n"
    "  tram: {group: visitors, box: {min: [0, 0], max: [2, 8]}, rate: 0.8}\n"
    "lines:\n"
    "  gate: {from: [10, 0], to: [10, 8]}\n"
    "areas:\n"
    "  lawn: {box: {min: [2, 0], max: [7, 8]}}\n"
    "groups:\n"
    "- {name: visitors, count: 6, spawn: {box: {min: [1, 1], max: [6, 7]}}, preset: pedestrian,\n"
    "   start_delay: {min: 0, max: 3}, behaviours: [navigate: {to: [east, corner]}]}\n"
    "- {name: queue, count: 3, radius: 0.2, max_speed: 1, solid: true, avoidance: orca,\n"
    "   behaviours: [navigate: {target: [3, 3]}]}\n"
    "- {name: pigeons, count: 8, radius: {min: 0.05, max: 0.1}, max_speed: 1.5,\n"
    "   behaviours: [wander_jitter, wander_angle, separation, flee: {target: [8, 4]}]}\n"
    "- {name: stewards, agents: stewards.csv, max_speed: 1,\n"
    "   behaviours: [follow_path: {path: [[10, 1], [14, 1], [14, 4]], patrol: true}]}\n"
    "- {name: couriers, count: 0, max_speed: 0.5, behaviours: [arrive]}\n"
    "- {name: mayor, driven: true, solid: true, agents: [{position: [3, 4], velocity: [0.05, "
    "0]}]}\n"
    "- {name: aide, agents: [{position: [2, 4], offset: [-1, 0]}], max_speed: 1,\n"
    "   behaviours: [offset_pursuit: {target: {agent: 19}}]}\n";

static const char GROUND[] = "type octile\nheight 8\nwidth 16\nmap\n"
                             "................\n................\n"
                             "........@.......\n........@.......\n"
                             "........@.......\n........@.......\n"
                             "................\n................\n";

static const char TABLE[] = "x,y,radius\n10,1,0.25\n14,3,0.35\n";

throng_world *open_fair(throng_backend kind) {
    throng_draft *draft = NULL;
    assert_ok(throng_draft_create(NULL, &draft, &error));
    throng_draft_set_yaml(draft, "", FAIR);
    throng_draft_add_file(draft, "ground.map", GROUND, strlen(GROUND));
    throng_draft_add_file(draft, "stewards.csv", TABLE, strlen(TABLE));
    throng_scene *scene = NULL;
    assert_ok(throng_scene_build(NULL, draft, NULL, &scene, &error));
    throng_draft_destroy(draft);

    throng_world *world = NULL;
    throng_world_def def = {sizeof def, kind, .threads = 1};
    assert_ok(throng_world_create(scene, &def, &world, &error));
    throng_scene_destroy(scene);
    return world;
}

static void change_agents(throng_world *world, uint64_t round) {
    const double position[3] = {1, 1 + (double)(round % 6)};
    const double target[3] = {6, 1.0 / 3 + (double)(round % 5)};
    throng_values values = {sizeof values, .positions = position, .targets = target};
    assert_ok(throng_world_add_agents(world, COURIERS, 1, &values, NULL, &error));
    const throng_id pigeon = 9 + round;
    assert_ok(throng_world_remove_agents(world, &pigeon, round < 6, &error));
}

/* The scene has two obstacles of its own, so the stall of round n has the handle 3 + n. */
static void move_stall(throng_world *world, uint64_t round) {
    const double centre[3] = {5, round % 2 ? 1.5 : 4.25};
    throng_shape stall = {sizeof stall, .points = centre, .point_count = 1, .radius = 0.7};
    throng_obstacle_handle handle = 0;
    assert_ok(throng_world_add_obstacles(world, &stall, 1, &handle, &error));
    assert_int_equal(handle, 3 + round);
    handle--;
    assert_ok(throng_world_remove_obstacles(world, &handle, round > 0, &error));
}

static void meddle(throng_world *world, uint64_t step) {
    const uint64_t round = step / 150;
    const double scare[3] = {(double)(step % 160) / 10, 4};
    const double stand[3] = {round % 2 ? 3 : 11, 3};
    assert_ok(
        throng_world_set_target(world, "groups.pigeons.behaviours.flee.target", scare, &error));
    switch (step % 150) {
    case 20:
        change_agents(world, round);
        break;
    case 40:
        move_stall(world, round);
        break;
    case 60:
        assert_ok(throng_world_set_door(world, "south", round % 2 == 0, &error));
        break;
    case 80:
        assert_ok(throng_world_set(world, "sources.tram.rate", round % 2 ? "0.5" : "1", &error));
        assert_ok(
            throng_world_set(world, "groups.pigeons.max_speed", round % 2 ? "1" : "2", &error));
        break;
    case 100:
        assert_ok(throng_world_set_target(world, "groups.queue.behaviours.navigate.target", stand,
                                          &error));
        break;
    default:
        break;
    }
}

void run_fair(throng_world *world, uint64_t last) {
    for (uint64_t step = info_of(world).steps; step < last; step++) {
        meddle(world, step);
        step_world(world, 1);
    }
}

checkpoint save_world(throng_world *world) {
    checkpoint saved = {0};
    assert_ok(throng_world_save(world, NULL, 0, &saved.size, &error));
    saved.bytes = malloc(saved.size);
    assert_ok(throng_world_save(world, saved.bytes, saved.size, &saved.size, &error));
    return saved;
}

throng_world *open_world(checkpoint saved, throng_backend kind) {
    throng_world *world = NULL;
    throng_world_def def = {sizeof def, kind, .threads = 1};
    assert_ok(throng_world_open(saved.bytes, saved.size, &def, &world, &error));
    return world;
}

void assert_saves_as(throng_world *world, checkpoint expected) {
    checkpoint found = save_world(world);
    assert_int_equal(found.size, expected.size);
    assert_memory_equal(found.bytes, expected.bytes, found.size);
    free(found.bytes);
}
