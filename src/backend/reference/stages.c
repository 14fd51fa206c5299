/* A step of the reference, in stages that all agents finish before the next begins. */
#include "backend/reference/engine.h"

#include "backend/reference/crowd/contacts.h"
#include "backend/reference/crowd/make_way.h"
#include "backend/reference/crowd/orca.h"
#include "backend/reference/pedestrian/pedestrian.h"
#include "backend/reference/routes/jams.h"
#include "backend/reference/step.h"
#include "backend/reference/turnover/accounts.h"
#include "backend/reference/turnover/sources.h"
#include "support/clock.h"
#include "support/error.h"

#include <string.h>

static const scene_group *group_of(const reference *engine, uint32_t index) {
    return &engine->around.scene->groups[engine->now.agents[index].group];
}

static void count_contained(reference *engine, bool contained) {
    wide *count = account_in(&engine->moved, engine->around.scene->contained_word);
    *count = wide_from(wide_value(*count) + contained);
}

static steering evaluate(situation *at, uint32_t place, void *context) {
    (void)context;
    return evaluate_behaviour(at, place);
}

/* Until the turn, the facing holds the heading to look along. */
static void steer_agent(reference *engine, uint32_t index) {
    situation at;
    situate(&at, &engine->around, &engine->now, index);
    decision decided = combine_behaviours(&at, evaluate, NULL);
    vec goal = vec_zero();
    agent_passage *passage = &engine->around.passages[index];
    *passage = (agent_passage){.has_goal = find_goal(&at, decided.tier, &goal)};
    vec_store(passage->goal, goal);
    vec_store(passage->wish, wish(&at, &decided));
    count_contained(engine, is_overwhelmed(&at, &decided));

    engine->moved.agents[index] = engine->now.agents[index];
    vec_store(engine->moved.agents[index].facing, decided.look);
    for (uint32_t i = 0; i < engine->moved.memory_count; i++) {
        vec_store(memories_at(&engine->moved, index)[i].value, at.memories[i]);
    }
}

static vec avoid(reference *engine, uint32_t index) {
    situation at;
    situate(&at, &engine->around, &engine->now, index);
    if (at.group->pedestrian.enabled) {
        gait taken = walk_among_others(&at);
        vec_store(memories_at(&engine->moved, index)[at.group->pedestrian.memory].value,
                  vec_of(taken.swerve, taken.usual_density, 0));
        return taken.velocity;
    }
    linear_program program;
    pose_avoidance(&at, &program);
    return choose_velocity(&program);
}

static void move_agent(reference *engine, uint32_t index) {
    situation at;
    situate_alone(&at, &engine->around, &engine->now, index);
    agent_passage *passage = &engine->around.passages[index];
    vec chosen =
        avoids_others(at.group) ? avoid(engine, index) : limited_wish(&at, vec_load(passage->wish));
    motion moved = move_at(&at, chosen);
    count_contained(engine, moved.contained);
    vec_store(passage->chosen, chosen);
    vec_store(passage->displacement, moved.displacement);

    agent_state *agent = &engine->moved.agents[index];
    vec_store(agent->facing, turn_facing(&at, chosen, vec_load(agent->facing)));
    vec_store(agent->velocity, moved.velocity);
    vec_store(agent->position, position_after(&at, moved.displacement));
}

static void make_way(reference *engine, uint32_t index) {
    uint32_t memory = group_of(engine, index)->urge_memory;
    if (memory == NO_MEMORY) {
        return;
    }
    situation at;
    situate(&at, &engine->around, &engine->now, index);
    vec urge = find_urge(&at);
    vec_store(engine->around.passages[index].urge, urge);
    vec_store(memories_at(&engine->moved, index)[memory].value, urge);
}

static void hold_agent(reference *engine, uint32_t index) {
    if (!group_of(engine, index)->solid) {
        return;
    }
    situation at;
    situate(&at, &engine->around, &engine->now, index);
    engine->past_overlap = fmax(engine->past_overlap, deepest_overlap(&at));
    if (at.group->driven) {
        return;
    }
    contact_outcome outcome = resolve_contacts(&at);
    count_contained(engine, outcome.contained);

    agent_state *agent = &engine->moved.agents[index];
    vec_store(agent->position, position_after(&at, outcome.displacement));
    if (outcome.held) {
        vec_store(agent->velocity, outcome.velocity);
    }
    if (at.group->settled_memory != NO_MEMORY) {
        memories_at(&engine->moved, index)[at.group->settled_memory].value[0] = outcome.settled;
    }
}

static void run_stage(reference *engine, void (*stage)(reference *engine, uint32_t index)) {
    for (uint32_t index = 0; index < engine->now.count; index++) {
        stage(engine, index);
    }
}

throng_status reference_step(backend *self, throng_profile *profile, throng_error *error) {
    reference *engine = (reference *)self;
    const throng_scene *scene = engine->around.scene;
    double start = clock_seconds();
    TRY(reference_make_room(engine, most_entrants(scene), error));
    engine->moved.count = engine->now.count;
    memcpy(engine->moved.ledger, engine->now.ledger, scene->ledger_words * sizeof(uint32_t));

    run_stage(engine, steer_agent);
    if (measures_jams(scene, engine->now.step)) {
        measure_jams(scene, &engine->moved);
    }
    run_stage(engine, move_agent);
    run_stage(engine, make_way);
    run_stage(engine, hold_agent);
    turn_over(engine);

    if (profile) {
        profile->stages[profile->stage_count] = "step";
        profile->seconds[profile->stage_count++] = clock_seconds() - start;
    }
    return THRONG_OK;
}
