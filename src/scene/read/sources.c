/* Sources, which add agents to a group while the world runs. */
#include "scene/read/reader.h"

#include "scene/scene_limits.h"
#include "scene/spawn/ground.h"
#include "scene/spawn/spots.h"
#include "shared/ledger.h"

enum {
    FEWEST_TRIES = 32,
    TRIES_PER_AGENT = 4,
    SPOTS_PER_TRY = 4,
    USUAL_SPOTS = 1024,
    SPOTS_TO_SHARE = 1 << 18 /* so that thousands of sources load quickly too */
};

throng_status list_sourced_groups(const scene_reader *reader, const node *map, name_index *names) {
    for (const node *entry = map ? map->first : NULL; entry; entry = entry->next) {
        node *name = node_get(entry, "group");
        if (name && name->text && !name_index_set(names, reader->scratch, name->text, name)) {
            return fail_memory(reader->error);
        }
    }
    return THRONG_OK;
}

static throng_status read_timetable(const scene_reader *reader, const node *map,
                                    scene_source *source) {
    throng_error *error = reader->error;
    const node *rate = node_get(map, "rate");
    TRY(read_number(rate, &positive_number, &source->rate, error));
    double each_step = ceil(source->rate * reader->scene->dt);
    if (each_step > MAX_ENTRIES_PER_STEP) {
        return FAIL_AT(error, rate, "makes %.0f agents in a step, above the limit of %d", each_step,
                       MAX_ENTRIES_PER_STEP);
    }
    source->tries = FEWEST_TRIES + TRIES_PER_AGENT * (uint32_t)each_step;

    uint64_t total = ENDLESS;
    TRY(read_window(reader, map, &source->start, &source->end));
    TRY(read_whole(node_get(map, "total"), 0, ENDLESS, &total, error));
    source->total = (uint32_t)total;
    return THRONG_OK;
}

static throng_status read_motion(const scene_reader *reader, const node *map,
                                 scene_source *source) {
    const node *speed = node_get(map, "speed");
    const node *velocity = node_get(map, "velocity");
    if (speed && velocity) {
        return FAIL_AT(reader->error, velocity, "expected either \"speed\" or \"velocity\"");
    }
    source->speed = reader->scene->groups[source->group].origin->speed;
    source->has_velocity = velocity != NULL;
    TRY(read_number(speed, &size_number, &source->speed, reader->error));
    return read_vector(velocity, reader->scene->dims, source->velocity, reader->error);
}

static throng_status read_ground(const scene_reader *reader, const node *map,
                                 scene_source *source) {
    const group_origin *origin = reader->scene->groups[source->group].origin;
    if (node_get(map, "box") || node_get(map, "sphere") || node_get(map, "area") ||
        origin->listed) {
        TRY(read_region(reader, map, &source->region));
    } else {
        source->region = origin->region;
        TRY(count_vertices(reader, map, &source->region.area));
    }
    if (bounds_are_empty(&source->region.box)) {
        return FAIL_AT(reader->error, map,
                       "expected a box, sphere or area, as the group has no region to spawn in");
    }
    return THRONG_OK;
}

static throng_status check_targets(const scene_reader *reader, const node *at,
                                   const scene_group *kin) {
    for (uint32_t i = 0; i < kin->behaviour_count; i++) {
        if (kin->behaviours[i].targets[0].kind == TARGET_OWN) {
            return FAIL_AT(reader->error, at,
                           "the group's %s names no target, and agents from a source bring none",
                           behaviour_name(kin->behaviours[i].kind));
        }
    }
    return THRONG_OK;
}

