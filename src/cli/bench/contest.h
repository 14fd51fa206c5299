/* Timing the baseline and several back ends on one scene at one size. */
#ifndef THRONG_CLI_CONTEST_H
#define THRONG_CLI_CONTEST_H

#include "baseline.h"
#include "cli/calls.h"

#define MOST_CONTESTANTS 32

/* Milliseconds per step. The median and the quartiles are of slices of a few steps. */
typedef struct step_times {
    double median, lower_quartile, upper_quartile, mean;
} step_times;

typedef struct contestant {
    baseline *flock; /* either this or `world` */
    throng_world *world;
    throng_device_info device;
    uint32_t device_index;
    const char *variant; /* how it differs from plain cpu, as in "threads=1"; or NULL */
    uint32_t agents;     /* when the timing began */
    double range;
    double start_ms; /* from reading the scene to the end of its first step; NaN for the baseline */
    double *slice_ms;
    double total_seconds;
    step_times times;
    double first_neighbours, last_neighbours; /* per agent; NaN if not counted */
    throng_profile profile;                   /* of a mean step just after the timed ones */
} contestant;

/* Fill in the fields before `head_start`, and leave the rest zero. */
typedef struct contest {
    const char *source;
    throng_scene_options options; /* which made `scene` from `source` */
    const throng_scene *scene;
    uint32_t threads;
    uint32_t first_step, steps;
    saved_world head_start; /* the scene at `first_step`, once somebody has needed it */
    contestant contestants[MOST_CONTESTANTS];
    size_t count;
} contest;

/* The cpu back end with one thing changed. The other fields are zero. */
typedef struct variant {
    const char *text;
    uint32_t threads, agents;
    const char *instruction_set;
} variant;

/* Enters flock3d with as many agents as the scene has, unless they are too few for it. Call this
 * first. */
exit_status contest_enter_baseline(contest *match);
exit_status contest_enter(contest *match, const throng_world_def *def);
exit_status contest_enter_variant(contest *match, const variant *change);

/* An interruption is a failure, with the signal's status. */
exit_status contest_run(contest *match);

/* Beside any other scene the baseline does other work, and only shows how fast the machine is. */
bool contest_is_baselines_scene(const contest *match);

/* NULL if it was not entered. */
const contestant *contest_baseline(const contest *match);

/* Such as "cpu", "cpu threads=1" or "opencl 0 (on a GPU)". */
number_text contestant_label(const contestant *entry);

/* From the median step. */
double agent_steps_per_second(const contestant *entry);

void contest_destroy(contest *match);

#endif
