/* Values that are each in range may still contradict one another, or what they stand for. */
#include "checkpoint/sections.h"

#include "shared/ledger.h"

/* The extremes are rounded to floats, and the reference's bodies are not. */
#define ROUNDING (1 + 1e-6)

/* Searches reach only as far as the largest body needs, so a larger one would go unseen. */
static throng_status check_extremes(const throng_scene *scene, const population *agents,
                                    throng_error *error) {
    const extremes *most = &agents->extremes;
    for (uint32_t i = 0; i < agents->count; i++) {
        const agent_state *agent = &agents->agents[i];
        bool is_solid = scene->groups[agent->group].solid;
        if (agent->radius > ROUNDING * (is_solid ? most->solid_radius : most->radius) ||
            agent->max_speed > ROUNDING * (is_solid ? most->solid_speed : most->speed)) {
            return FAIL_UNSOUND(error, "agent %u is larger or faster than any that it records",
                                agent->id);
        }
    }
    return THRONG_OK;
}

static bool are_within_reach(const agent_memory *memories, uint32_t first, uint32_t count) {
    bool is_within = true;
    for (uint32_t k = 0; first != NO_MEMORY && k < count; k++) {
        for (int axis = 0; axis < 3; axis++) {
            is_within &= fabs(memories[first + k].value[axis]) <= LONGEST_LENGTH;
        }
    }
    return is_within;
}

/* How much a walker is held up is a ratio of speeds, and a user's kernel may keep any number. */
static bool keeps_lengths_within_reach(const scene_behaviour *behaviour,
                                       const agent_memory *memories) {
    if (behaviour->kind == BEHAVIOUR_NAVIGATE) {
        const double *route = memories[behaviour->memory].value;
        const agent_memory without_ratio = {{route[0], route[1], 0}};
        return are_within_reach(&without_ratio, 0, 1) &&
               are_within_reach(memories, behaviour->memory + 1, 1);
    }
    return behaviour->kernel || are_within_reach(memories, behaviour->memory, 1);
}

/* Behaviours take the lengths of these. */
static bool remembers_within_reach(const scene_group *group, const agent_memory *memories) {
    bool is_within = are_within_reach(memories, group->target_memory, 2) &&
                     are_within_reach(memories, group->offset_memory, 1) &&
                     are_within_reach(memories, group->preferred_memory, 1);
    for (uint32_t k = 0; k < group->behaviour_count; k++) {
        is_within &= keeps_lengths_within_reach(&group->behaviours[k], memories);
    }
    return is_within;
}

static throng_status check_memories(const throng_scene *scene, const population *agents,
                                    throng_error *error) {
    for (uint32_t i = 0; i < agents->count; i++) {
        const agent_state *agent = &agents->agents[i];
        if (!remembers_within_reach(&scene->groups[agent->group], memories_at(agents, i))) {
            return FAIL_UNSOUND(error, "agent %u has a memory that is out of range", agent->id);
        }
    }
    return THRONG_OK;
}

/* A run that was last lively in the future could never stall, and hosts make room for as many
 * stalled agents as are under way. */
static throng_status check_run(const run_account *run, const population *agents,
                               throng_error *error) {
    bool is_sound = run->state <= RUN_STALLED && run->under_way <= agents->next_id &&
                    wide_value(run->changed) <= agents->step &&
                    wide_value(run->last_lively) <= agents->step &&
                    wide_value(run->last_departure) <= agents->step;
    return is_sound ? THRONG_OK : FAIL_UNSOUND(error, "its account of the run is out of range");
}

throng_status check_agreement(const throng_scene *scene, const population *agents,
                              throng_error *error) {
    TRY(check_extremes(scene, agents, error));
    TRY(check_memories(scene, agents, error));
    return scene->has_accounts
               ? check_run((const run_account *)(agents->ledger + scene->run_account), agents,
                           error)
               : THRONG_OK;
}
