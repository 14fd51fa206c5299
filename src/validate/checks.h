/* The checks of a validation, and the parts that fill them in. */
#ifndef THRONG_VALIDATE_CHECKS_H
#define THRONG_VALIDATE_CHECKS_H

#include "backend/backend.h"
#include "backend/reference/situation.h"
#include "support/array.h"

/* A behaviour's check is numbered by its kind, and these follow. */
enum {
    CHECK_KERNEL_FINITE = BEHAVIOUR_KIND_COUNT,
    CHECK_KERNEL_REFERENCE,
    CHECK_JAMS,
    CHECK_COMBINATION,
    CHECK_GOAL,
    CHECK_ORCA,
    CHECK_PEDESTRIAN,
    CHECK_VEHICLE,
    CHECK_WALLS,
    CHECK_DOORS,
    CHECK_DRIVEN,
    CHECK_MAKE_WAY,
    CHECK_CONTACTS,
    CHECK_MAX_OVERLAP,
    CHECK_EXITS,
    CHECK_LINES,
    CHECK_AREAS,
    CHECK_PROGRESS,
    CHECK_SOURCES,
    CHECK_OUTCOME,
    CHECK_EVENTS,
    CHECK_SAME_BITS,
    CHECK_COUNT
};

/* One step of the back end under test. */
typedef struct observed_step {
    surroundings around;
    population before, after;
    population moved; /* those of `before`, as they were after the step or as they left */
    bool *has_left;   /* for each of them */
    const growing_array *events; /* NULL if the world keeps none */
    bool has_passages;           /* in `around` */
    uint32_t *ids;               /* of the sample, rising */
    agent_trace *traces;
    float *kernel_answers; /* from all pairs, or NULL if there are none */
    uint32_t sample_count;
} observed_step;

/* observe.c: release the step even if it could not be prepared. `sample` is as for choose_sample.
 */
throng_status prepare_step(throng_world *world, uint32_t sample, observed_step *step,
                           throng_error *error);
throng_status observe_step(throng_world *world, observed_step *step, throng_error *error);
void release_step(observed_step *step);

/* Whether a scene's back end keeps what its stages hand on. */
bool has_passages(const throng_scene *scene);

/* stages.c */
void name_checks(throng_check checks[CHECK_COUNT]);
void check_stages(const observed_step *step, throng_check checks[CHECK_COUNT]);

/* The back end's worst overlap over the states before one, and with that state included. */
typedef struct overlap_record {
    double earlier, present;
} overlap_record;

/* crowd_stages.c: `state` is the step's `before` or `after`. */
void check_overlap(const observed_step *step, const population *state, overlap_record reported,
                   throng_check *check);

/* route_stages.c */
void check_jams(const observed_step *step, throng_check *check);

/* turnover.c */
throng_status check_turnover(const observed_step *step, throng_check checks[CHECK_COUNT],
                             throng_error *error);

/* sample.c: chooses whom to check of `before`. `wanted` is a rough total, or 0 to suit the scene.
 */
throng_status choose_sample(observed_step *step, uint32_t wanted, throng_error *error);

/* twin.c */
void check_same_bits(const population *ours, const population *twins, uint64_t step,
                     throng_check *check);

#endif
