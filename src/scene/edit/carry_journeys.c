#include "scene/edit/carry_journeys.h"

#include "scene/doors.h"
#include "scene/edit/carry_clock.h"
#include "scene/geometry/outlines.h"
#include "scene/geometry/space.h"
#include "scene/timetable.h"
#include "support/digest.h"
#include "support/error.h"
#include "support/memory.h"

/* ---- Agents ---------------------------------------------------------------------------------- */

static uint64_t digest_zone(uint64_t digest, const scene_zone *zone) {
    digest = digest_bytes(digest_word(digest, zone->kind), zone->corners, sizeof zone->corners);
    return outlines_digest(digest, &zone->outlines);
}

static uint64_t digest_goals(const throng_scene *scene, const scene_group *group) {
    uint64_t digest = 0;
    for (uint32_t k = 0; k < group->journey.exit_count; k++) {
        digest = digest_zone(digest, &scene->exits[group->journey.exits[k]]);
    }
    for (uint32_t place = 0; place < group->behaviour_count; place++) {
        const scene_behaviour *behaviour = &group->behaviours[place];
        if (behaviour->kind == BEHAVIOUR_NAVIGATE) {
            digest = digest_bytes(digest, behaviour->targets[0].point, sizeof(double[3]));
        }
    }
    return digest;
}

static bool changes_goals(const throng_scene *old, const throng_scene *fresh, uint32_t group) {
    return digest_goals(old, &old->groups[group]) != digest_goals(fresh, &fresh->groups[group]);
}

static bool renumbers_lines(const throng_scene *old, const throng_scene *fresh) {
    bool renumbers = old->line_count > fresh->line_count;
    for (uint32_t k = 0; !renumbers && k < old->line_count; k++) {
        renumbers = strcmp(old->lines[k].name, fresh->lines[k].name) != 0;
    }
    return renumbers;
}

bool changes_journeys(const throng_scene *old, const throng_scene *fresh) {
    bool changes = renumbers_lines(old, fresh);
    for (uint32_t g = 0; !changes && g < old->group_count; g++) {
        changes = changes_goals(old, fresh, g);
    }
    return changes;
}

/* The agent sets out afresh, even if it had arrived. */
static void forget_goal(const scene_group *group, agent_memory *memories) {
    uint32_t route = group->journey.route_memory;
    uint32_t bend = route == NO_MEMORY ? NO_MEMORY : route + 1;
    const uint32_t records[] = {group->journey.progress_memory, route, bend, group->settled_memory};
    for (size_t k = 0; k < sizeof records / sizeof *records; k++) {
        if (records[k] != NO_MEMORY) {
            memories[records[k]] = (agent_memory){{0}};
        }
    }
}

static bool navigates_to_own_target(const scene_group *group) {
    for (uint32_t place = 0; place < group->behaviour_count; place++) {
        if (group->behaviours[place].kind == BEHAVIOUR_NAVIGATE) {
            return group->behaviours[place].targets[0].kind == TARGET_OWN;
        }
    }
    return false;
}

void change_own_target(const throng_scene *scene, const scene_group *group, const double point[3],
                       agent_memory *memories) {
    double before[3];
    double after[3];
    load_target(scene, memories + group->target_memory, before);
    store_target(scene, point, memories + group->target_memory);
    load_target(scene, memories + group->target_memory, after);
    if (squared_distance(before, after) > 0 && navigates_to_own_target(group)) {
        memories[group->journey.progress_memory] = (agent_memory){{0}};
        /* A fall-back may not look for the new route at once. */
        double *route = memories[group->journey.route_memory].value;
        route[0] = route[1] = 0;
    }
}

static double *number_with_line(agent_memory *crossed, uint32_t line) {
    return &crossed[line / LINES_PER_MEMORY].value[line / LINES_PER_NUMBER % 3];
}

static bool has_crossed(const agent_memory *crossed, uint32_t line) {
    double bits = crossed[line / LINES_PER_MEMORY].value[line / LINES_PER_NUMBER % 3];
    return fmod(floor(ldexp(bits, -(int)(line % LINES_PER_NUMBER))), 2) == 1;
}

