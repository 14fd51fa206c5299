/* Values that are each in range may still contradict one another. */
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
    return scene->has_accounts
               ? check_run((const run_account *)(agents->ledger + scene->run_account), agents,
                           error)
               : THRONG_OK;
}
