/* Timing the baseline and several back ends on one scene at one size. */
#ifndef THRONG_CLI_CONTEST_H
#define THRONG_CLI_CONTEST_H

#include "baseline.h"
#include "cli/report.h"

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
    double *slice_ms;
    double total_seconds;
    step_times times;
    double first_neighbours, last_neighbours; /* per agent; NaN if not counted */
    throng_profile profile;                   /* of a mean step just after the timed ones */
} contestant;

/* Fill in the first three fields, and leave the rest zero. */
typedef struct contest {
    const char *source;
    const throng_scene *scene;
    uint32_t steps;
    contestant contestants[MOST_CONTESTANTS];
    size_t count;
} contest;

/* Enters flock3d with as many agents as the scene has, unless they are too few for it. Call this
 * first. `seed` may be NULL. */
exit_status contest_enter_baseline(contest *match, const uint64_t *seed, uint32_t threads);
exit_status contest_enter(contest *match, const throng_world_def *def);

/* An interruption is a failure, with the signal's status. */
exit_status contest_run(contest *match);

/* NULL if it was not entered. */
const contestant *contest_baseline(const contest *match);

void contest_destroy(contest *match);

#endif
