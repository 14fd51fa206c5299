#include "output/frame.h"

#include <stdlib.h>
#include <string.h>

static bool make_room(frame *copy, size_t agents) {
    if (agents < copy->state.capacity) {
        return true;
    }
    frame_destroy(copy);
    size_t capacity = agents + agents / 8 + 1; /* sources would outgrow an exact fit at once */
    throng_state *state = &copy->state;
    *state = (throng_state){
        .size = sizeof(throng_state),
        .capacity = capacity,
        .ids = calloc(capacity, sizeof(throng_id)),
        .groups = calloc(capacity, sizeof(uint32_t)),
        .positions = calloc(capacity, 3 * sizeof(double)),
        .velocities = calloc(capacity, 3 * sizeof(double)),
        .facings = calloc(capacity, 3 * sizeof(double)),
        .radii = calloc(capacity, sizeof(double)),
        .max_speeds = calloc(capacity, sizeof(double)),
    };
    return state->ids && state->groups && state->positions && state->velocities && state->facings &&
           state->radii && state->max_speeds;
}

/* The kernels round what they load to floats, but only after taking the origin off. */
static precision precision_for(const throng_scene *scene, const throng_world *world) {
    throng_scene_info info = THRONG_INIT(throng_scene_info);
    throng_scene_get_info(scene, &info);
    throng_device_info device = THRONG_INIT(throng_device_info);
    throng_world_get_device(world, &device);
    bool at_zero = info.origin[0] == 0 && info.origin[1] == 0 && info.origin[2] == 0;
    bool holds_floats = device.backend != THRONG_BACKEND_REFERENCE;
    return at_zero && holds_floats ? PRECISION_FLOAT : PRECISION_DOUBLE;
}

throng_status frame_capture(frame *copy, const throng_scene *scene, throng_world *world,
                            throng_error *error) {
    throng_world_info info = THRONG_INIT(throng_world_info);
    throng_world_get_info(world, &info);
    if (!make_room(copy, info.agents)) {
        frame_destroy(copy);
        *error = (throng_error){.status = THRONG_ERROR_MEMORY,
                                .message = "out of memory for a copy of the agents"};
        return error->status;
    }
    copy->scene = scene;
    copy->step = info.steps;
    copy->time = info.time;
    copy->agents = info.agents;
    copy->precision = precision_for(scene, world);
    throng_status status = throng_world_read(world, &copy->state, error);
    return status == THRONG_OK
               ? kernel_columns_capture(&copy->kernels, scene, world, info.agents, error)
               : status;
}

void frame_destroy(frame *copy) {
    free(copy->state.ids);
    free(copy->state.groups);
    free(copy->state.positions);
    free(copy->state.velocities);
    free(copy->state.facings);
    free(copy->state.radii);
    free(copy->state.max_speeds);
    kernel_columns_destroy(&copy->kernels);
    *copy = (frame){0};
}

bool frame_find(const frame *copy, throng_id id, size_t *row) {
    size_t low = 0;
    size_t high = copy->agents;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (copy->state.ids[middle] < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *row = low;
    return low < copy->agents && copy->state.ids[low] == id;
}

track_point frame_track_point(const frame *copy, size_t row) {
    if (row >= copy->agents) {
        return copy->leavers[row - copy->agents];
    }
    track_point point = {.id = copy->state.ids[row]};
    memcpy(point.position, &copy->state.positions[3 * row], sizeof point.position);
    memcpy(point.facing, &copy->state.facings[3 * row], sizeof point.facing);
    return point;
}
