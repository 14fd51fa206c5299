#include "cli/calls.h"

#include "support/clock.h"

#include <stdlib.h>

exit_status load_scene(const char *source, const throng_scene_options *options,
                       throng_scene **scene) {
    throng_error error;
    if (throng_scene_load(source, options, scene, &error) != THRONG_OK) {
        return report_error(&error);
    }
    return STATUS_OK;
}

exit_status create_world(const throng_scene *scene, const throng_world_def *def,
                         throng_world **world) {
    throng_error error;
    if (throng_world_create(scene, def, world, &error) != THRONG_OK) {
        return report_error(&error);
    }
    return STATUS_OK;
}

exit_status world_outcome(throng_world *world, throng_outcome *outcome) {
    *outcome = (throng_outcome)THRONG_INIT(throng_outcome);
    throng_error error;
    if (throng_world_get_outcome(world, outcome, &error) != THRONG_OK) {
        return report_error(&error);
    }
    return STATUS_OK;
}

exit_status save_in_memory(throng_world *world, saved_world *saved) {
    throng_error error;
    size_t size = 0;
    if (throng_world_save(world, NULL, 0, &size, &error) != THRONG_OK) {
        return report_error(&error);
    }
    saved->bytes = malloc(size);
    if (!saved->bytes) {
        return FAIL_WITH(STATUS_FAILED, "out of memory for a checkpoint");
    }
    if (throng_world_save(world, saved->bytes, size, &saved->size, &error) != THRONG_OK) {
        return report_error(&error);
    }
    return STATUS_OK;
}

exit_status timed_steps(throng_world *world, uint32_t steps, double *seconds) {
    throng_error error;
    double began = clock_seconds();
    if (throng_world_step(world, steps, &error) != THRONG_OK ||
        throng_world_finish(world, &error) != THRONG_OK) {
        return report_error(&error);
    }
    *seconds = clock_seconds() - began;
    return STATUS_OK;
}

exit_status mean_neighbours(throng_world *world, double range, double *mean) {
    uint32_t agents = world_info(world).agents;
    *mean = 0;
    if (range == 0 || agents == 0) {
        return STATUS_OK;
    }
    uint32_t *counts = allocate(agents, sizeof(uint32_t));
    throng_error error;
    throng_status status = throng_world_count_neighbours(world, range, counts, agents, &error);
    for (uint32_t i = 0; i < agents; i++) {
        *mean += (double)counts[i] / agents;
    }
    free(counts);
    return status == THRONG_OK ? STATUS_OK : report_error(&error);
}

throng_scene_info scene_info(const throng_scene *scene) {
    throng_scene_info info = THRONG_INIT(throng_scene_info);
    throng_scene_get_info(scene, &info);
    return info;
}

throng_world_info world_info(const throng_world *world) {
    throng_world_info info = THRONG_INIT(throng_world_info);
    throng_world_get_info(world, &info);
    return info;
}

throng_device_info world_device(const throng_world *world) {
    throng_device_info device = THRONG_INIT(throng_device_info);
    throng_world_get_device(world, &device);
    return device;
}

bool is_opencl_on_cpu(const throng_device_info *device) {
    return device->backend == THRONG_BACKEND_OPENCL && !device->is_gpu;
}
