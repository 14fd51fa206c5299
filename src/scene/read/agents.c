/* Agents that a scene lists one by one. */
#include "scene/read/reader.h"

#include "scene/geometry/free_space.h"

#include <stdio.h>

static throng_status read_agent(const scene_reader *reader, const node *map, listed_agent *agent) {
    uint32_t dims = reader->scene->dims;
    throng_error *error = reader->error;
    TRY(check_keys(
        map, NAMES("position", "velocity", "facing", "radius", "max_speed", "target", "offset"),
        error));
    TRY(require_keys(map, NAMES("position"), error));
    const node *facing = node_get(map, "facing");
    const node *target = node_get(map, "target");
    const node *offset = node_get(map, "offset");
    if (target && target->kind != NODE_LIST) {
        return FAIL_EXPECTED(error, target, "a point (a behaviour can target a group or an agent)");
    }
    *agent = (listed_agent){.has_facing = facing, .has_target = target, .has_offset = offset};
    TRY(read_vector(node_get(map, "position"), dims, agent->position, error));
    TRY(read_vector(node_get(map, "velocity"), dims, agent->velocity, error));
    TRY(read_vector(facing, dims, agent->facing, error));
    TRY(read_vector(target, dims, agent->target, error));
    TRY(read_vector(offset, dims, agent->offset, error));
    TRY(read_number(node_get(map, "radius"), &positive_number, &agent->radius, error));
    return read_number(node_get(map, "max_speed"), &positive_number, &agent->max_speed, error);
}

static throng_status parse_agents(const scene_reader *reader, group_entry *entry, const node *at,
                                  arena *storage) {
    if (at->kind != NODE_LIST) {
        return FAIL_EXPECTED(reader->error, at, "a list of agents, or the name of a CSV file");
    }
    scene_group *group = entry->group;
    listed_agent *agents = arena_allocate(storage, node_count(at), sizeof *agents);
    if (!agents) {
        return fail_memory(reader->error);
    }
    group->origin->listed = agents;
    for (const node *map = at->first; map; map = map->next) {
        TRY(read_agent(reader, map, &agents[group->count++]));
    }
    return THRONG_OK;
}

typedef struct agent_list {
    listed_agent *agents;
    uint32_t count;
} agent_list;

uint64_t agents_key(const scene_reader *reader, const node *at) {
    const scene_document *document = reader->scene->document;
    return digest_word(layout_key(reader, "agents", at),
                       document->is_scaled ? document->scaled_agents : UINT64_MAX);
}

throng_status read_listed_agents(const scene_reader *reader, group_entry *entry, const node *at) {
    scene_group *group = entry->group;
    scene_part *part = NULL;
    TRY(reader_part(reader, digest_text(agents_key(reader, at), group->name), &part));
    const agent_list *known = part->value;
    if (known) {
        group->origin->listed = known->agents;
        group->count = known->count;
        entry->is_settled = true;
        return THRONG_OK;
    }
    TRY(parse_agents(reader, entry, at, &part->storage));
    agent_list list = {group->origin->listed, group->count};
    part->value = arena_copy(&part->storage, &list, 1, sizeof list);
    return part->value ? THRONG_OK : fail_memory(reader->error);
}

throng_status fail_agent(const scene_reader *reader, const group_entry *entry, uint32_t index,
                         const char *problem) {
    const scene_group *group = entry->group;
    const node *at = node_get(entry->map, "agents");
    if (entry->table) {
        return FAIL_AT(reader->error, at, "%s:%u: agent %u %s", entry->table,
                       group->origin->listed[index].line, group->first_id + index, problem);
    }
    return FAIL_AT(reader->error, node_item(at, index), "agent %u %s", group->first_id + index,
                   problem);
}

/* False if a facing was given that has no direction. */
static bool settle_facing(listed_agent *agent) {
    if (agent->has_facing) {
        return facing_along(agent->facing, agent->facing);
    }
    double speed = sqrt(squared_length(agent->velocity));
    for (int axis = 0; axis < 3; axis++) {
        agent->facing[axis] = speed > 1e-5 ? agent->velocity[axis] / speed : axis == 0;
    }
    return true;
}

/* `at` is the agent's own map, or the name of its table. */
static throng_status scale_agent(const scene_reader *reader, const node *at, listed_agent *agent) {
    if (at->kind == NODE_MAP) {
        TRY(read_point(reader, node_get(at, "position"), agent->position));
        return read_point(reader, node_get(at, "target"), agent->target);
    }
    for (int axis = 0; axis < 3; axis++) {
        agent->position[axis] *= scale_of(reader, at);
        agent->target[axis] *= scale_of(reader, at);
    }
    return THRONG_OK;
}

static throng_status scale_agents(const scene_reader *reader, const group_entry *entry) {
    const node *at = node_get(entry->map, "agents");
    at = entry->table ? at : at->first;
    for (uint32_t i = 0; reader->scale != 1 && i < entry->group->count; i++) {
        TRY(scale_agent(reader, at, &entry->group->origin->listed[i]));
        at = entry->table ? at : at->next;
    }
    return THRONG_OK;
}

static throng_status settle_agent(const scene_reader *reader, const free_space *space,
                                  const group_entry *entry, uint32_t index) {
    listed_agent *agent = &entry->group->origin->listed[index];
    if (!settle_facing(agent)) {
        return fail_agent(reader, entry, index, "has a facing of zero; expected a direction");
    }
    double *position = agent->position;
    wrap_point(reader->scene, position);
    bool is_checked = !reader->is_live && !entry->group->driven;
    hindrance found = is_checked ? free_space_hindrance(space, position, 0) : HINDRANCE_NONE;
    if (found == HINDRANCE_NONE) {
        return THRONG_OK;
    }
    char height[32] = "";
    if (reader->scene->dims == 3) {
        (void)snprintf(height, sizeof height, ", %.12g", position[2]);
    }
    char problem[160];
    (void)snprintf(problem, sizeof problem, "starts %s, at (%.12g, %.12g%s)", hindrance_text(found),
                   position[0], position[1], height);
    return fail_agent(reader, entry, index, problem);
}

throng_status settle_listed_agents(const scene_reader *reader) {
    free_space space = {0};
    for (uint32_t g = 0; g < reader->scene->group_count; g++) {
        const group_entry *entry = &reader->entries[g];
        if (!entry->group->origin->listed || entry->is_settled) {
            continue;
        }
        if (!space.scene && !reader->is_live) {
            TRY(free_space_create(reader->scene, reader->scratch, &space, reader->error));
        }
        TRY(scale_agents(reader, entry));
        for (uint32_t i = 0; i < entry->group->count; i++) {
            TRY(settle_agent(reader, &space, entry, i));
        }
    }
    return THRONG_OK;
}
