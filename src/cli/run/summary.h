/* What a run came to, for people and for scripts. */
#ifndef THRONG_CLI_SUMMARY_H
#define THRONG_CLI_SUMMARY_H

#include "cli/run/results.h"

typedef struct run_summary {
    const char *source;
    throng_scene_info scene;
    throng_device_info device;
    throng_world_info world;
    throng_summary state;
    crowd_results results;
    double ms_per_step, agents_per_step; /* means, for the caller to fill in */
} run_summary;

/* Call summary_destroy whatever the result. */
exit_status summarise_run(const char *source, const throng_scene *scene, throng_world *world,
                          run_summary *summary);
void summary_destroy(run_summary *summary);

void print_summary(FILE *stream, const run_summary *summary);
void add_summary(cJSON *object, const run_summary *summary);

/* As in "cpu: NAME, avx2, 8 threads". It says so if OpenCL ran on a CPU. */
void print_device_line(FILE *stream, const throng_device_info *device);

/* The keys backend, device, driver, is_gpu and compute_units. */
void add_device_keys(cJSON *object, const throng_device_info *device);

#endif
