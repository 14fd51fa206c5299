/* The last stage of a step: see docs/mathematics/turnover.md. */
#include "backend/reference/engine.h"

#include "backend/reference/turnover/progress.h"
#include "backend/reference/turnover/sources.h"
#include "support/array.h"
#include "support/error.h"

#include <string.h>

typedef struct turnover {
    reference *engine;
    const throng_scene *scene;
    uint64_t steps; /* N */
    happenings step;
} turnover;

static void note_event(turnover *stage, throng_event_kind kind, const agent_state *agent,
                       uint32_t place) {
    if (!stage->engine->base.keeps_events) {
        return;
    }
    throng_event *event = array_push(&stage->engine->events, sizeof *event);
    if (!event) {
        stage->engine->has_lost_events = true;
        return;
    }
    *event = (throng_event){.step = stage->steps,
                            .agent = agent->id,
                            .kind = kind,
                            .group = agent->group,
                            .place = place};
    memcpy(event->position, agent->position, sizeof event->position);
}

/* ---- Those who began the step ---------------------------------------------------------------- */

static void review_agent(turnover *stage, uint32_t index) {
    reference *engine = stage->engine;
    const agent_state *agent = &engine->moved.agents[index];
    agent_memory *memories = memories_at(&engine->moved, index);
    situation at;
    situate_alone(&at, &engine->around, &engine->now, index);
    const scene_journey *journey = &at.group->journey;
    agent_move move = move_to(&at, vec_load(agent->position));
    uint32_t exit = exit_taken(&at, &move);
    engine->fates[index] = (fate){move, exit};

    progress made = {0};
    if (exit != NO_EXIT) {
        add_passages(account_in(&engine->moved, stage->scene->exits[exit].account), 1,
                     stage->steps);
        note_event(stage, THRONG_EVENT_EXITED, agent, exit);
        stage->step.left = true;
    } else if (is_traveller(at.group)) {
        made = review_progress(&at, &move, memories);
        vec_store(memories[journey->progress_memory].value,
                  vec_of(made.best, made.last, made.fresh_starts));
        stage->step.stirred |= made.is_lively;
    }
    const agent_passage *passage = &engine->around.passages[index];
    bool arrives =
        journey->route_memory != NO_MEMORY
            ? made.arrives
            : passage->has_goal && comes_within_reach(&at, &move, vec_load(passage->goal));
    if (arrives) {
        note_event(stage, THRONG_EVENT_ARRIVED, agent, 0);
    }
    if (is_waiting(&at)) {
        memories[journey->delay_memory].value[0]--;
    }
}

static void count_at_line(const turnover *stage, uint32_t number) {
    const population *moved = &stage->engine->moved;
    const scene_line *line = &stage->scene->lines[number];
    line_account *account = account_in(moved, line->account);
    for (uint32_t index = 0; index < moved->count; index++) {
        const scene_group *group = &stage->scene->groups[moved->agents[index].group];
        crossing made = cross_line(line, &stage->engine->fates[index].move);
        if (made.forward.holds || made.backward.holds) {
            bool is_first = !has_crossed(group, memories_at(moved, index), number);
            add_passages(&account->passages, is_first, stage->steps);
            add_crossings(account, made.forward.holds, made.backward.holds);
            note_crossed(group, memories_at(moved, index), number);
        }
    }
}

static void count_in_area(const turnover *stage, const scene_area *area) {
    const population *moved = &stage->engine->moved;
    uint32_t present = 0;
    uint64_t speeds = 0;
    for (uint32_t index = 0; index < moved->count; index++) {
        const fate *met = &stage->engine->fates[index];
        if (met->exit == NO_EXIT && ends_in_zone(stage->scene, &area->zone, &met->move).holds) {
            present++;
            speeds += (uint64_t)speed_in_units(stage->scene, length(met->move.delta));
        }
    }
    area_archive *archive = account_in(moved, area->archive);
    archive->laps += add_presence(stage->scene, area, account_in(moved, area->zone.account),
                                  present, speeds, stage->steps);
}

/* ---- The next state -------------------------------------------------------------------------- */

static void keep_those_who_stay(reference *engine) {
    const population *moved = &engine->moved;
    population *now = &engine->now;
    now->count = 0;
    for (uint32_t index = 0; index < moved->count; index++) {
        if (engine->fates[index].exit == NO_EXIT) {
            population_set(now, now->count++, &moved->agents[index], memories_at(moved, index));
        }
    }
    memcpy(now->ledger, moved->ledger, now->ledger_words * sizeof *now->ledger);
    now->step++;
}

static bool let_in(const entry *tried, void *context) {
    turnover *stage = context;
    population *now = &stage->engine->now;
    if (!has_room(stage->scene, tried, now->agents, now->count).holds) {
        return false;
    }
    agent_state *agent = &now->agents[now->count];
    make_entrant(&(close_calls){0}, stage->scene, tried, agent, memories_at(now, now->count));
    now->count++;
    now->next_id++;
    note_event(stage, THRONG_EVENT_ENTERED, agent, tried->source);
    stage->step.entered = true;
    return true;
}

static void close_accounts(const turnover *stage) {
    const throng_scene *scene = stage->scene;
    const population *now = &stage->engine->now;
    for (uint32_t k = 0; k < scene->gathering_count; k++) {
        now->ledger[scene->gatherings[k].account] = count_gathered(scene, now, k);
    }
    run_account *run = account_in(now, scene->run_account);
    *run = judge_run(scene, *run, now, stage->step);
}

void turn_over(reference *engine) {
    const throng_scene *scene = engine->around.scene;
    turnover stage = {.engine = engine, .scene = scene, .steps = engine->now.step + 1};
    engine->events.count = 0;
    engine->has_lost_events = false;
    for (uint32_t index = 0; index < engine->now.count; index++) {
        review_agent(&stage, index);
    }
    for (uint32_t k = 0; k < scene->line_count; k++) {
        count_at_line(&stage, k);
    }
    for (uint32_t k = 0; k < scene->area_count; k++) {
        count_in_area(&stage, &scene->areas[k]);
    }
    population began = {
        .count = engine->now.count, .next_id = engine->now.next_id, .step = engine->now.step};
    keep_those_who_stay(engine);
    run_sources(scene, &began, engine->now.ledger, let_in, &stage);
    if (scene->has_accounts) {
        close_accounts(&stage);
    }
}
