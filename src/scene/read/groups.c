/* Groups: how many agents, where they come from, and their bodies. */
#include "scene/read/reader.h"

#include "scene/scene_limits.h"

#include <string.h>

static throng_status read_name(scene_reader *reader, group_entry *entry) {
    TRY(require_keys(entry->map, NAMES("name"), reader->error));
    const node *at = node_get(entry->map, "name");
    if (!at->text || !*at->text || strlen(at->text) > MAX_NAME_BYTES) {
        return FAIL_EXPECTED(reader->error, at,
                             at->kind == NODE_EMPTY ? "a name (in quotes if it is null or ~)"
                                                    : "a name of 1 to 255 bytes");
    }
    const group_entry *namesake = name_index_get(&reader->entries_by_name, at->text);
    if (namesake) {
        return FAIL_AT(reader->error, at, "duplicate group name \"%s\", given first on line %u",
                       at->text, namesake->map->line);
    }
    entry->group->name = arena_copy_text(reader->scene->storage, at->text, strlen(at->text));
    if (!entry->group->name ||
        !name_index_set(&reader->entries_by_name, reader->scratch, at->text, entry)) {
        return fail_memory(reader->error);
    }
    return THRONG_OK;
}

static throng_status read_size(const scene_reader *reader, group_entry *entry) {
    const node *agents = node_get(entry->map, "agents");
    const node *count = node_get(entry->map, "count");
    const node *scattering = count ? count : node_get(entry->map, "spawn");
    if (agents && scattering) {
        return FAIL_AT(reader->error, scattering,
                       "cannot go with \"agents\", which takes the place of count and spawn");
    }
    if (agents) {
        return names_table(agents) ? THRONG_OK : read_listed_agents(reader, entry, agents);
    }
    if (!count && !name_index_get(&reader->sourced_groups, entry->group->name)) {
        return FAIL_AT(reader->error, entry->map, "expected either \"count\" or \"agents\"");
    }
    uint64_t number = 0;
    TRY(read_whole(count, 0, MAX_AGENTS, &number, reader->error));
    entry->group->count = (uint32_t)number;
    node_place place = node_locate(count ? count : entry->map);
    entry->group->origin->place =
        arena_copy_text(reader->scene->storage, place.text, strlen(place.text));
    return entry->group->origin->place ? THRONG_OK : fail_memory(reader->error);
}

static throng_status read_driven(const scene_reader *reader, const group_entry *entry) {
    TRY(read_switch(node_get(entry->map, "driven"), &entry->group->driven, reader->error));
    const char *const *key = NAMES("behaviours", "avoidance", "preset", "start_delay");
    for (; entry->group->driven && *key; key++) {
        const node *at = node_get(entry->map, *key);
        if (at && (at->kind != NODE_LIST || at->first)) {
            return FAIL_AT(reader->error, at,
                           "cannot go with \"driven\", since only the host steers such agents");
        }
    }
    return THRONG_OK;
}

static throng_status add_group(scene_reader *reader, const node *map) {
    throng_scene *scene = reader->scene;
    TRY(check_keys(map,
                   NAMES("name", "count", "spawn", "agents", "preset", "radius", "max_speed",
                         "max_accel", "turn_speed", "accel_limit", "solid", "driven", "avoidance",
                         "start_delay", "exits", "targets", "behaviours"),
                   reader->error));
    group_entry *entry = &reader->entries[scene->group_count];
    scene_group *group = &scene->groups[scene->group_count++];
    *entry = (group_entry){.map = map, .group = group};
    group->origin = arena_allocate(scene->storage, 1, sizeof *group->origin);
    if (!group->origin) {
        return fail_memory(reader->error);
    }
    TRY(read_name(reader, entry));
    TRY(read_size(reader, entry));
    return read_driven(reader, entry);
}

static throng_status number_agents(const scene_reader *reader) {
    throng_scene *scene = reader->scene;
    for (uint32_t g = 0; g < scene->group_count; g++) {
        group_entry *entry = &reader->entries[g];
        entry->written_first_id = entry->group->first_id = scene->agent_count;
        entry->written_count = entry->group->count;
        scene->agent_count += entry->group->count;
        if (scene->agent_count > MAX_AGENTS) {
            return FAIL_AT(reader->error, entry->map,
                           "brings the agents to %u, above the limit of %d", scene->agent_count,
                           MAX_AGENTS);
        }
    }
    return THRONG_OK;
}

