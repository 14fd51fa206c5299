/* Opening a checkpoint, into a world that runs or a new one. */
#include "checkpoint/sections.h"

#include "scene/edit/revision.h"
#include "support/entry.h"
#include "support/memory.h"
#include "support/memory_room.h"

#include <stdio.h>

#define LONG_ENOUGH_TO_BELIEVE ((size_t)1 << 20)

typedef struct checkpoint {
    throng_scene *scene;
    saved_state state;
} checkpoint;

/* Destroy it even if this fails. */
static throng_status checkpoint_read(const void *bytes, size_t size, const throng_scene *running,
                                     checkpoint *saved, throng_error *error) {
    *saved = (checkpoint){0};
    byte_reader sections[SECTION_COUNT];
    TRY(container_open(bytes, size, sections, error));
    TRY(read_scene_sections(sections, running, &saved->scene, error));
    TRY(read_state_sections(sections, saved->scene, &saved->state, error));
    return check_agreement(saved->scene, &saved->state.agents, error);
}

static void checkpoint_destroy(checkpoint *saved) {
    population_destroy(&saved->state.agents);
    throng_scene_destroy(saved->scene);
}

static throng_status load(throng_world *world, const checkpoint *saved, throng_error *error) {
    throng_scene *timed = NULL;
    scene_clock clock = {saved->state.clock_step, saved->state.clock_time};
    TRY(scene_on_clock(saved->scene, clock, &timed, error));
    throng_status status = world_load_as_is(world, timed, &saved->state.agents, error);
    throng_scene_destroy(timed);
    TRY(status);
    world->steps = saved->state.agents.step;
    world->events.count = 0;
    world->overlap_before_load = saved->state.overlap;
    return THRONG_OK;
}

throng_status throng_world_restore(throng_world *world, const void *bytes, size_t size,
                                   throng_error *error) {
    ENTER_WORLD(world);
    checkpoint saved;
    throng_status status = checkpoint_read(bytes, size, world->scene, &saved, error);
    if (status == THRONG_OK) {
        status = load(world, &saved, error);
    }
    checkpoint_destroy(&saved);
    return status;
}

static throng_status start_from(throng_world *world, const void *source, throng_error *error) {
    const checkpoint *saved = source;
    TRY(world_check_room(world, saved->scene, &saved->state.agents, error));
    return load(world, saved, error);
}

throng_status throng_world_open(const void *bytes, size_t size, const throng_world_def *def,
                                throng_world **world, throng_error *error) {
    NEED(world);
    NEED_SIZE(def);
    *world = NULL;
    ENTER_LIBRARY(allocator_in_def(def));
    checkpoint saved;
    throng_status status = checkpoint_read(bytes, size, NULL, &saved, error);
    if (status == THRONG_OK) {
        status = world_create_from(saved.scene, def, start_from, &saved, world, error);
    }
    checkpoint_destroy(&saved);
    return status;
}

/* Reads what the header promises, and a byte more to show whether the file goes on. The room grows
 * with what arrives, since the header may lie. */
static throng_status read_file(FILE *file, const char *path, unsigned char **bytes, size_t *size,
                               throng_error *error) {
    for (size_t room = HEADER_SIZE;;) {
        unsigned char *grown = memory_resize(*bytes, room);
        if (!grown) {
            return fail_memory(error);
        }
        *bytes = grown;
        *size += fread(grown + *size, 1, room - *size, file);
        uint64_t promised = container_size(grown, *size);
        if (*size < room || *size > promised) {
            return THRONG_OK;
        }
        /* The agents take about as much again once they are unpacked. */
        shortage why;
        uint64_t unread = promised < UINT64_MAX / 2 ? 2 * promised - *size : UINT64_MAX;
        if (*size > LONG_ENOUGH_TO_BELIEVE && memory_is_short(written_bytes(unread), &why)) {
            return FAIL_INPUT(error, "%s: too large: opening it needs %s", path, why.text);
        }
        room = promised / 8 < room ? promised + 1 : 8 * room;
    }
}

throng_status throng_world_open_file(const char *path, const throng_world_def *def,
                                     throng_world **world, throng_error *error) {
    NEED(path);
    NEED(world);
    *world = NULL;
    ENTER_LIBRARY(allocator_in_def(def));
    FILE *file = fopen(path, "rb");
    if (!file) {
        return fail_unreadable(path, error);
    }
    unsigned char *bytes = NULL;
    size_t size = 0;
    throng_status status = read_file(file, path, &bytes, &size, error);
    if (status == THRONG_OK && ferror(file)) {
        status = fail_unreadable(path, error);
    } else if (status == THRONG_OK) {
        status = throng_world_open(bytes, size, def, world, error);
        if (status == THRONG_ERROR_INPUT && error) {
            input_error(error, "%s: %s", path, error->message);
        }
    }
    (void)fclose(file);
    memory_release(bytes);
    return status;
}
