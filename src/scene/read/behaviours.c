/* A group's list of behaviours, with its fall-backs. */
#include "scene/read/parameters.h"

#include <string.h>

static throng_status read_kind(const behaviour_reader *in) {
    const char *name = node_name(in->item);
    for (int kind = 0; kind < BEHAVIOUR_KIND_COUNT; kind++) {
        if (strcmp(name, behaviour_table[kind].name) == 0) {
            in->behaviour->kind = (behaviour_kind)kind;
            return THRONG_OK;
        }
    }
    name_hint hint = {.written = name};
    for (int kind = 0; kind < BEHAVIOUR_KIND_COUNT; kind++) {
        hint_offer(&hint, behaviour_table[kind].name);
    }
    hint_offer(&hint, "otherwise");
    return FAIL_AT(in->error, in->item, "unknown behaviour%s", hint_text(&hint));
}

static throng_status read_behaviour(const behaviour_reader *in) {
    scene_behaviour *behaviour = in->behaviour;
    const scene_parameters *values = &behaviour->parameters;
    TRY(read_kind(in));
    TRY(read_parameters(in, &behaviour_table[behaviour->kind], in->item->first,
                        &behaviour->parameters));
    if (behaviour->kind == BEHAVIOUR_ZONED_ARRIVAL &&
        values->slowdown_distance <= values->arrival_distance) {
        return FAIL_AT(in->error, in->item,
                       "expected slowdown_distance (%g) to exceed arrival_distance (%g)",
                       values->slowdown_distance, values->arrival_distance);
    }
    return THRONG_OK;
}

static throng_status check_item(const node *item, throng_error *error) {
    if (!node_name(item)) {
        return FAIL_EXPECTED(error, item, "a behaviour's name, or \"name: {parameters}\"");
    }
    if (item->first && item->first->next) {
        return FAIL_AT(error, item->first->next,
                       "expected one behaviour to a \"-\", with its parameters indented under its "
                       "name or in braces");
    }
    if (!same_key(node_name(item), "otherwise")) {
        return THRONG_OK;
    }
    if (item->next) {
        return FAIL_AT(error, item, "\"otherwise\" must be the last in its list");
    }
    if (!item->first || item->first->kind != NODE_LIST || !item->first->first) {
        return FAIL_AT(error, item, "expected a list of one or more behaviours to fall back on");
    }
    return THRONG_OK;
}

/* Flattens the nested lists into `behaviours`. */
static throng_status read_tiers(behaviour_reader *in, const node *list,
                                scene_behaviour *behaviours) {
    uint32_t *count = &in->entry->group->behaviour_count;
    uint32_t tier = 0;
    for (const node *item = list->first; item;) {
        TRY(check_item(item, in->error));
        const node *fall_back = node_get(item, "otherwise");
        if (fall_back) {
            tier = *count > 0 ? behaviours[*count - 1].tier + 1 : 0;
            item = fall_back->first;
            continue;
        }
        if (*count == THRONG_MAX_BEHAVIOURS) {
            return FAIL_AT(in->error, item, "more behaviours than the limit of %d to a group",
                           THRONG_MAX_BEHAVIOURS);
        }
        in->item = item;
        in->behaviour = &behaviours[(*count)++];
        *in->behaviour =
            (scene_behaviour){.tier = tier, .written = item, .vector_memory = NO_MEMORY};
        TRY(read_behaviour(in));
        if (in->behaviour->kind == BEHAVIOUR_KERNEL) {
            TRY(read_kernel(in->reader, item->first, behaviours, in->behaviour));
        }
        item = item->next;
    }
    return THRONG_OK;
}

static void assign_memories(throng_scene *scene, scene_group *group) {
    bool has_goal = false;
    for (uint32_t i = 0; i < group->behaviour_count; i++) {
        scene_behaviour *behaviour = &group->behaviours[i];
        bool remembers = behaviour->kind == BEHAVIOUR_WANDER_ANGLE ||
                         behaviour->kind == BEHAVIOUR_WANDER_JITTER ||
                         behaviour->kind == BEHAVIOUR_NAVIGATE || behaviour->parameters.patrol != 0;
        uint32_t count = behaviour->kind == BEHAVIOUR_NAVIGATE ? 2 : 1;
        behaviour->memory =
            remembers ? scene_claim_memories(scene, group, count, behaviour_name(behaviour->kind))
                      : NO_MEMORY;
        const kernel_file *file = behaviour->kernel ? behaviour->kernel->file : NULL;
        if (file && file->memory_count > 0) {
            behaviour->memory =
                scene_claim_memories(scene, group, file->memory_count, file->state_label);
        }
        /* Nobody comes to rest at an exit. */
        has_goal |= (GOAL_KINDS & KIND_BIT(behaviour->kind)) != 0 && behaviour->exit_count == 0;
    }
    group->settled_memory =
        group->solid && has_goal ? scene_claim_memories(scene, group, 1, "settled") : NO_MEMORY;
}

static throng_status check_hiding_spots(const scene_group *group, throng_error *error) {
    const node *looker = NULL;
    for (uint32_t i = 0; i < group->behaviour_count; i++) {
        if (group->behaviours[i].kind == BEHAVIOUR_HIDE) {
            return THRONG_OK;
        }
        looker = group->behaviours[i].look == LOOK_AT_HIDING_SPOT ? group->behaviours[i].written
                                                                  : looker;
    }
    return looker ? FAIL_AT(error, looker, "\"look: hiding_spot\" needs a hide in the same group")
                  : THRONG_OK;
}

throng_status read_behaviours(const scene_reader *reader, const group_entry *entry,
                              const node *list) {
    if (!list) {
        return THRONG_OK;
    }
    TRY(check_list(list, "a list of behaviours", reader->error));
    behaviour_reader in = {.reader = reader,
                           .entry = entry,
                           .storage = reader->scene->storage,
                           .error = reader->error};
    scene_behaviour behaviours[THRONG_MAX_BEHAVIOURS];
    TRY(read_tiers(&in, list, behaviours));

    scene_group *group = entry->group;
    group->behaviours =
        arena_copy(in.storage, behaviours, group->behaviour_count, sizeof *behaviours);
    if (!group->behaviours) {
        return fail_memory(reader->error);
    }
    assign_memories(reader->scene, group);
    return check_hiding_spots(group, reader->error);
}
