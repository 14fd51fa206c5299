/* The checks of a validation, and the parts that fill them in. */
#ifndef THRONG_VALIDATE_CHECKS_H
#define THRONG_VALIDATE_CHECKS_H

#include "backend/backend.h"
#include "backend/reference/situation.h"

/* A behaviour's check is numbered by its kind, and these follow. */
enum {
    CHECK_COMBINATION = BEHAVIOUR_KIND_COUNT,
    CHECK_VEHICLE,
    CHECK_WALLS,
    CHECK_SAME_BITS,
    CHECK_COUNT
};

/* One step of the back end under test. */
typedef struct observed_step {
    surroundings around;
    population before, after;
    uint32_t *ids; /* the sample */
    agent_trace *traces;
    uint32_t sample_count;
} observed_step;

/* stages.c */
void name_checks(throng_check checks[CHECK_COUNT]);
void check_stages(const observed_step *step, throng_check checks[CHECK_COUNT]);

/* sample.c: writes the ids to check at `step`, unless `ids` is NULL, and returns how many there
 * are. `wanted` is a rough total, or 0 to suit the scene. */
uint32_t choose_sample(const surroundings *around, uint32_t wanted, uint64_t step, uint32_t *ids);

/* twin.c */
void check_same_bits(const population *ours, const population *twins, uint64_t step,
                     throng_check *check);

#endif
