/* Changing the rules of a running world. */
#include "support/error.h"
#include "world/world.h"

#include <math.h>
#include <string.h>

static throng_status check_same_cast(const throng_scene *old, const throng_scene *fresh,
                                     throng_error *error) {
    bool same = old->dims == fresh->dims && old->group_count == fresh->group_count;
    for (uint32_t k = 0; same && k < old->group_count; k++) {
        same = old->groups[k].count == fresh->groups[k].count;
    }
    if (!same) {
        return FAIL(error, THRONG_ERROR_INPUT,
                    "a running world cannot change its dimensions, its groups or their counts");
    }
    return THRONG_OK;
}

static bool keeps_memory(const scene_group *old, const scene_group *fresh, uint32_t place) {
    return place < old->behaviour_count && old->behaviours[place].memory != NO_MEMORY &&
           fresh->behaviours[place].memory != NO_MEMORY &&
           old->behaviours[place].kind == fresh->behaviours[place].kind;
}

/* The world may have shrunk. */
static void bring_inside(const throng_scene *scene, double position[3]) {
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        double low = scene->min[axis];
        double width = scene->max[axis] - low;
        bool outside = position[axis] < low || position[axis] > scene->max[axis];
        if (outside && scene->edges[axis] != THRONG_EDGE_OPEN) {
            position[axis] -= width * floor((position[axis] - low) / width);
        }
    }
}

typedef struct carry_over {
    const throng_scene *old, *fresh;
    population *agents;
} carry_over;

/* The new scene gives each agent its body. Its motion stays, and so does the memory of a behaviour
 * that is still in its place. */
static void carry_agent_over(void *context, const agent_state *now, const agent_memory *memories) {
    const carry_over *change = context;
    agent_state *agent = &change->agents->agents[now->id];
    memcpy(agent->position, now->position, sizeof agent->position);
    memcpy(agent->velocity, now->velocity, sizeof agent->velocity);
    memcpy(agent->facing, now->facing, sizeof agent->facing);
    bring_inside(change->fresh, agent->position);

    const scene_group *old = &change->old->groups[now->group];
    const scene_group *fresh = &change->fresh->groups[now->group];
    agent_memory *own = change->agents->memories + (size_t)now->id * change->agents->memory_count;
    for (uint32_t place = 0; place < fresh->behaviour_count; place++) {
        if (keeps_memory(old, fresh, place)) {
            own[fresh->behaviours[place].memory] = memories[old->behaviours[place].memory];
        }
    }
    if (old->settled_memory != NO_MEMORY && fresh->settled_memory != NO_MEMORY) {
        own[fresh->settled_memory] = memories[old->settled_memory];
    }
}

throng_status throng_world_set_scene(throng_world *world, const throng_scene *scene,
                                     throng_error *error) {
    TRY(check_same_cast(world->scene, scene, error));
    headcount heads;
    TRY(world_count(world, &heads, error));
    if (heads.agents != scene->agent_count || heads.next_id != heads.agents) {
        return FAIL(error, THRONG_ERROR_INPUT, "agents have come or gone since the scene began");
    }
    double overlap = 0;
    TRY(world_worst_overlap(world, &overlap, error));
    world->overlap_before_load = overlap;

    population agents = {0};
    TRY(scene_spawn(scene, &agents, error));
    agents.step = world->steps;
    carry_over change = {world->scene, scene, &agents};
    throng_status status = world_visit(world, carry_agent_over, &change, error);
    if (status == THRONG_OK) {
        status = world_load(world, scene, &agents, error);
    }
    population_destroy(&agents);
    return status;
}
