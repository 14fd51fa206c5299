/* Copying agents' state out of a world. */
#include "support/error.h"
#include "support/sized.h"
#include "world/selection.h"

#include <string.h>

throng_status world_visit(throng_world *world, agent_visitor *visitor, void *context,
                          throng_error *error) {
    return world->backend->ops->visit(world->backend, visitor, context, error);
}

/* Where a visit puts each agent. */
typedef struct destination {
    const throng_scene *scene;
    id_list everyone;
    population *agents;
    const throng_state *arrays;
} destination;

static void copy_to_population(void *context, const agent_state *agent,
                               const agent_memory *memories) {
    const destination *to = context;
    population_set(to->agents, id_list_find(to->everyone, agent->id), agent, memories);
}

throng_status world_read_population(throng_world *world, population *agents, throng_error *error) {
    backend *engine = world->backend;
    destination to = {.agents = agents};
    headcount heads;
    *agents = (population){0};
    TRY(world_count(world, &heads, error));
    TRY(engine->ops->list_ids(engine, &to.everyone, error));
    TRY(population_create(world->scene, heads.agents, agents, error));
    agents->next_id = heads.next_id;
    agents->step = world->steps;
    agents->extremes = world->extremes;
    TRY(engine->ops->read_ledger(engine, agents->ledger, error));
    return world_visit(world, copy_to_population, &to, error);
}

static void store(void *array, size_t index, const void *value, size_t size) {
    if (array) {
        memcpy((char *)array + index * size, value, size);
    }
}

static void store_memory(double *array, size_t index, const agent_memory *memories,
                         uint32_t which) {
    const agent_memory none = {{0}};
    store(array, index, which == NO_MEMORY ? &none : &memories[which], sizeof none);
}

static void store_agent(const destination *to, size_t index, const agent_state *agent,
                        const agent_memory *memories) {
    const throng_state *state = to->arrays;
    const scene_group *group = &to->scene->groups[agent->group];
    store(state->ids, index, &(throng_id){agent->id}, sizeof(throng_id));
    store(state->groups, index, &agent->group, sizeof agent->group);
    store(state->positions, index, agent->position, sizeof agent->position);
    store(state->velocities, index, agent->velocity, sizeof agent->velocity);
    store(state->facings, index, agent->facing, sizeof agent->facing);
    store(state->radii, index, &agent->radius, sizeof agent->radius);
    store(state->max_speeds, index, &agent->max_speed, sizeof agent->max_speed);
    store_memory(state->offsets, index, memories, group->offset_memory);
    store_memory(state->preferred_velocities, index, memories, group->preferred_memory);
    double target[3] = {0};
    if (state->targets && group->target_memory != NO_MEMORY) {
        load_target(to->scene, memories + group->target_memory, target);
    }
    store(state->targets, index, target, sizeof target);
}

static void copy_to_arrays(void *context, const agent_state *agent, const agent_memory *memories) {
    const destination *to = context;
    store_agent(to, id_list_find(to->everyone, agent->id), agent, memories);
}

throng_status throng_world_read(throng_world *world, const throng_state *state,
                                throng_error *error) {
    ENTER_WORLD(world);
    NEED(state);
    NEED_SIZE(state);
    throng_state arrays;
    sized_import(&arrays, sizeof arrays, state);
    destination to = {.scene = world->scene, .arrays = &arrays};
    TRY(world->backend->ops->list_ids(world->backend, &to.everyone, error));
    TRY(check_room(to.everyone.count, arrays.capacity, error));
    return world_visit(world, copy_to_arrays, &to, error);
}

throng_status throng_world_read_agents(throng_world *world, const throng_id *ids, size_t count,
                                       const throng_state *state, throng_error *error) {
    ENTER_WORLD(world);
    NEED(state);
    NEED_SIZE(state);
    throng_state arrays;
    sized_import(&arrays, sizeof arrays, state);
    TRY(check_room(count, arrays.capacity, error));
    selection chosen;
    population some = {0};
    throng_status status = select_agents(world, ids, count, &chosen, error);
    if (status == THRONG_OK) {
        status = fetch_selection(world, &chosen, &some, error);
    }
    const destination to = {.scene = world->scene, .arrays = &arrays};
    for (uint32_t k = 0; status == THRONG_OK && k < some.count; k++) {
        store_agent(&to, chosen.picks[k].place, &some.agents[k], memories_at(&some, k));
    }
    population_destroy(&some);
    selection_destroy(&chosen);
    return status;
}
