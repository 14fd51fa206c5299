#include "scene/read/parameters.h"

#include "support/id_list.h"

#include <stdio.h>
#include <stdlib.h>

/* ---- Targets and neighbours ------------------------------------------------------------------ */

throng_status read_group_name(const scene_reader *reader, const node *at, uint32_t *index) {
    if (!at->text) {
        return FAIL_EXPECTED(reader->error, at, "a group's name");
    }
    const group_entry *entry = name_index_get(&reader->entries_by_name, at->text);
    if (entry) {
        *index = (uint32_t)(entry - reader->entries);
        return THRONG_OK;
    }
    name_hint hint = {.written = at->text};
    for (uint32_t i = 0; i < reader->scene->group_count; i++) {
        hint_offer(&hint, reader->scene->groups[i].name);
    }
    return FAIL_AT(reader->error, at, "unknown group \"%.80s\"%s", at->text, hint_text(&hint));
}

static const group_entry *last_to_start_by(const scene_reader *reader, uint64_t written_id) {
    uint32_t low = 0;
    uint32_t high = reader->scene->group_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (reader->entries[middle].written_first_id <= written_id) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return &reader->entries[low];
}

/* Ids are as the file counts them. After scaling, one names the same place in the same group. An
 * edit of a running world may name any agent, by the id that it has there. */
static throng_status read_agent_id(const scene_reader *reader, const node *at, uint32_t *id) {
    uint64_t written = 0;
    TRY(read_whole(at, 0, UINT32_MAX, &written, reader->error));
    if (at->source->kind == SOURCE_EDIT) {
        *id = (uint32_t)written;
        return THRONG_OK;
    }
    const group_entry *entry = last_to_start_by(reader, written);
    uint32_t place = (uint32_t)written - entry->written_first_id;
    if (place >= entry->written_count) {
        return FAIL_AT(reader->error, at, "there is no agent %s: the scene has %u, counted from 0",
                       at->text, entry->written_first_id + entry->written_count);
    }
    if (place >= entry->group->count) {
        return FAIL_AT(reader->error, at, "scaling to %u agents leaves out agent %s",
                       reader->scene->agent_count, at->text);
    }
    *id = entry->group->first_id + place;
    return THRONG_OK;
}

static throng_status read_target(const scene_reader *reader, const node *at, scene_target *target) {
    switch (at->kind) {
    case NODE_LIST:
        target->kind = TARGET_POINT;
        target->written = at;
        return read_point(reader, at, target->point);
    case NODE_MAP:
        target->kind = TARGET_AGENT;
        TRY(check_keys(at, NAMES("agent"), reader->error));
        TRY(require_keys(at, NAMES("agent"), reader->error));
        return read_agent_id(reader, node_get(at, "agent"), &target->index);
    case NODE_TEXT:
        target->kind = TARGET_NEAREST;
        return read_group_name(reader, at, &target->index);
    default:
        return FAIL_EXPECTED(reader->error, at,
                             parameter_values(&(parameter_row){.type = PARAMETER_TARGET}));
    }
}

/* Claims the memories for something that each agent brings, unless another behaviour has. */
static uint32_t own_memory(const behaviour_reader *in, uint32_t *memory, uint32_t count,
                           const char *label) {
    if (*memory == NO_MEMORY) {
        *memory = scene_claim_memories(in->reader->scene, in->entry->group, count, label);
    }
    return *memory;
}

static throng_status use_own_targets(const behaviour_reader *in) {
    scene_group *group = in->entry->group;
    const listed_agent *agents = group->origin->listed;
    if (!agents && in->entry->written_count + group->count > 0) {
        return FAIL_AT(in->error, in->item, "expected the key \"target\", which is missing");
    }
    for (uint32_t i = 0; agents && i < group->count; i++) {
        if (!agents[i].has_target) {
            char problem[128];
            (void)snprintf(problem, sizeof problem,
                           "has no \"target\" of its own, and %s on line %u names none",
                           behaviour_name(in->behaviour->kind), in->item->line);
            return fail_agent(in->reader, in->entry, i, problem);
        }
    }
    in->behaviour->targets[0] = (scene_target){
        .kind = TARGET_OWN, .index = own_memory(in, &group->target_memory, 2, "target")};
    return THRONG_OK;
}

