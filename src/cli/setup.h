/* From the options that commands share to a scene and a world. */
#ifndef THRONG_CLI_SETUP_H
#define THRONG_CLI_SETUP_H

#include "cli/usage/options.h"

extern const option agents_option, seed_option, set_option;
extern const option backend_option, device_option, threads_option;

/* For a command's list of options. */
#define SCENE_OPTIONS &agents_option, &seed_option, &set_option
#define WORLD_OPTIONS &backend_option, &device_option, &threads_option

/* What SCENE_OPTIONS and WORLD_OPTIONS ask for. It points into itself, so do not copy it. */
typedef struct setup {
    throng_scene_options scene;
    throng_world_def world;
    uint32_t agents, device;
    uint64_t seed;
    const char **overrides;
} setup;

void setup_init(setup *wanted, const arguments *given);
void setup_destroy(setup *wanted);

/* How many steps a run that has taken `done` takes without --steps, unless it empties or stalls
 * first. UNTIL_IT_ENDS if there is no other limit. */
#define UNTIL_IT_ENDS UINT64_MAX
uint64_t default_steps(const throng_scene *scene, uint64_t done);

/* Says which back end `auto` took and why, and warns of a device whose bits differ. */
void announce_world(const throng_scene *scene, const throng_world *world, throng_backend asked_for);

#endif
