/* What has come of a run: how it stands, and what its places have counted. */
#include "world/world.h"

#include "scene/doors.h"
#include "scene/edit/carry_clock.h"
#include "scene/timetable.h"
#include "support/error.h"
#include "support/memory.h"
#include "support/sized.h"

#include <stdlib.h>

/* As many as throng_world_step can take. */
#define MOST_SAFE_STEPS UINT32_MAX

_Static_assert(RUN_GOING == THRONG_RUN_GOING && RUN_EMPTIED == THRONG_RUN_EMPTIED &&
                   RUN_STALLED == THRONG_RUN_STALLED,
               "the ledger holds the public values");

throng_status world_copy_ledger(throng_world *world, throng_error *error) {
    if (world->ledger && world->ledger_step == world->steps) {
        return THRONG_OK;
    }
    if (!world->ledger) {
        world->ledger = memory_allocate(world->scene->ledger_words * sizeof *world->ledger);
    }
    if (!world->ledger) {
        return fail_memory(error);
    }
    throng_status status = world->backend->ops->read_ledger(world->backend, world->ledger, error);
    world->ledger_step = status == THRONG_OK ? world->steps : UINT64_MAX;
    return status;
}

static const void *account_of(const throng_world *world, uint32_t word) {
    return world->ledger + word;
}

static uint64_t steps_until(const throng_world *world, uint64_t step) {
    return step > world->steps ? step - world->steps : 0;
}