static throng_status read_own_or_vector(const behaviour_reader *in, const node *at, bool is_own,
                                        uint32_t *memory, const char *label) {
    if (is_own) {
        in->behaviour->vector_memory = own_memory(in, memory, 1, label);
        return THRONG_OK;
    }
    return read_vector(at, in->reader->scene->dims, in->behaviour->vector, in->error);
}

static throng_status read_among(const behaviour_reader *in, const parameter_row *row,
                                const node *at) {
    if (!at && row->initial != AMONG_OWN_GROUP) {
        return THRONG_OK;
    }
    bool is_list = at && at->kind == NODE_LIST;
    size_t count = is_list ? node_count(at) : 1;
    if (count == 0) {
        return FAIL_EXPECTED(in->error, at, parameter_values(row));
    }
    uint32_t *groups = arena_allocate(in->storage, count, sizeof *groups);
    if (!groups) {
        return fail_memory(in->error);
    }
    groups[0] = (uint32_t)(in->entry - in->reader->entries);
    const node *name = is_list ? at->first : at;
    for (size_t i = 0; name && i < count; i++, name = name->next) {
        TRY(read_group_name(in->reader, name, &groups[i]));
    }
    qsort(groups, count, sizeof *groups, compare_ids);
    uint32_t distinct = 1;
    for (size_t i = 1; i < count; i++) {
        if (groups[i] != groups[distinct - 1]) {
            groups[distinct++] = groups[i];
        }
    }
    in->behaviour->among = groups;
    in->behaviour->among_count = distinct;
    return THRONG_OK;
}

/* ---- Other parameters ------------------------------------------------------------------------ */

static throng_status read_target_pair(const behaviour_reader *in, const parameter_row *row,
                                      const node *at) {
    if (at->kind != NODE_LIST || node_count(at) != 2) {
        return FAIL_EXPECTED(in->error, at, parameter_values(row));
    }
    TRY(read_target(in->reader, at->first, &in->behaviour->targets[0]));
    return read_target(in->reader, at->first->next, &in->behaviour->targets[1]);
}

/* Comes after the exits, which take its place. */
static throng_status read_destination(const behaviour_reader *in, const node *at) {
    if (in->reader->scene->dims != 2) {
        return FAIL_AT(in->error, in->item, "navigate works in 2D only, and dims is 3");
    }
    if (in->behaviour->exit_count > 0) {
        return at ? FAIL_AT(in->error, at, "expected either \"to\" or \"target\", not both")
                  : THRONG_OK;
    }
    if (at && at->kind != NODE_LIST) {
        return FAIL_EXPECTED(in->error, at, "a point (exits are named with \"to\")");
    }
    if (!at && !in->entry->group->origin->listed && in->entry->written_count > 0) {
        return FAIL_AT(in->error, in->item, "expected the key \"to\" or \"target\"");
    }
    return at ? read_target(in->reader, at, &in->behaviour->targets[0]) : use_own_targets(in);
}

static throng_status read_path(const behaviour_reader *in, const parameter_row *row,
                               const node *at) {
    if (at->kind != NODE_LIST || !at->first) {
        return FAIL_EXPECTED(in->error, at, parameter_values(row));
    }
    scene_points *path = &in->behaviour->path;
    path->at = arena_allocate(in->storage, node_count(at), sizeof *path->at);
    if (!path->at) {
        return fail_memory(in->error);
    }
    for (const node *point = at->first; point; point = point->next) {
        TRY(read_point(in->reader, point, path->at[path->count++]));
    }
    return THRONG_OK;
}