static throng_status read_source(const scene_reader *reader, const node *map,
                                 scene_source *source) {
    TRY(check_keys(map,
                   NAMES("group", "rate", "start", "end", "total", "box", "sphere", "area", "speed",
                         "velocity"),
                   reader->error));
    TRY(require_keys(map, NAMES("group", "rate"), reader->error));
    const node *name = node_get(map, "group");
    TRY(read_group_name(reader, name, &source->group));
    TRY(check_targets(reader, name, &reader->scene->groups[source->group]));
    reader->scene->groups[source->group].has_source = true;
    TRY(read_timetable(reader, map, source));
    TRY(read_motion(reader, map, source));
    return read_ground(reader, map, source);
}

throng_status read_sources(const scene_reader *reader, const node *map) {
    if (!map) {
        return THRONG_OK;
    }
    throng_scene *scene = reader->scene;
    void *places = NULL;
    name_index names = {0};
    TRY(read_places(reader, map, sizeof *scene->sources, &places, &names));
    scene->sources = places;
    double each_step = 0;
    for (const node *entry = map->first; entry; entry = entry->next) {
        scene_source *source = &scene->sources[scene->source_count++];
        TRY(read_source(reader, entry, source));
        each_step += ceil(source->rate * scene->dt);
        if (each_step > MAX_ENTRIES_IN_ALL) {
            return FAIL_AT(
                reader->error, entry,
                "brings the agents that all sources make in a step above the limit of %d",
                MAX_ENTRIES_IN_ALL);
        }
    }
    return THRONG_OK;
}

/* Where bodies fit and can reach their goal depends on all of these. */
static uint64_t spots_key(const scene_reader *reader, const node *root, const node *map,
                          const scene_source *source) {
    const throng_scene *scene = reader->scene;
    const group_entry *entry = &reader->entries[source->group];
    const scene_group *group = entry->group;
    const node *inputs[] = {node_get(entry->map, "spawn"),  node_get(entry->map, "agents"),
                            node_get(entry->map, "radius"), node_get(entry->map, "preset"),
                            node_get(root, "exits"),        node_get(root, "doors")};
    uint64_t key = digest_word(layout_key(reader, "spots", map), scene->walls_digest);
    for (size_t k = 0; k < sizeof inputs / sizeof(const node *); k++) {
        key = digest_word(key, inputs[k] ? node_digest(inputs[k]) : 0);
    }
    for (uint32_t k = 0; k < group->behaviour_count; k++) {
        if (group->behaviours[k].kind == BEHAVIOUR_NAVIGATE) {
            key = digest_word(key, node_digest(group->behaviours[k].written));
        }
    }
    key = digest_word(digest_word(key, scene->seed), (uint64_t)(source - scene->sources));
    return digest_word(key, source->spot_count);
}

/* `space` is made when it is first needed. */
static throng_status make_spots(const scene_reader *reader, const node *map,
                                const scene_source *source, free_space *space, allowance *draws,
                                scene_part *part) {
    if (!space->scene) {
        TRY(free_space_create(reader->scene, reader->scratch, space, reader->error));
    }
    scene_spot *spots = arena_allocate(&part->storage, source->spot_count, sizeof *spots);
    if (!spots) {
        return fail_memory(reader->error);
    }
    TRY(spots_draw(space, source, node_locate(map).text, draws, spots, reader->error));
    part->value = spots;
    return THRONG_OK;
}

throng_status find_source_spots(const scene_reader *reader, const node *root) {
    throng_scene *scene = reader->scene;
    const node *list = node_get(root, "sources");
    free_space space = {0};
    allowance draws = allowance_for_draws();
    scene_source *source = scene->sources;
    for (const node *map = list ? list->first : NULL; map; map = map->next, source++) {
        double share = lesser(USUAL_SPOTS, (double)SPOTS_TO_SHARE / scene->source_count);
        source->spot_count = (uint32_t)greater(share, SPOTS_PER_TRY * source->tries);
        scene_part *part = NULL;
        TRY(reader_part(reader, spots_key(reader, root, map, source), &part));
        if (!part->value) {
            TRY(make_spots(reader, map, source, &space, &draws, part));
        }
        source->spots = part->value;
    }
    return THRONG_OK;
}
