#include "backend/reference/turnover/accounts.h"

#include "backend/reference/turnover/progress.h"
#include "backend/reference/turnover/sources.h"
#include "scene/doors.h"

static void add_to(wide *sum, uint64_t more) {
    *sum = wide_from(wide_value(*sum) + more);
}

void add_passages(passage_account *account, uint32_t agents, uint64_t steps) {
    if (agents > 0) {
        account->first = account->agents == 0 ? wide_from(steps) : account->first;
        account->last = wide_from(steps);
        account->agents += agents;
    }
}

void add_crossings(line_account *account, uint32_t forward, uint32_t backward) {
    add_to(&account->forward, forward);
    add_to(&account->backward, backward);
}

bool add_presence(const throng_scene *scene, const scene_area *area, area_account *account,
                  uint32_t present, uint64_t speeds, uint64_t steps) {
    account->present = present;
    int64_t now = (int64_t)steps;
    if (scene_step_at(scene, area->start) < now && now <= scene_step_at(scene, area->end)) {
        account->peak = present > account->peak ? present : account->peak;
        add_to(&account->steps, 1);
        add_to(&account->presence, present);
        add_to(&account->speeds, speeds);
    }
    uint64_t sum = wide_value(account->speeds);
    account->speeds = wide_from(sum % SPEEDS_IN_A_LAP);
    return sum >= SPEEDS_IN_A_LAP;
}

uint32_t count_gathered(const throng_scene *scene, const population *state, uint32_t gathering) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < state->count; index++) {
        const scene_group *group = &scene->groups[state->agents[index].group];
        count +=
            group->journey.gathering == gathering && has_arrived(group, memories_at(state, index));
    }
    return count;
}

/* ---- How the run stands ---------------------------------------------------------------------- */

static uint32_t count_under_way(const throng_scene *scene, const population *state) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < state->count; index++) {
        const scene_group *group = &scene->groups[state->agents[index].group];
        count += is_traveller(group) && !has_arrived(group, memories_at(state, index));
    }
    return count;
}

/* Whether any source is so. */
typedef struct supply {
    bool unfinished, blocked;
    bool biding; /* unfinished but not blocked */
} supply;

static supply survey_sources(const throng_scene *scene, const population *after) {
    supply any = {0};
    for (uint32_t k = 0; k < scene->source_count; k++) {
        const scene_source *source = &scene->sources[k];
        const source_account *account = account_in(after, source->account);
        bool unfinished = source_owes(scene, source, account, INFINITY);
        bool blocked = source_owes(scene, source, account, (double)after->step);
        any.unfinished |= unfinished;
        any.blocked |= blocked;
        any.biding |= unfinished && !blocked;
    }
    return any;
}

run_account judge_run(const throng_scene *scene, run_account before, const population *after,
                      happenings step) {
    run_account run = before;
    run.under_way = count_under_way(scene, after);
    run.horizon = 0;
    supply sources = survey_sources(scene, after);
    bool has_exits = scene->exit_count > 0;
    bool is_at_risk = run.under_way > 0 || (has_exits && sources.blocked);
    if (!is_at_risk || step.left || step.entered || step.stirred || sources.biding) {
        run.last_lively = wide_from(after->step);
    }
    if (step.left) {
        run.last_departure = wide_from(after->step);
    }

    double quiet_since =
        fmax((double)wide_value(run.last_lively), (double)scene_last_door_step(scene));
    double patience = fmax((double)scene_steps_in(scene, scene->stall_time), 1);
    if (has_exits && run.under_way == 0 && !sources.unfinished) {
        run.state = RUN_EMPTIED;
    } else {
        run.state = (double)after->step >= quiet_since + patience ? RUN_STALLED : RUN_GOING;
    }
    if (run.state != before.state) {
        run.changed = wide_from(after->step);
    }
    return run;
}
