/* The checks of a validation, and the parts that fill them in. */
#ifndef THRONG_VALIDATE_CHECKS_H
#define THRONG_VALIDATE_CHECKS_H

#include "backend/backend.h"
#include "backend/reference/situation.h"

/* A behaviour's check is numbered by its kind, and these follow. */
enum {
    CHECK_KERNEL_FINITE = BEHAVIOUR_KIND_COUNT,
    CHECK_KERNEL_REFERENCE,
    CHECK_COMBINATION,
    CHECK_GOAL,
    CHECK_ORCA,
    CHECK_VEHICLE,
    CHECK_WALLS,
    CHECK_CONTACTS,
    CHECK_MAX_OVERLAP,
    CHECK_SAME_BITS,
    CHECK_COUNT
};

/* One step of the back end under test. */
typedef struct observed_step {
    surroundings around;
    population before, after;
    bool has_passages; /* in `around` */
    uint32_t *ids;     /* of the sample, rising */
    agent_trace *traces;
    float *kernel_answers; /* from all pairs, or NULL if there are none */
    uint32_t sample_count;
} observed_step;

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

/* sample.c: chooses whom to check of `before`. `wanted` is a rough total, or 0 to suit the scene.
 */
throng_status choose_sample(observed_step *step, uint32_t wanted, throng_error *error);

/* twin.c */
void check_same_bits(const population *ours, const population *twins, uint64_t step,
                     throng_check *check);

#endif
