/* What is drawn for an agent that a source lets in. Spawning draws the same, but the kernels do it
 * in single precision, so here each draw that is thrown back may be a close call. */
#include "backend/reference/turnover/sources.h"

#include "scene/spawn/dice.h"

#include <string.h>

static double draw_value(close_calls *calls, dice from, const distribution *values) {
    double width = values->high - values->low;
    for (;;) {
        double numbers[4];
        roll_uniform(&from, numbers);
        double z = values->sd > 0 ? (numbers[0] - 0.5) * width / values->sd : 0;
        /* Spawning's own bell curve is this much lower than the true one, at most. */
        double blur = rounding_of(1) + 0x1p-20;
        if (z == 0 || is_below(calls, numbers[1], exp(-z * z / 2), blur)) {
            return values->low + numbers[0] * width;
        }
    }
}

static vec draw_direction(close_calls *calls, dice from, uint32_t dims) {
    for (;;) {
        double numbers[4];
        roll_uniform(&from, numbers);
        vec point =
            vec_of(2 * numbers[0] - 1, 2 * numbers[1] - 1, dims == 3 ? 2 * numbers[2] - 1 : 0);
        if (!is_below(calls, length(point), 0.01, rounding_of(1)) &&
            !is_below(calls, 1, length(point), 0)) {
            return normalise(point);
        }
    }
}

static void draw_memories(close_calls *calls, const throng_scene *scene, const agent_state *agent,
                          agent_memory *memories) {
    const scene_group *group = &scene->groups[agent->group];
    memset(memories, 0, scene->memory_count * sizeof *memories);
    for (uint32_t place = 0; place < group->behaviour_count; place++) {
        const scene_behaviour *behaviour = &group->behaviours[place];
        if (behaviour->kind == BEHAVIOUR_WANDER_JITTER) {
            dice from = dice_for(scene, agent->id, DICE_MEMORY + behaviour->memory);
            vec direction = draw_direction(calls, from, scene->dims);
            vec_store(memories[behaviour->memory].value,
                      times(behaviour->parameters.radius, direction));
        }
    }
    uint32_t memory = group->journey.delay_memory;
    if (memory != NO_MEMORY) {
        dice from = dice_for(scene, agent->id, DICE_MEMORY + memory);
        const distribution *delays = &group->origin->start_delay;
        double steps = draw_value(calls, from, delays) / scene->dt;
        memories[memory].value[0] =
            rounded_down(calls, steps + 0.5, grain_of(delays->high / scene->dt));
    }
}

void make_entrant(close_calls *calls, const throng_scene *scene, const entry *tried,
                  agent_state *agent, agent_memory *memories) {
    const scene_source *source = &scene->sources[tried->source];
    const group_origin *origin = scene->groups[source->group].origin;
    *agent = (agent_state){.id = tried->id, .group = source->group};
    agent->radius = draw_value(calls, dice_for(scene, agent->id, DICE_RADIUS), &origin->radius);
    agent->max_speed =
        draw_value(calls, dice_for(scene, agent->id, DICE_MAX_SPEED), &origin->max_speed);

    vec facing = draw_direction(calls, dice_for(scene, agent->id, DICE_HEADING), scene->dims);
    vec velocity = times(source->speed, facing);
    if (source->has_velocity) {
        velocity = vec_load(source->velocity);
        facing = length(velocity) > TINY_LENGTH ? normalise(velocity) : facing;
    }
    vec_store(agent->position, tried->point);
    vec_store(agent->velocity, limit(velocity, agent->max_speed));
    vec_store(agent->facing, facing);
    draw_memories(calls, scene, agent, memories);
}
