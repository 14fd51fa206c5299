/* The agents as they are before the first step. */
#include "scene/population.h"

#include "routing/routes.h"
#include "scene/places.h"
#include "scene/spawn/packing.h"
#include "support/error.h"
#include "support/float_mode.h"

#include <string.h>

static double draw_trait(const throng_scene *scene, uint32_t id, dice_use use,
                         const distribution *values) {
    dice from = dice_for(scene, id, use);
    return as_float(roll_value(&from, values));
}

/* What a scene gives outright for a listed agent is kept in full. */
static double listed_trait(const throng_scene *scene, uint32_t id, dice_use use, double own,
                           const distribution *values) {
    if (own > 0) {
        return own;
    }
    return values->low == values->high ? values->low : draw_trait(scene, id, use, values);
}

static void copy_listed(const throng_scene *scene, const group_origin *origin,
                        const listed_agent *listed, agent_state *agent) {
    memcpy(agent->position, listed->position, sizeof agent->position);
    memcpy(agent->velocity, listed->velocity, sizeof agent->velocity);
    memcpy(agent->facing, listed->facing, sizeof agent->facing);
    agent->radius = listed_trait(scene, agent->id, DICE_RADIUS, listed->radius, &origin->radius);
    agent->max_speed =
        listed_trait(scene, agent->id, DICE_MAX_SPEED, listed->max_speed, &origin->max_speed);
}

/* Everything but the position. */
static void draw_body(const throng_scene *scene, const group_origin *origin, agent_state *agent) {
    agent->radius = draw_trait(scene, agent->id, DICE_RADIUS, &origin->radius);
    agent->max_speed = draw_trait(scene, agent->id, DICE_MAX_SPEED, &origin->max_speed);
    dice from = dice_for(scene, agent->id, DICE_HEADING);
    double heading[3];
    roll_direction(&from, scene->dims, heading);
    for (int axis = 0; axis < 3; axis++) {
        agent->facing[axis] = as_float(heading[axis]);
        agent->velocity[axis] = origin->speed > 0 ? as_float(origin->speed * heading[axis]) : 0;
    }
}

/* Of the behaviours' memories, only wander_jitter's starts as anything but zero.
 * kernels/turnover/newcomer.cl does the same for agents from sources. */
static void draw_memories(const throng_scene *scene, const scene_group *group, uint32_t id,
                          agent_memory *memories) {
    for (uint32_t i = 0; i < group->behaviour_count; i++) {
        const scene_behaviour *behaviour = &group->behaviours[i];
        if (behaviour->kind != BEHAVIOUR_WANDER_JITTER) {
            continue;
        }
        dice from = dice_for(scene, id, DICE_MEMORY + behaviour->memory);
        double *value = memories[behaviour->memory].value;
        roll_direction(&from, scene->dims, value);
        for (int axis = 0; axis < 3; axis++) {
            value[axis] = as_float(value[axis] * behaviour->parameters.radius);
        }
    }
}

static void draw_delay(const throng_scene *scene, const scene_group *group, uint32_t id,
                       agent_memory *memories) {
    uint32_t memory = group->journey.delay_memory;
    if (memory != NO_MEMORY) {
        dice from = dice_for(scene, id, DICE_MEMORY + memory);
        double delay = roll_value(&from, &group->origin->start_delay);
        memories[memory].value[0] = (double)scene_steps_in(scene, delay);
    }
}

static void store_own(const throng_scene *scene, const scene_group *group,
                      const listed_agent *listed, agent_memory *memories) {
    if (group->target_memory != NO_MEMORY) {
        store_target(scene, listed->target, memories + group->target_memory);
    }
    if (group->offset_memory != NO_MEMORY) {
        memcpy(memories[group->offset_memory].value, listed->offset, sizeof listed->offset);
    }
}

static void store_states(const group_origin *origin, const listed_agent *listed,
                         agent_memory *memories) {
    for (uint32_t k = 0; listed->states && k < origin->state_count; k++) {
        const listed_state *state = &origin->states[k];
        float value = listed->states[state->column];
        if (isnan(value)) {
            continue;
        }
        memories[state->number / 3].value[state->number % 3] = value;
        if (state->started != NO_MEMORY) {
            memories[state->started / 3].value[state->started % 3] = 1;
        }
    }
}