throng_status read_group_sizes(scene_reader *reader, const node *list) {
    if (list->kind != NODE_LIST) {
        return FAIL_EXPECTED(reader->error, list, "a list of groups");
    }
    size_t count = node_count(list);
    if (count > MAX_GROUPS) {
        return FAIL_AT(reader->error, list, "more groups than the limit of %d", MAX_GROUPS);
    }
    reader->scene->groups = arena_allocate(reader->scene->storage, count, sizeof(scene_group));
    reader->entries = arena_allocate(reader->scratch, count, sizeof(group_entry));
    if (!reader->scene->groups || !reader->entries) {
        return fail_memory(reader->error);
    }
    for (const node *map = list->first; map; map = map->next) {
        TRY(add_group(reader, map));
    }
    TRY(read_tables(reader));
    return number_agents(reader);
}

static throng_status read_normal(const node *map, const number_range *range, distribution *values,
                                 throng_error *error) {
    double mean = 0;
    TRY(require_keys(map, NAMES("mean", "sd"), error));
    TRY(read_number(node_get(map, "mean"), range, &mean, error));
    TRY(read_number(node_get(map, "sd"), &size_number, &values->sd, error));
    /* The same cut on both sides keeps the mean. */
    double cut = lesser(3 * values->sd, 0.9 * mean);
    values->low = mean - cut;
    values->high = mean + cut;
    return THRONG_OK;
}

throng_status read_distribution(const node *at, const number_range *range, distribution initial,
                                distribution *values, throng_error *error) {
    if (!at) {
        *values = initial;
        return THRONG_OK;
    }
    if (at->kind != NODE_MAP) {
        double number = 0;
        TRY(read_number(at, range, &number, error));
        *values = (distribution){.low = number, .high = number};
        return THRONG_OK;
    }
    TRY(check_keys(at, NAMES("mean", "sd", "min", "max"), error));
    if (node_count(at) > 2) {
        return FAIL_AT(error, at, "expected either {mean, sd} or {min, max}");
    }
    if (node_get(at, "mean") || node_get(at, "sd")) {
        return read_normal(at, range, values, error);
    }
    TRY(require_keys(at, NAMES("min", "max"), error));
    TRY(read_number(node_get(at, "min"), range, &values->low, error));
    TRY(read_number(node_get(at, "max"), range, &values->high, error));
    if (values->high < values->low) {
        return FAIL_EXPECTED(error, node_get(at, "max"), "at least as much as min");
    }
    return THRONG_OK;
}

static throng_status read_spawn(const scene_reader *reader, const group_entry *entry) {
    group_origin *origin = entry->group->origin;
    const node *spawn = node_get(entry->map, "spawn");
    TRY(check_keys(spawn, NAMES("box", "sphere", "area", "speed"), reader->error));
    TRY(read_number(node_get(spawn, "speed"), &size_number, &origin->speed, reader->error));
    TRY(read_region(reader, spawn, &origin->region));
    if (entry->group->count > 0 && bounds_are_empty(&origin->region.box)) {
        return FAIL_AT(reader->error, spawn ? spawn : entry->map,
                       "expected a box, sphere or area under \"spawn\", as the scene has no "
                       "world or walkable area to spawn in");
    }
    return THRONG_OK;
}

static double largest_radius(const scene_group *group) {
    const group_origin *origin = group->origin;
    double radius = origin->radius.high;
    for (uint32_t i = 0; origin->listed && i < group->count; i++) {
        radius = greater(radius, origin->listed[i].radius);
    }
    return radius;
}

