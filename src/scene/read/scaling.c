/* Changing the number of agents. Groups that list their agents keep them. */
#include "scene/read/reader.h"

#include "scene/scene_limits.h"

static bool is_scalable(const group_entry *entry) {
    return !entry->group->origin->listed && entry->written_count > 0;
}

/* Rounds the running total, so that the shares add up exactly. */
static void share_out(const scene_reader *reader, uint64_t written, uint64_t wanted) {
    uint64_t written_so_far = 0;
    uint64_t given = 0;
    for (uint32_t i = 0; i < reader->scene->group_count; i++) {
        const group_entry *entry = &reader->entries[i];
        if (is_scalable(entry)) {
            written_so_far += entry->written_count;
            uint64_t due = (written_so_far * wanted + written / 2) / written;
            entry->group->count = (uint32_t)(due - given);
            given = due;
        }
    }
}

static scene_group *largest_scalable(const scene_reader *reader) {
    scene_group *largest = NULL;
    for (uint32_t i = 0; i < reader->scene->group_count; i++) {
        const group_entry *entry = &reader->entries[i];
        if (is_scalable(entry) && (!largest || entry->group->count > largest->count)) {
            largest = entry->group;
        }
    }
    return largest;
}

/* A few hawks among many birds must not be rounded away. */
static void refill_emptied_groups(const scene_reader *reader) {
    for (uint32_t i = 0; i < reader->scene->group_count; i++) {
        const group_entry *entry = &reader->entries[i];
        if (is_scalable(entry) && entry->group->count == 0) {
            scene_group *donor = largest_scalable(reader);
            if (!donor || donor->count < 2) {
                return;
            }
            donor->count--;
            entry->group->count++;
        }
    }
}

throng_status scale_groups(scene_reader *reader, uint32_t agents, bool keeps_layout) {
    throng_scene *scene = reader->scene;
    if (agents == scene->agent_count) {
        return THRONG_OK;
    }
    uint32_t written = 0;
    for (uint32_t i = 0; i < scene->group_count; i++) {
        written += is_scalable(&reader->entries[i]) ? scene->groups[i].count : 0;
    }
    uint32_t listed = scene->agent_count - written;
    if (agents > MAX_AGENTS) {
        return FAIL_INPUT(reader->error, "%s: cannot scale to %u agents: the limit is %d",
                          reader->name, agents, MAX_AGENTS);
    }
    if (written == 0) {
        return FAIL_INPUT(reader->error,
                          "%s: cannot scale to %u agents: no group has a \"count\" above 0, and "
                          "listed agents stay as they are",
                          reader->name, agents);
    }
    if (agents < listed) {
        return FAIL_INPUT(reader->error, "%s: cannot scale to %u agents: it lists %u one by one",
                          reader->name, agents, listed);
    }
    share_out(reader, written, agents - listed);
    refill_emptied_groups(reader);
    scene->agent_count = 0;
    for (uint32_t i = 0; i < scene->group_count; i++) {
        scene->groups[i].first_id = scene->agent_count;
        scene->agent_count += scene->groups[i].count;
    }
    if (!keeps_layout && agents > listed) {
        reader->scale = side_of_volume((double)(agents - listed) / written, scene->dims);
    }
    return THRONG_OK;
}