void scene_make_agent(const throng_scene *scene, const listed_agent *listed, agent_state *agent,
                      agent_memory *memories) {
    const scene_group *group = &scene->groups[agent->group];
    if (listed) {
        copy_listed(scene, group->origin, listed, agent);
        store_own(scene, group, listed, memories);
        store_states(group->origin, listed, memories);
    } else {
        draw_body(scene, group->origin, agent);
    }
    draw_memories(scene, group, agent->id, memories);
    draw_delay(scene, group, agent->id, memories);
}

static void create_agents(const throng_scene *scene, population *out) {
    for (uint32_t g = 0; g < scene->group_count; g++) {
        const scene_group *group = &scene->groups[g];
        const listed_agent *listed = group->origin->listed;
        for (uint32_t i = 0; i < group->count; i++) {
            uint32_t id = group->first_id + i;
            out->agents[id] = (agent_state){.id = id, .group = g};
            scene_make_agent(scene, listed ? &listed[i] : NULL, &out->agents[id],
                             memories_at(out, id));
        }
    }
}

static throng_status scatter_on(const ground *on, const scene_group *group, agent_state *agents,
                                throng_error *error) {
    for (uint32_t i = 0; i < group->count; i++) {
        agent_state *agent = &agents[group->first_id + i];
        dice from = dice_for(on->space->scene, agent->id, DICE_POSITION);
        if (!ground_place(on, &from, agent->radius, agent->position)) {
            return ground_fail(on, group->origin->place, agent->radius, error);
        }
    }
    return THRONG_OK;
}

static throng_status scatter_group(const free_space *space, const scene_group *group,
                                   allowance *draws, agent_state *agents, throng_error *error) {
    arena scratch = {0};
    ground on;
    throng_status status =
        ground_survey(space, &group->origin->region, group->count, draws, &scratch, &on, error);
    if (status == THRONG_OK) {
        on.routes = group_routes(group);
        status = scatter_on(&on, group, agents, error);
    }
    arena_destroy(&scratch);
    return status;
}

static throng_status spawn_all(const throng_scene *scene, population *out, arena *scratch,
                               throng_error *error) {
    free_space space;
    TRY(free_space_create(scene, scratch, &space, error));
    packing plan;
    TRY(packing_plan(&space, scratch, &plan, error));
    TRY(population_create(scene, scene->agent_count, out, error));
    create_agents(scene, out);
    allowance draws = allowance_for_draws();
    for (uint32_t g = 0; g < scene->group_count; g++) {
        const scene_group *group = &scene->groups[g];
        if (!group->origin->listed && group->count > 0 && !group->solid) {
            TRY(scatter_group(&space, group, &draws, out->agents, error));
        }
    }
    return packing_place(&plan, out->agents);
}

uint64_t scene_spawning_size(const throng_scene *scene) {
    uint64_t size = free_space_size(scene);
    for (uint32_t g = 0; g < scene->group_count; g++) {
        size += scene->groups[g].solid ? (uint64_t)scene->groups[g].count * PACKING_BYTES : 0;
    }
    return size;
}

throng_status scene_spawn(const throng_scene *scene, population *out, throng_error *error) {
    *out = (population){0};
    arena scratch = {0};
    fenv_t callers = float_mode_enter();
    throng_status status = spawn_all(scene, out, &scratch, error);
    float_mode_leave(&callers);
    arena_destroy(&scratch);
    if (status != THRONG_OK) {
        population_destroy(out);
    }
    return status;
}

throng_status scene_check_density(const throng_scene *scene, throng_error *error) {
    arena scratch = {0};
    fenv_t callers = float_mode_enter();
    free_space space;
    packing plan;
    throng_status status = free_space_create(scene, &scratch, &space, error);
    if (status == THRONG_OK) {
        status = packing_plan(&space, &scratch, &plan, error);
    }
    float_mode_leave(&callers);
    arena_destroy(&scratch);
    return status;
}
