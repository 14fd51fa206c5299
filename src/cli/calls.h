/* The library's calls as commands make them. Those that can fail report it themselves. */
#ifndef THRONG_CLI_CALLS_H
#define THRONG_CLI_CALLS_H

#include "cli/report.h"

exit_status load_scene(const char *source, const throng_scene_options *options,
                       throng_scene **scene);
exit_status create_world(const throng_scene *scene, const throng_world_def *def,
                         throng_world **world);

exit_status world_outcome(throng_world *world, throng_outcome *outcome);

/* A checkpoint in memory. */
typedef struct saved_world {
    void *bytes;
    size_t size;
} saved_world;

/* Free `saved->bytes` whatever the result. */
exit_status save_in_memory(throng_world *world, saved_world *saved);

/* Takes `steps` steps and waits for the device. */
exit_status timed_steps(throng_world *world, uint32_t steps, double *seconds);

/* How many others are within `range` of the average agent. */
exit_status mean_neighbours(throng_world *world, double range, double *mean);

throng_scene_info scene_info(const throng_scene *scene);
throng_world_info world_info(const throng_world *world);
throng_device_info world_device(const throng_world *world);

/* Whether this is OpenCL on something other than a GPU, which every timing must own up to. */
bool is_opencl_on_cpu(const throng_device_info *device);

#endif
