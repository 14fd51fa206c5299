#include "mathematics/kept_worlds.h"

#include "world/world.h"

/* By back end, and by whether it is 3D. */
static throng_world *kept[THRONG_BACKEND_REFERENCE + 1][2];

static void restart(throng_world *world, throng_scene *scene) {
    population agents;
    assert_ok(scene_spawn(scene, &agents, &error));
    world->steps = 0;
    assert_ok(world_load(world, scene, &agents, &error));
    population_destroy(&agents);
}

throng_world *start_world(const char *source, throng_backend kind) {
    throng_scene *scene = make_scene(source);
    throng_world **world = &kept[kind][scene->dims == 3];
    if (*world) {
        restart(*world, scene);
    } else {
        *world = make_world(source, kind);
    }
    throng_scene_destroy(scene);
    return *world;
}

int release_kept_worlds(__attribute__((unused)) void **cmocka_state) {
    for (size_t kind = 0; kind < COUNT_OF(kept); kind++) {
        throng_world_destroy(kept[kind][0]);
        throng_world_destroy(kept[kind][1]);
    }
    return 0;
}
