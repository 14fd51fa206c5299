/* A scene's life, and what a host may ask of it. */
#include "scene/scene.h"

#include "scene/document.h"
#include "scene/doors.h"
#include "scene/places.h"
#include "support/arena.h"
#include "support/memory.h"
#include "support/sized.h"

#include <string.h>

throng_scene *scene_create(void) {
    throng_scene *scene = memory_zeroed(1, sizeof *scene);
    arena *storage = memory_zeroed(1, sizeof *storage);
    if (!scene || !storage) {
        memory_release(scene);
        memory_release(storage);
        return NULL;
    }
    atomic_init(&scene->references, 1);
    scene->storage = storage;
    return scene;
}

throng_scene *scene_retain(const throng_scene *scene) {
    throng_scene *shared = (throng_scene *)scene;
    atomic_fetch_add(&shared->references, 1);
    return shared;
}

void throng_scene_destroy(throng_scene *scene) {
    if (scene && atomic_fetch_sub(&scene->references, 1) == 1) {
        document_release(scene->document);
        memory_release(scene->claims.claims.items);
        part_list_destroy(&scene->parts);
        arena_destroy(scene->storage);
        memory_release(scene->storage);
        memory_release(scene);
    }
}

uint32_t scene_claim_memories(throng_scene *scene, scene_group *group, uint32_t count,
                              const char *label) {
    uint32_t first = group->memory_count;
    group->memory_count += count;
    if (group->memory_count > scene->memory_count) {
        scene->memory_count = group->memory_count;
    }
    uint32_t owner = (uint32_t)(group - scene->groups);
    claim_list_add(&scene->claims, (state_claim){owner, label, "", first, count});
    return first;
}

uint32_t scene_claim_ledger(throng_scene *scene, uint32_t words, const char *label,
                            const char *name) {
    uint32_t first = scene->ledger_words;
    scene->ledger_words += words;
    claim_list_add(&scene->claims,
                   (state_claim){THE_LEDGER, label, name ? name : "", first, words});
    return first;
}

double scene_group_range(const scene_group *group) {
    double range = group->orca.enabled ? group->orca.range : group->pedestrian.range;
    for (uint32_t i = 0; i < group->behaviour_count; i++) {
        range = greater(range, group->behaviours[i].parameters.range);
    }
    return range;
}

void throng_scene_get_info(const throng_scene *scene, throng_scene_info *info) {
    throng_scene_info facts = {
        .dims = scene->dims,
        .agents = scene->agent_count,
        .groups = scene->group_count,
        .dt = scene->dt,
        .seed = scene->seed,
        .steps = scene->steps,
        .has_steps = scene->has_steps,
        .has_bounds = scene->has_bounds,
        .shapes = scene->shape_count,
        .kernels = scene->kernels.file_count,
        .exits = scene->exit_count,
        .sources = scene->source_count,
        .lines = scene->line_count,
        .areas = scene->area_count,
        .doors = scene->door_count,
    };
    memcpy(facts.edges, scene->edges, sizeof facts.edges);
    memcpy(facts.min, scene->min, sizeof facts.min);
    memcpy(facts.max, scene->max, sizeof facts.max);
    memcpy(facts.origin, scene->origin, sizeof facts.origin);
    uint32_t most_with_range = 0;
    for (uint32_t g = 0; g < scene->group_count; g++) {
        const scene_group *group = &scene->groups[g];
        uint32_t size = group->count + group->has_source;
        facts.has_solid_agents |= group->solid && size > 0;
        if (size > most_with_range && scene_group_range(group) > 0) {
            most_with_range = size;
            facts.range = scene_group_range(group);
        }
    }
    sized_export(info, &facts, sizeof facts);
}

const char *throng_scene_group_name(const throng_scene *scene, uint32_t group) {
    return group < scene->group_count ? scene->groups[group].name : NULL;
}

const char *throng_scene_file_path(const throng_scene *scene, size_t index) {
    const file_set *set = &scene->document->files;
    for (size_t i = 0; i < set->files.count; i++) {
        const char *path = file_set_at(set, i)->path;
        if (path && index-- == 0) {
            return path;
        }
    }
    return NULL;
}

const char *throng_scene_place_name(const throng_scene *scene, throng_place_kind kind,
                                    uint32_t index) {
    switch (kind) {
    case THRONG_PLACE_EXIT:
        return index < scene->exit_count ? scene->exits[index].name : NULL;
    case THRONG_PLACE_SOURCE:
        return index < scene->source_count ? scene->sources[index].name : NULL;
    case THRONG_PLACE_LINE:
        return index < scene->line_count ? scene->lines[index].name : NULL;
    case THRONG_PLACE_AREA:
        return index < scene->area_count ? scene->areas[index].zone.name : NULL;
    case THRONG_PLACE_DOOR:
        return index < scene->door_count ? scene->doors[index].name : NULL;
    default:
        return NULL;
    }
}

bool throng_scene_get_shape(const throng_scene *scene, size_t index, throng_shape *shape) {
    if (index >= scene->shape_count) {
        return false;
    }
    sized_export(shape, &scene->shapes[index], sizeof *shape);
    return true;
}
