#include "scene/population.h"

#include "scene/group_origin.h"
#include "support/error.h"
#include "support/memory.h"
#include "support/rounding.h"

#include <math.h>
#include <string.h>

throng_status population_create(const throng_scene *scene, uint32_t count, population *out,
                                throng_error *error) {
    *out = (population){
        .agents = memory_zeroed((size_t)count + 1, sizeof *out->agents),
        .count = count,
        .memories = memory_zeroed((size_t)count * scene->memory_count + 1, sizeof *out->memories),
        .memory_count = scene->memory_count,
        .ledger = memory_zeroed((size_t)scene->ledger_words + 1, sizeof *out->ledger),
        .ledger_words = scene->ledger_words,
        .next_id = count,
    };
    if (!out->agents || !out->memories || !out->ledger) {
        population_destroy(out);
        return fail_memory(error);
    }
    return THRONG_OK;
}

void population_destroy(population *agents) {
    memory_release(agents->agents);
    memory_release(agents->memories);
    memory_release(agents->ledger);
    *agents = (population){0};
}

uint64_t population_size(const throng_scene *scene, uint32_t count) {
    return count * (uint64_t)(sizeof(agent_state) + scene->memory_count * sizeof(agent_memory));
}

void population_set(population *agents, size_t index, const agent_state *agent,
                    const agent_memory *memories) {
    agents->agents[index] = *agent;
    memmove(memories_at(agents, index), memories, agents->memory_count * sizeof *memories);
}

static void include_body(extremes *most, const scene_group *group, double radius,
                         double max_speed) {
    most->radius = fmax(most->radius, radius);
    most->speed = fmax(most->speed, max_speed);
    if (group->solid) {
        most->solid_radius = fmax(most->solid_radius, radius);
        most->solid_speed = fmax(most->solid_speed, max_speed);
    }
}

extremes scene_usual_extremes(const throng_scene *scene) {
    extremes most = {0};
    for (uint32_t g = 0; g < scene->group_count; g++) {
        const group_origin *origin = scene->groups[g].origin;
        include_body(&most, &scene->groups[g], origin->radius.high, origin->max_speed.high);
    }
    return most;
}

/* A driven agent has no speed limit. Its speed is rounded up, since each rise costs a new plan. */
static double pace_of(const scene_group *group, const agent_state *agent) {
    double speed = group->driven ? 1.0001 * sqrt(squared_length(agent->velocity)) : 0;
    return speed > agent->max_speed ? ldexp(2, ilogb(speed)) : agent->max_speed;
}

void population_measure(const throng_scene *scene, population *agents) {
    extremes *most = &agents->extremes;
    for (const scene_group *group = scene->groups; group < scene->groups + scene->group_count;
         group++) {
        if (group->has_source) {
            include_body(most, group, group->origin->radius.high, group->origin->max_speed.high);
        }
    }
    for (uint32_t i = 0; i < agents->count; i++) {
        const agent_state *agent = &agents->agents[i];
        const scene_group *group = &scene->groups[agent->group];
        include_body(most, group, agent->radius, pace_of(group, agent));
        /* An agent may start too fast. One that is over by rounding alone must not count, or a
         * state that is loaded again would get other fixed-point scales, and so other bits. */
        for (int axis = 0; axis < 3; axis++) {
            most->speed = fmax(most->speed, 0.999 * fabs(agent->velocity[axis]));
        }
    }
    /* For the same reason, a body must count alike before and after it has been a float. */
    *most = (extremes){as_float(most->radius), as_float(most->speed), as_float(most->solid_radius),
                       as_float(most->solid_speed)};
}

void store_target(const throng_scene *scene, const double point[3], agent_memory memories[2]) {
    for (int axis = 0; axis < 3; axis++) {
        double exact = point[axis] - scene->origin[axis];
        memories[0].value[axis] = as_float(exact);
        memories[1].value[axis] = as_float(exact - memories[0].value[axis]);
    }
}

void load_target(const throng_scene *scene, const agent_memory memories[2], double point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = scene->origin[axis] + (memories[0].value[axis] + memories[1].value[axis]);
    }
}
