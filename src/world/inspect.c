/* Reading a world: its agents, why they act, and what to draw. */
#include "support/error.h"
#include "support/float_mode.h"
#include "support/sized.h"
#include "world/world.h"

#include <string.h>

throng_status world_visit(throng_world *world, agent_visitor *visitor, void *context,
                          throng_error *error) {
    fenv_t mode = float_mode_enter();
    throng_status status = world->backend->ops->visit(world->backend, visitor, context, error);
    float_mode_leave(&mode);
    return status;
}

static void copy_to_population(void *context, const agent_state *agent,
                               const agent_memory *memories) {
    population *agents = context;
    agents->agents[agent->id] = *agent;
    for (size_t k = 0; k < agents->memory_count; k++) {
        agents->memories[(size_t)agent->id * agents->memory_count + k] = memories[k];
    }
}

throng_status world_read_population(throng_world *world, population *agents, throng_error *error) {
    agents->step = world->steps;
    return world_visit(world, copy_to_population, agents, error);
}

static throng_status check_room(const throng_world *world, size_t capacity, throng_error *error) {
    if (capacity < world->scene->agent_count) {
        return FAIL(error, THRONG_ERROR_INPUT, "there are %u agents, and room for only %zu",
                    world->scene->agent_count, capacity);
    }
    return THRONG_OK;
}

static throng_status check_range(double range, throng_error *error) {
    if (!(range >= 0 && range <= 1e18)) {
        return FAIL(error, THRONG_ERROR_INPUT, "a range must be finite and not negative");
    }
    return THRONG_OK;
}

static void store(void *array, size_t index, const void *value, size_t size) {
    if (array) {
        memcpy((char *)array + index * size, value, size);
    }
}

static void copy_to_arrays(void *context, const agent_state *agent, const agent_memory *memories) {
    (void)memories;
    const throng_state *state = context;
    store(state->ids, agent->id, &agent->id, sizeof agent->id);
    store(state->groups, agent->id, &agent->group, sizeof agent->group);
    store(state->positions, agent->id, agent->position, sizeof agent->position);
    store(state->velocities, agent->id, agent->velocity, sizeof agent->velocity);
    store(state->facings, agent->id, agent->facing, sizeof agent->facing);
    store(state->radii, agent->id, &agent->radius, sizeof agent->radius);
    store(state->max_speeds, agent->id, &agent->max_speed, sizeof agent->max_speed);
}

throng_status throng_world_read(throng_world *world, const throng_state *state,
                                throng_error *error) {
    throng_state complete;
    sized_import(&complete, sizeof complete, state);
    TRY(check_room(world, complete.capacity, error));
    return world_visit(world, copy_to_arrays, &complete, error);
}

throng_status throng_world_count_neighbours(throng_world *world, double range, uint32_t *counts,
                                            size_t capacity, throng_error *error) {
    TRY(check_range(range, error));
    TRY(check_room(world, counts ? capacity : 0, error));
    if (world->scene->agent_count == 0) {
        return THRONG_OK;
    }
    return world->backend->ops->count_neighbours(world->backend, range, counts, error);
}

static throng_force force_from(const scene_behaviour *rule, const behaviour_trace *trace,
                               uint32_t chosen_tier) {
    throng_force force = {
        .behaviour = behaviour_name(rule->kind),
        .weight = rule->weight,
        .range = rule->kind < SENSE_KIND_COUNT ? rule->parameters.range : 0,
        .has_aim = trace->has_aim,
        .stops = trace->stops,
        .evaluated = trace->evaluated,
        .chosen = rule->tier == chosen_tier,
    };
    memcpy(force.acceleration, trace->acceleration, sizeof force.acceleration);
    memcpy(force.aim, trace->aim, sizeof force.aim);
    return force;
}

throng_status throng_world_explain(throng_world *world, uint32_t id,
                                   throng_explanation *explanation, throng_error *error) {
    if (id >= world->scene->agent_count) {
        return FAIL(error, THRONG_ERROR_INPUT, "there is no agent %u", id);
    }
    agent_trace trace;
    fenv_t mode = float_mode_enter();
    throng_status status = world->backend->ops->explain(world->backend, &id, 1, &trace, error);
    float_mode_leave(&mode);
    TRY(status);

    const scene_group *kin = &world->scene->groups[trace.state.group];
    throng_explanation found = {
        .size = sizeof found,
        .group = trace.state.group,
        .force_count = kin->behaviour_count,
        .radius = trace.state.radius,
        .max_speed = trace.state.max_speed,
        .stops = trace.stops,
    };
    memcpy(found.position, trace.state.position, sizeof found.position);
    memcpy(found.velocity, trace.state.velocity, sizeof found.velocity);
    memcpy(found.facing, trace.state.facing, sizeof found.facing);
    memcpy(found.acceleration, trace.acceleration, sizeof found.acceleration);
    for (uint32_t k = 0; k < kin->behaviour_count; k++) {
        found.forces[k] = force_from(&kin->behaviours[k], &trace.behaviours[k], trace.tier);
    }
    sized_export(explanation, &found, sizeof found);
    return THRONG_OK;
}

throng_status throng_world_write_instances(throng_world *world,
                                           const throng_instance_target *target,
                                           throng_error *error) {
    throng_instance_target complete;
    sized_import(&complete, sizeof complete, target);
    TRY(check_range(complete.neighbour_range, error));
    TRY(check_room(world, complete.capacity, error));
    if (world->scene->agent_count == 0) {
        return THRONG_OK;
    }
    if (!complete.memory == !complete.opencl_buffer || (uintptr_t)complete.memory % 16 != 0) {
        return FAIL(error, THRONG_ERROR_INPUT,
                    "give either memory, aligned to 16 bytes, or opencl_buffer");
    }
    if (complete.opencl_buffer && world->backend->device.backend != THRONG_BACKEND_OPENCL) {
        return FAIL(error, THRONG_ERROR_INPUT, "only the opencl back end can fill opencl_buffer");
    }
    return world->backend->ops->write_instances(world->backend, &complete, error);
}