static throng_status read_orca(const scene_reader *reader, const node *at, scene_group *group) {
    scene_orca *orca = &group->orca;
    throng_error *error = reader->error;
    TRY(check_keys(at->text && same_key(at->text, "orca") ? NULL : at,
                   NAMES("range", "max_neighbours", "time_horizon", "wall_time_horizon", "unstick"),
                   error));
    if (reader->scene->dims != 2) {
        return FAIL_AT(error, at,
                       "ORCA works in 2D only, and dims is 3; in 3D use \"solid\" with the "
                       "behaviour collision_avoidance");
    }
    *orca = (scene_orca){
        .enabled = true,
        .unstick = true,
        .range = greater(3, 6 * largest_radius(group)), /* to see well before touching */
        .time_horizon = 2,
        .wall_time_horizon = 0.25};
    uint64_t neighbours = 10;
    TRY(read_whole(node_get(at, "max_neighbours"), 1, MAX_ORCA_NEIGHBOURS, &neighbours, error));
    orca->max_neighbours = (uint32_t)neighbours;
    TRY(read_number(node_get(at, "range"), &positive_number, &orca->range, error));
    TRY(read_number(node_get(at, "time_horizon"), &positive_number, &orca->time_horizon, error));
    TRY(read_number(node_get(at, "wall_time_horizon"), &positive_number, &orca->wall_time_horizon,
                    error));
    return read_switch(node_get(at, "unstick"), &orca->unstick, error);
}

/* A method's name, or a map from its name to its keys. */
static throng_status read_avoidance(const scene_reader *reader, const node *at, bool is_pedestrian,
                                    scene_group *group) {
    const node *orca = node_get(at, "orca");
    const node *pedestrian = node_get(at, "pedestrian");
    if (at && at->kind == NODE_TEXT) {
        unsigned choice = 0;
        TRY(read_choice(at, NAMES("orca", "pedestrian", "none"), &choice, reader->error));
        orca = choice == 0 ? at : NULL;
        pedestrian = choice == 1 ? at : NULL;
        is_pedestrian = false;
    } else {
        TRY(check_keys(at, NAMES("orca", "pedestrian"), reader->error));
    }
    if (orca && pedestrian) {
        return FAIL_AT(reader->error, at, "expected either \"orca\" or \"pedestrian\", not both");
    }
    if (orca) {
        return read_orca(reader, orca, group);
    }
    return pedestrian || is_pedestrian
               ? read_pedestrian(reader, pedestrian, largest_radius(group), group)
               : THRONG_OK;
}

throng_status read_group_rules(const scene_reader *reader, group_entry *entry) {
    const node *map = entry->map;
    scene_group *group = entry->group;
    throng_error *error = reader->error;
    if (!group->origin->listed) {
        TRY(read_spawn(reader, entry));
    }
    group_defaults usual;
    TRY(read_preset(reader, node_get(map, "preset"), &usual));
    TRY(read_distribution(node_get(map, "radius"), &positive_number, usual.radius,
                          &group->origin->radius, error));
    TRY(read_distribution(node_get(map, "max_speed"), &positive_number, usual.max_speed,
                          &group->origin->max_speed, error));
    entry->max_accel = usual.max_accel;
    TRY(read_number(node_get(map, "max_accel"), &size_number, &entry->max_accel, error));
    group->turn_speed = 20;
    TRY(read_number(node_get(map, "turn_speed"), &size_number, &group->turn_speed, error));
    group->accel_limit = INFINITY;
    TRY(read_number(node_get(map, "accel_limit"), &size_or_infinity, &group->accel_limit, error));
    group->solid = usual.is_pedestrian || group->driven;
    TRY(read_switch(node_get(map, "solid"), &group->solid, error));
    group->settled_memory = group->target_memory = NO_MEMORY;
    group->offset_memory = group->preferred_memory = NO_MEMORY;
    TRY(read_avoidance(reader, node_get(map, "avoidance"), usual.is_pedestrian, group));
    TRY(read_behaviours(reader, entry, node_get(map, "behaviours")));
    return match_table_states(reader, entry);
}

void claim_urges(throng_scene *scene) {
    bool anyone_pushes = false;
    for (uint32_t g = 0; g < scene->group_count; g++) {
        anyone_pushes |= scene->groups[g].driven && scene->groups[g].solid;
    }
    for (uint32_t g = 0; g < scene->group_count; g++) {
        scene_group *group = &scene->groups[g];
        bool yields = anyone_pushes && group->solid && !group->driven;
        group->urge_memory = yields ? scene_claim_memories(scene, group, 1, "urge") : NO_MEMORY;
    }
}
