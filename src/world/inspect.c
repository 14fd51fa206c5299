/* Questions about a world: who is near, why an agent acts, and what to draw. */
#include "scene/scene_limits.h"
#include "support/error.h"
#include "support/memory.h"
#include "support/sized.h"
#include "world/selection.h"

#include <stdlib.h>
#include <string.h>

throng_status check_room(size_t agents, size_t capacity, throng_error *error) {
    if (capacity < agents) {
        return FAIL(error, THRONG_ERROR_INPUT, "there are %zu agents, and room for only %zu",
                    agents, capacity);
    }
    return THRONG_OK;
}

static throng_status check_range(double range, throng_error *error) {
    if (!(range >= 0 && range <= 1e18)) {
        return FAIL(error, THRONG_ERROR_INPUT, "a range must be finite and not negative");
    }
    return THRONG_OK;
}

static throng_status take_point(const throng_scene *scene, const double given[3], double point[3],
                                throng_error *error) {
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        if (!given || !(fabs(given[axis]) <= MAX_MAGNITUDE)) {
            return FAIL(error, THRONG_ERROR_INPUT, "expected a point within ±%g", MAX_MAGNITUDE);
        }
        point[axis] = given[axis];
    }
    wrap_point(scene, point);
    return THRONG_OK;
}

throng_status throng_world_find_near(throng_world *world, const double point[3], double range,
                                     throng_id *ids, size_t capacity, size_t *count,
                                     throng_error *error) {
    ENTER_WORLD(world);
    if (!count || (!ids && capacity > 0)) {
        return FAIL(error, THRONG_ERROR_INPUT, "expected a place for the ids and for their count");
    }
    double centre[3] = {0};
    TRY(take_point(world->scene, point, centre, error));
    TRY(check_range(range, error));
    uint32_t *found = NULL;
    uint32_t total = 0;
    throng_status status =
        world->backend->ops->find_near(world->backend, centre, range, &found, &total, error);
    if (status == THRONG_OK && found) {
        qsort(found, total, sizeof *found, compare_ids);
        for (size_t k = 0; k < total && k < capacity; k++) {
            ids[k] = found[k];
        }
    }
    memory_release(found);
    *count = status == THRONG_OK ? total : 0;
    return status;
}

throng_status throng_world_count_neighbours(throng_world *world, double range, uint32_t *counts,
                                            size_t capacity, throng_error *error) {
    ENTER_WORLD(world);
    TRY(check_range(range, error));
    headcount heads;
    TRY(world_count(world, &heads, error));
    TRY(check_room(heads.agents, counts ? capacity : 0, error));
    if (heads.agents == 0) {
        return THRONG_OK;
    }
    return world->backend->ops->count_neighbours(world->backend, range, counts, error);
}

static throng_force force_from(const scene_behaviour *rule, const behaviour_trace *trace,
                               uint32_t chosen_tier) {
    throng_force force = {
        .behaviour = behaviour_name(rule->kind),
        .weight = rule->weight,
        .range = rule->kind < SENSE_KIND_COUNT || rule->kernel ? rule->parameters.range : 0,
        .has_aim = trace->has_aim,
        .stops = trace->stops,
        .evaluated = trace->evaluated,
        .chosen = rule->tier == chosen_tier,
    };
    memcpy(force.acceleration, trace->acceleration, sizeof force.acceleration);
    memcpy(force.aim, trace->aim, sizeof force.aim);
    return force;
}

throng_status throng_world_explain(throng_world *world, throng_id id,
                                   throng_explanation *explanation, throng_error *error) {
    ENTER_WORLD(world);
    NEED(explanation);
    NEED_SIZE(explanation);
    TRY(check_present(world, id, error));
    agent_trace trace;
    TRY(world->backend->ops->explain(world->backend, &(uint32_t){(uint32_t)id}, 1, &trace, error));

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

throng_status throng_world_read_instances(throng_world *world, const throng_instance_target *target,
                                          throng_error *error) {
    ENTER_WORLD(world);
    NEED(target);
    NEED_SIZE(target);
    throng_instance_target complete;
    sized_import(&complete, sizeof complete, target);
    TRY(check_range(complete.neighbour_range, error));
    headcount heads;
    TRY(world_count(world, &heads, error));
    TRY(check_room(heads.agents, complete.capacity, error));
    if (heads.agents == 0) {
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

throng_status throng_world_get_opencl_columns(throng_world *world, throng_opencl_columns *columns,
                                              throng_error *error) {
    ENTER_WORLD(world);
    NEED(columns);
    NEED_SIZE(columns);
    if (world->backend->device.backend != THRONG_BACKEND_OPENCL) {
        return FAIL(error, THRONG_ERROR_INPUT, "only the opencl back end has OpenCL buffers");
    }
    throng_opencl_columns lent;
    TRY(world->backend->ops->lend_columns(world->backend, &lent, error));
    sized_export(columns, &lent, sizeof lent);
    return THRONG_OK;
}