static uint64_t later(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static bool can_stall(const throng_scene *scene) {
    bool has_travellers = false;
    for (uint32_t g = 0; g < scene->group_count; g++) {
        has_travellers |= scene->groups[g].journey.progress_memory != NO_MEMORY;
    }
    return has_travellers || (scene->exit_count > 0 && scene->source_count > 0);
}

static uint64_t safe_steps(const throng_world *world, const run_account *run) {
    const throng_scene *scene = world->scene;
    uint64_t safe = MOST_SAFE_STEPS;
    if (can_stall(scene)) {
        uint64_t quiet_since = later(wide_value(run->last_lively), scene_last_door_step(scene));
        uint64_t to_stall = steps_until(world, quiet_since) > safe
                                ? safe
                                : steps_until(world, quiet_since + scene_stall_steps(scene));
        safe = to_stall < safe ? to_stall : safe;
    }
    if (scene->exit_count > 0) {
        uint64_t to_empty = world->is_disturbed ? 0 : run->horizon;
        for (uint32_t k = 0; k < scene->source_count; k++) {
            const source_account *account = account_of(world, scene->sources[k].account);
            uint64_t last =
                last_due_step(timetable_of(scene, &scene->sources[k]), account->forgiven);
            to_empty = later(to_empty, steps_until(world, last));
        }
        safe = to_empty < safe ? to_empty : safe;
    }
    return later(safe, 1);
}

static uint32_t agents_in(const throng_world *world, uint32_t word) {
    const passage_account *passages = account_of(world, word);
    return passages->agents;
}

static throng_outcome outcome_of(const throng_world *world) {
    const throng_scene *scene = world->scene;
    const run_account *run = account_of(world, scene->run_account);
    throng_outcome found = {.size = sizeof found, .safe_steps = safe_steps(world, run)};
    if (run->state == RUN_EMPTIED || run->state == RUN_STALLED) {
        found.state = (throng_run_state)run->state;
        found.stalled = run->state == RUN_STALLED ? run->under_way : 0;
        found.end_step = wide_value(run->changed);
        found.end_time = scene_time_at(scene, found.end_step);
    }
    for (uint32_t k = 0; k < scene->exit_count; k++) {
        found.exited += agents_in(world, scene->exits[k].account);
    }
    for (uint32_t k = 0; k < scene->source_count; k++) {
        found.entered += agents_in(world, scene->sources[k].account);
    }
    return found;
}

throng_status throng_world_get_outcome(throng_world *world, throng_outcome *outcome,
                                       throng_error *error) {
    ENTER_WORLD(world);
    NEED(outcome);
    NEED_SIZE(outcome);
    throng_outcome found = {.size = sizeof found, .safe_steps = MOST_SAFE_STEPS};
    if (world->scene->has_accounts) {
        TRY(world_copy_ledger(world, error));
        found = outcome_of(world);
    }
    sized_export(outcome, &found, sizeof found);
    return THRONG_OK;
}

/* ---- The stalled ----------------------------------------------------------------------------- */

typedef struct roll_call {
    const throng_scene *scene;
    throng_id *ids;
    size_t count, capacity;
} roll_call;

static void call_if_under_way(void *context, const agent_state *agent,
                              const agent_memory *memories) {
    roll_call *roll = context;
    uint32_t memory = roll->scene->groups[agent->group].journey.progress_memory;
    if (memory != NO_MEMORY && memories[memory].value[0] >= 0) {
        if (roll->count < roll->capacity) {
            roll->ids[roll->count] = agent->id;
        }
        roll->count++;
    }
}

throng_status throng_world_read_stalled(throng_world *world, throng_id *ids, size_t capacity,
                                        throng_error *error) {
    ENTER_WORLD(world);
    throng_outcome outcome = THRONG_INIT(throng_outcome);
    TRY(throng_world_get_outcome(world, &outcome, error));
    if (outcome.stalled == 0) {
        return THRONG_OK;
    }
    if (!ids || capacity < outcome.stalled) {
        return FAIL(error, THRONG_ERROR_INPUT, "%u agents have stalled, and there is room for %zu",
                    outcome.stalled, ids ? capacity : 0);
    }
    roll_call roll = {world->scene, ids, 0, outcome.stalled};
    TRY(world_visit(world, call_if_under_way, &roll, error));
    if (roll.count != outcome.stalled) {
        return FAIL(error, THRONG_ERROR_INPUT,
                    "the agents have changed since the run stalled; take a step first");
    }
    qsort(ids, roll.count, sizeof *ids, compare_wide_ids);
    return THRONG_OK;
}

/* ---- Tallies --------------------------------------------------------------------------------- */

static throng_tally tally_passages(const throng_world *world, const passage_account *passages) {
    throng_tally tally = {.size = sizeof tally, .agents = passages->agents};
    if (passages->agents > 0) {
        tally.first_time = time_of_passage(world->scene, passages->first);
        tally.last_time = time_of_passage(world->scene, passages->last);
    }
    return tally;
}

static throng_tally tally_source(const throng_world *world, const scene_source *source) {
    const source_account *account = account_of(world, source->account);
    throng_tally tally = tally_passages(world, &account->passages);
    uint64_t due = agents_due(timetable_of(world->scene, source), account->forgiven, world->steps);
    tally.waiting = due > tally.agents ? due - tally.agents : 0;
    return tally;
}

static throng_tally tally_line(const throng_world *world, const scene_line *line) {
    const line_account *account = account_of(world, line->account);
    throng_tally tally = tally_passages(world, &account->passages);
    tally.forward = wide_value(account->forward);
    tally.backward = wide_value(account->backward);
    return tally;
}

static throng_tally tally_area(const throng_world *world, const scene_area *area) {
    const area_account *account = account_of(world, area->zone.account);
    area_totals totals = totals_of_area(area, world->ledger, world->scene->dt);
    throng_tally tally = {.size = sizeof tally,
                          .agents = account->present,
                          .measured_time = totals.seconds,
                          .peak_density = account->peak / area->size};
    if (totals.seconds > 0 && totals.agent_seconds > 0) {
        tally.mean_density = totals.agent_seconds / totals.seconds / area->size;
        tally.mean_speed = totals.distance / totals.agent_seconds;
    }
    return tally;
}

static throng_tally tally_place(const throng_world *world, throng_place_kind kind, uint32_t index) {
    const throng_scene *scene = world->scene;
    switch (kind) {
    case THRONG_PLACE_EXIT:
        return tally_passages(world, account_of(world, scene->exits[index].account));
    case THRONG_PLACE_SOURCE:
        return tally_source(world, &scene->sources[index]);
    case THRONG_PLACE_LINE:
        return tally_line(world, &scene->lines[index]);
    default:
        return tally_area(world, &scene->areas[index]);
    }
}

throng_status throng_world_get_tally(throng_world *world, throng_place_kind kind, uint32_t index,
                                     throng_tally *tally, throng_error *error) {
    ENTER_WORLD(world);
    NEED(tally);
    NEED_SIZE(tally);
    if (kind == THRONG_PLACE_DOOR || !throng_scene_place_name(world->scene, kind, index)) {
        return FAIL(error, THRONG_ERROR_INPUT,
                    "the scene has no exit, source, line or area of kind %d and number %u",
                    (int)kind, index);
    }
    TRY(world_copy_ledger(world, error));
    throng_tally found = tally_place(world, kind, index);
    sized_export(tally, &found, sizeof found);
    return THRONG_OK;
}