static throng_status read_look(const behaviour_reader *in, const node *at) {
    if (at && at->kind == NODE_LIST) {
        in->behaviour->look = LOOK_ALONG_VECTOR;
        return read_vector(at, in->reader->scene->dims, in->behaviour->vector, in->error);
    }
    unsigned choice = 0;
    TRY(read_choice(at, NAMES("ahead", "hiding_spot"), &choice, in->error));
    in->behaviour->look = choice == 0 ? LOOK_AHEAD : LOOK_AT_HIDING_SPOT;
    return THRONG_OK;
}

static throng_status read_scalar(const behaviour_reader *in, const parameter_row *row,
                                 const node *at, double *value) {
    *value = row->initial == FROM_GROUP ? in->entry->max_accel : row->initial;
    if (row->type == PARAMETER_SWITCH) {
        bool on = *value != 0;
        TRY(read_switch(at, &on, in->error));
        *value = on;
        return THRONG_OK;
    }
    if (row->type == PARAMETER_SIGN) {
        bool valid = read_number(at, &any_number, value, NULL) == THRONG_OK && fabs(*value) == 1;
        return valid ? THRONG_OK : FAIL_EXPECTED(in->error, at, parameter_values(row));
    }
    return read_number(at, row->range, value, in->error);
}

static throng_status read_parameter(const behaviour_reader *in, const parameter_row *row,
                                    const node *at, scene_parameters *values) {
    scene_behaviour *behaviour = in->behaviour;
    if (!at && row->required) {
        return FAIL_AT(in->error, in->item, "expected the key \"%s\", with %s", row->name,
                       parameter_values(row));
    }
    switch (row->type) {
    case PARAMETER_WEIGHT:
        return read_scalar(in, row, at, &behaviour->weight);
    case PARAMETER_TARGET:
        return at ? read_target(in->reader, at, &behaviour->targets[0]) : use_own_targets(in);
    case PARAMETER_EXITS:
        return at ? read_exit_names(in->reader, at, &behaviour->exits, &behaviour->exit_count)
                  : THRONG_OK;
    case PARAMETER_DESTINATION:
        return read_destination(in, at);
    case PARAMETER_TARGET_PAIR:
        return at ? read_target_pair(in, row, at) : THRONG_OK;
    case PARAMETER_PATH:
        return at ? read_path(in, row, at) : THRONG_OK;
    case PARAMETER_AMONG:
        return read_among(in, row, at);
    case PARAMETER_OFFSET:
        return read_own_or_vector(in, at, !at, &in->entry->group->offset_memory, "offset");
    case PARAMETER_VELOCITY:
        return read_own_or_vector(in, at, at && at->text && same_key(at->text, "preferred"),
                                  &in->entry->group->preferred_memory, "preferred_velocity");
    case PARAMETER_LOOK:
        return read_look(in, at);
    case PARAMETER_KERNEL_FILE:
    case PARAMETER_KERNEL_PARAMS:
        return THRONG_OK; /* read_kernel takes the two together */
    case PARAMETER_EVADE:
        return read_parameters(in, &hide_fall_back, at, &behaviour->evade);
    default:
        return read_scalar(in, row, at, (double *)((char *)values + row->offset));
    }
}

throng_status read_parameters(const behaviour_reader *in, const behaviour_row *kind,
                              const node *map, scene_parameters *values) {
    const char *keys[MAX_PARAMETERS + 1] = {0};
    size_t count = 0;
    for (; count < MAX_PARAMETERS && behaviour_parameter(kind, count); count++) {
        keys[count] = behaviour_parameter(kind, count)->name;
    }
    TRY(check_keys(map, keys, in->error));
    for (size_t i = 0; i < count; i++) {
        TRY(read_parameter(in, behaviour_parameter(kind, i), node_get(map, keys[i]), values));
    }
    return THRONG_OK;
}
