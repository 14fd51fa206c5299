/* A world's life: making it and stepping it. */
#include "world/world.h"

#include "support/error.h"
#include "support/log.h"
#include "support/memory.h"
#include "support/sized.h"

const char *throng_version(void) {
    return THRONG_VERSION;
}

static void forget_ground(throng_world *world) {
    arena_destroy(&world->ground_storage);
    world->ground_storage = (arena){0};
    world->ground = (free_space){0};
}

static void adopt_scene(throng_world *world, const throng_scene *scene) {
    throng_scene *previous = world->scene;
    world->scene = scene_retain(scene);
    world_disturb(world);
    forget_ground(world);
    memory_release(world->ledger);
    world->ledger = NULL;
    throng_scene_destroy(previous);
}

throng_status world_load_as_is(throng_world *world, const throng_scene *scene,
                               const population *agents, throng_error *error) {
    throng_status status = world->backend->ops->load(world->backend, scene, agents, error);
    TRY(status);
    world->extremes = agents->extremes;
    adopt_scene(world, scene);
    return THRONG_OK;
}

throng_status world_load(throng_world *world, const throng_scene *scene, population *agents,
                         throng_error *error) {
    population_measure(scene, agents);
    return world_load_as_is(world, scene, agents, error);
}

throng_status world_set_rules(throng_world *world, const throng_scene *scene, throng_error *error) {
    population nobody = {.extremes = world->extremes};
    population_measure(scene, &nobody);
    throng_status status =
        world->backend->ops->set_rules(world->backend, scene, nobody.extremes, error);
    TRY(status);
    world->extremes = nobody.extremes;
    adopt_scene(world, scene);
    return THRONG_OK;
}

void world_disturb(throng_world *world) {
    world->is_disturbed = true;
    world->ledger_step = UINT64_MAX;
}

throng_status world_count(const throng_world *world, headcount *heads, throng_error *error) {
    return world->backend->ops->count_heads(world->backend, heads, error);
}

throng_status world_check_not_lost(const throng_world *world, throng_error *error) {
    const throng_error *failure = world->backend->failure;
    if (failure && failure->status != THRONG_OK) {
        return FAIL(error, THRONG_ERROR_DEVICE, "the world was lost when %s", failure->message);
    }
    return THRONG_OK;
}

/* Takes over `engine`, even if it fails. */
static throng_status fill_on(backend *engine, uint32_t spare_copies, world_filler *fill,
                             const void *source, throng_world **world, throng_error *error) {
    throng_world *made = memory_zeroed(1, sizeof *made);
    if (!made) {
        engine->ops->destroy(engine);
        return fail_memory(error);
    }
    made->backend = engine;
    made->spare_copies = spare_copies;
    made->allocator = memory_allocator();
    throng_status status = fill(made, source, error);
    if (status != THRONG_OK) {
        throng_world_destroy(made);
        made = NULL;
    }
    *world = made;
    return status;
}

throng_status world_create_from(const throng_scene *scene, const throng_world_def *def,
                                world_filler *fill, const void *source, throng_world **world,
                                throng_error *error) {
    throng_world_def complete;
    sized_import(&complete, sizeof complete, def);
    backend *engine = NULL;
    if (backend_tries_gpu(&complete, scene)) {
        throng_error why;
        if (backend_create(&complete, scene, &engine, &why) == THRONG_OK &&
            fill_on(engine, complete.spare_copies, fill, source, world, &why) == THRONG_OK) {
            return THRONG_OK;
        }
        log_message((logger){complete.log, complete.log_context}, THRONG_LOG_WARNING,
                    "the GPU could not start: %s", why.message);
        complete.backend = THRONG_BACKEND_CPU;
    }
    TRY(backend_create(&complete, scene, &engine, error));
    return fill_on(engine, complete.spare_copies, fill, source, world, error);
}

static throng_status start_scene(throng_world *world, const void *source, throng_error *error) {
    const throng_scene *scene = source;
    /* Nobody has checked that the first agents of an edited scene still fit it. */
    throng_scene *checked = NULL;
    throng_scene_options options = {sizeof options, .allocator = world->allocator};
    throng_status status =
        scene->is_live ? throng_scene_build(scene, NULL, &options, &checked, error) : THRONG_OK;
    scene = checked ? checked : scene;
    population agents = {0};
    if (status == THRONG_OK) {
        status = world_check_room(world, scene, NULL, error);
    }
    if (status == THRONG_OK) {
        status = scene_spawn(scene, &agents, error);
    }
    if (status == THRONG_OK) {
        status = world_load(world, scene, &agents, error);
    }
    population_destroy(&agents);
    throng_scene_destroy(checked);
    return status;
}

throng_status world_create_on(backend *engine, const throng_scene *scene, throng_world **world,
                              throng_error *error) {
    return fill_on(engine, 0, start_scene, scene, world, error);
}

throng_status throng_world_create(const throng_scene *scene, const throng_world_def *def,
                                  throng_world **world, throng_error *error) {
    NEED(scene);
    NEED(world);
    NEED_SIZE(def);
    *world = NULL;
    ENTER_LIBRARY(allocator_in_def(def));
    return world_create_from(scene, def, start_scene, scene, world, error);
}

void throng_world_destroy(throng_world *world) {
    if (world) {
        world->backend->ops->destroy(world->backend);
        forget_ground(world);
        throng_scene_destroy(world->scene);
        memory_release(world->events.items);
        memory_release(world->ledger);
        memory_release(world);
    }
}

static throng_status take_steps(throng_world *world, uint32_t steps, throng_profile *profile,
                                throng_error *error) {
    throng_status status = THRONG_OK;
    world->events.count = 0;
    for (uint32_t k = 0; k < steps && status == THRONG_OK; k++) {
        status = world->backend->ops->step(world->backend, profile, error);
        if (status == THRONG_OK) {
            world->steps++;
            world->is_disturbed = false;
            status = world_collect_events(world, error);
        }
    }
    return status;
}

throng_status throng_world_step(throng_world *world, uint32_t steps, throng_error *error) {
    ENTER_WORLD(world);
    return take_steps(world, steps, NULL, error);
}

throng_status throng_world_profile_step(throng_world *world, throng_profile *profile,
                                        throng_error *error) {
    ENTER_WORLD(world);
    NEED(profile);
    NEED_SIZE(profile);
    throng_profile times = THRONG_INIT(throng_profile);
    TRY(take_steps(world, 1, &times, error));
    sized_export(profile, &times, sizeof times);
    return THRONG_OK;
}

throng_status throng_world_finish(throng_world *world, throng_error *error) {
    ENTER_WORLD(world);
    return world->backend->ops->finish(world->backend, error);
}

static bool calls_inexact(const throng_scene *scene) {
    const kernel_file *file = scene->kernels.files;
    while (file && !file->inexact) {
        file = file->next;
    }
    return file != NULL;
}

void throng_world_get_info(const throng_world *world, throng_world_info *info) {
    /* A device that has failed leaves the last count, and the next call with a status says so. */
    headcount heads = {0};
    (void)world_count(world, &heads, NULL);
    throng_world_info found = {
        .size = sizeof found,
        .steps = world->steps,
        .time = scene_time_at(world->scene, world->steps),
        .agents = heads.agents,
        .lanes = world->backend->lanes,
        .same_bits = world->backend->same_bits && !calls_inexact(world->scene),
    };
    sized_export(info, &found, sizeof found);
}

void throng_world_get_device(const throng_world *world, throng_device_info *info) {
    sized_export(info, &world->backend->device, sizeof world->backend->device);
}
