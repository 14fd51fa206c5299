/* Where each group is bound and when it sets off, and what its agents and the ledger must keep. */
#include "scene/read/reader.h"

#include "scene/places.h"
#include "scene/scene_limits.h"
#include "shared/ledger.h"

static throng_status read_start_delay(const scene_reader *reader, const group_entry *entry) {
    const node *at = node_get(entry->map, "start_delay");
    scene_group *group = entry->group;
    distribution *delay = &group->origin->start_delay;
    TRY(read_distribution(at, &size_number, (distribution){0}, delay, reader->error));
    if (scene_steps_in(reader->scene, delay->high) > MAX_DELAY_STEPS) {
        return FAIL_AT(reader->error, at, "lasts up to %.0f steps, above the limit of %d",
                       delay->high / reader->scene->dt, MAX_DELAY_STEPS);
    }
    if (delay->high > 0) {
        group->journey.delay_memory = scene_claim_memories(reader->scene, group, 1, "start_delay");
    }
    return THRONG_OK;
}

/* Adds those of the behaviours to the group's own. */
static throng_status add_exits(const scene_reader *reader, scene_group *group) {
    scene_journey *journey = &group->journey;
    size_t count = journey->exit_count;
    for (uint32_t i = 0; i < group->behaviour_count; i++) {
        count += group->behaviours[i].exit_count;
    }
    if (count == journey->exit_count) {
        return THRONG_OK;
    }
    uint32_t *exits = arena_allocate(reader->scene->storage, count, sizeof *exits);
    if (!exits) {
        return fail_memory(reader->error);
    }
    for (uint32_t k = 0; k < journey->exit_count; k++) {
        exits[k] = journey->exits[k];
    }
    journey->exits = exits;
    for (uint32_t i = 0; i < group->behaviour_count; i++) {
        for (uint32_t k = 0; k < group->behaviours[i].exit_count; k++) {
            exits[journey->exit_count++] = group->behaviours[i].exits[k];
        }
    }
    return THRONG_OK;
}

static const scene_behaviour *first_navigate(const scene_group *group) {
    for (uint32_t i = 0; i < group->behaviour_count; i++) {
        if (group->behaviours[i].kind == BEHAVIOUR_NAVIGATE) {
            return &group->behaviours[i];
        }
    }
    return NULL;
}

static double reach_of(const scene_behaviour *behaviour) {
    const scene_parameters *given = &behaviour->parameters;
    bool has_goal = ((GOAL_KINDS >> behaviour->kind) & 1U) != 0;
    return has_goal
               ? greater(given->target_radius, greater(given->stop_radius, given->arrival_distance))
               : 0;
}

static throng_status read_journey(const scene_reader *reader, const group_entry *entry) {
    throng_scene *scene = reader->scene;
    scene_group *group = entry->group;
    scene_journey *journey = &group->journey;
    *journey = (scene_journey){.route_memory = NO_MEMORY,
                               .progress_memory = NO_MEMORY,
                               .delay_memory = NO_MEMORY,
                               .line_memory = NO_MEMORY,
                               .gathering = NO_GATHERING};
    TRY(read_start_delay(reader, entry));
    const node *exits = node_get(entry->map, "exits");
    if (exits) {
        TRY(read_exit_names(reader, exits, &journey->exits, &journey->exit_count));
    }
    TRY(add_exits(reader, group));
    for (uint32_t i = 0; i < group->behaviour_count; i++) {
        journey->reach = greater(journey->reach, reach_of(&group->behaviours[i]));
    }
    const scene_behaviour *navigate = first_navigate(group);
    if (navigate) {
        journey->route_memory = navigate->memory;
    }
    if (navigate || journey->exit_count > 0) {
        journey->progress_memory = scene_claim_memories(scene, group, 1, "progress");
    }
    if (scene->line_count > 0) {
        uint32_t count = (scene->line_count + LINES_PER_MEMORY - 1) / LINES_PER_MEMORY;
        journey->line_memory = scene_claim_memories(scene, group, count, "lines_crossed");
    }
    if (group->memory_count > MOST_MEMORIES) {
        return FAIL_AT(reader->error, entry->map,
                       "its behaviours and the scene's lines need %u memories for each agent, "
                       "above the limit of %d",
                       group->memory_count, MOST_MEMORIES);
    }
    return THRONG_OK;
}

static uint32_t open_account(throng_scene *scene, size_t size, const char *label,
                             const char *name) {
    return scene_claim_ledger(scene, (uint32_t)(size / sizeof(uint32_t)), label, name);
}

static void join_gathering(throng_scene *scene, scene_group *group) {
    const scene_behaviour *navigate = first_navigate(group);
    if (!navigate || group->journey.exit_count > 0 || navigate->targets[0].kind != TARGET_POINT) {
        return;
    }
    const double *point = navigate->targets[0].point;
    uint32_t k = 0;
    while (k < scene->gathering_count && squared_distance(scene->gatherings[k].point, point) > 0) {
        k++;
    }
    if (k == scene->gathering_count) {
        scene->gatherings[scene->gathering_count++] = (scene_gathering){
            point, open_account(scene, sizeof(uint32_t), "gathering", group->name)};
    }
    group->journey.gathering = k;
}

static void open_accounts(throng_scene *scene) {
    scene->has_accounts |=
        scene->exit_count + scene->source_count + scene->line_count + scene->area_count > 0;
    if (scene->has_accounts) {
        scene->run_account = open_account(scene, sizeof(run_account), "run", NULL);
    }
    for (uint32_t k = 0; k < scene->exit_count; k++) {
        scene->exits[k].account =
            open_account(scene, sizeof(passage_account), "exit", scene->exits[k].name);
    }
    for (uint32_t k = 0; k < scene->source_count; k++) {
        scene->sources[k].account =
            open_account(scene, sizeof(source_account), "source", scene->sources[k].name);
    }
    for (uint32_t k = 0; k < scene->line_count; k++) {
        scene->lines[k].account =
            open_account(scene, sizeof(line_account), "line", scene->lines[k].name);
    }
    for (uint32_t k = 0; k < scene->area_count; k++) {
        scene->areas[k].zone.account =
            open_account(scene, sizeof(area_account), "area", scene->areas[k].zone.name);
    }
}

void open_rare_accounts(throng_scene *scene) {
    scene->usual_words = scene->ledger_words;
    scene->contained_word = open_account(scene, sizeof(wide), "contained", NULL);
    for (uint32_t k = 0; k < scene->area_count; k++) {
        scene->areas[k].archive =
            open_account(scene, sizeof(area_archive), "area_archive", scene->areas[k].zone.name);
    }
}

throng_status read_journeys(const scene_reader *reader) {
    throng_scene *scene = reader->scene;
    scene->gatherings = arena_allocate(scene->storage, scene->group_count, sizeof(scene_gathering));
    if (!scene->gatherings) {
        return fail_memory(reader->error);
    }
    for (uint32_t g = 0; g < scene->group_count; g++) {
        TRY(read_journey(reader, &reader->entries[g]));
        const scene_journey *journey = &scene->groups[g].journey;
        scene->has_accounts |=
            journey->progress_memory != NO_MEMORY || journey->delay_memory != NO_MEMORY;
        join_gathering(scene, &scene->groups[g]);
    }
    open_accounts(scene);
    return THRONG_OK;
}