/* `old_numbers` has each line's number in the old scene, or NOT_FOUND. */
static void renumber_crossings(const uint32_t *old_numbers, uint32_t line_count,
                               const agent_memory *before, agent_memory *crossed) {
    memset(crossed, 0, (line_count + LINES_PER_MEMORY - 1) / LINES_PER_MEMORY * sizeof *crossed);
    for (uint32_t line = 0; line < line_count; line++) {
        if (old_numbers[line] != NOT_FOUND && has_crossed(before, old_numbers[line])) {
            *number_with_line(crossed, line) += 1U << line % LINES_PER_NUMBER;
        }
    }
}

static throng_status carry_crossings_over(const throng_scene *old, const population *before,
                                          const throng_scene *fresh, population *after,
                                          throng_error *error) {
    uint32_t *old_numbers = memory_allocate(fresh->line_count * sizeof *old_numbers);
    if (!old_numbers) {
        return fail_memory(error);
    }
    for (uint32_t line = 0; line < fresh->line_count; line++) {
        old_numbers[line] = NOT_FOUND;
        for (uint32_t k = 0; k < old->line_count; k++) {
            if (strcmp(old->lines[k].name, fresh->lines[line].name) == 0) {
                old_numbers[line] = k;
            }
        }
    }
    for (uint32_t i = 0; i < after->count; i++) {
        uint32_t group = after->agents[i].group;
        renumber_crossings(old_numbers, fresh->line_count,
                           memories_at(before, i) + old->groups[group].journey.line_memory,
                           memories_at(after, i) + fresh->groups[group].journey.line_memory);
    }
    memory_release(old_numbers);
    return THRONG_OK;
}

throng_status carry_journeys_over(const throng_scene *old, const population *before,
                                  const throng_scene *fresh, population *after,
                                  throng_error *error) {
    bool *has_new_goal = memory_zeroed((size_t)old->group_count + 1, sizeof *has_new_goal);
    if (!has_new_goal) {
        return fail_memory(error);
    }
    for (uint32_t g = 0; g < old->group_count; g++) {
        has_new_goal[g] = changes_goals(old, fresh, g);
    }
    for (uint32_t i = 0; i < after->count; i++) {
        uint32_t group = after->agents[i].group;
        if (has_new_goal[group]) {
            forget_goal(&fresh->groups[group], memories_at(after, i));
        }
    }
    memory_release(has_new_goal);
    return fresh->line_count > 0 && renumbers_lines(old, fresh)
               ? carry_crossings_over(old, before, fresh, after, error)
               : THRONG_OK;
}

/* ---- The ledger ------------------------------------------------------------------------------ */

static uint64_t digest_prospects(const throng_scene *scene) {
    uint64_t digest = digest_number(scene->walls_digest, scene->dt);
    digest = digest_number(digest, scene->stall_time);
    for (uint32_t k = 0; k < scene->source_count; k++) {
        const scene_source *source = &scene->sources[k];
        const double timing[] = {source->rate, source->start, source->end, source->total};
        digest = digest_bytes(digest, timing, sizeof timing);
    }
    for (uint32_t k = 0; k < scene->door_count; k++) {
        digest = digest_bytes(digest, scene->doors[k].ends, sizeof scene->doors[k].ends);
    }
    for (uint32_t k = 0; scene->door_count > 0 && k < scene->schedule->change_count; k++) {
        const door_change *change = &scene->schedule->changes[k];
        digest = digest_bytes(digest_word(digest, change->step),
                              scene_closed_doors(scene, change->layout), scene->door_count);
    }
    return digest;
}

bool changes_prospects(const throng_scene *old, const throng_scene *fresh) {
    return fresh->has_accounts && digest_prospects(old) != digest_prospects(fresh);
}

void carry_ledger_over(const throng_scene *old, const throng_scene *fresh, uint64_t steps,
                       uint32_t *ledger) {
    if (!fresh->has_accounts) {
        return;
    }
    carry_timetables_over(old, fresh, steps, ledger);
    carry_times_over(old, fresh, steps, ledger);
    run_account *run = (run_account *)(ledger + fresh->run_account);
    run->horizon = 0;
    if (run->state != RUN_GOING || !old->has_accounts) {
        run->state = RUN_GOING;
        run->changed = run->last_lively = wide_from(steps);
    }
}
