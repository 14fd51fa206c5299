/* Judging what a back end did in one stage against what the reference does in it. */
#ifndef THRONG_VALIDATE_TRIAL_H
#define THRONG_VALIDATE_TRIAL_H

#include "backend/reference/situation.h"

#define MAX_QUANTITIES 8

/* The error of a quantity is |found − expected| / scale. */
typedef struct quantity {
    const char *name;
    vec expected, found;
    double scale;
} quantity;

double error_of(const quantity *value);

/* The same stage must give the same quantities in the same order every time. */
typedef struct comparison {
    throng_check *check; /* where it counts */
    quantity quantities[MAX_QUANTITIES];
    size_t count;
    bool on_boundary; /* either side of some threshold was accepted */
} comparison;

static inline void compare(comparison *all, const char *name, vec expected, vec found,
                           double scale) {
    all->quantities[all->count++] = (quantity){name, expected, found, scale};
}

static inline void compare_number(comparison *all, const char *name, double expected, double found,
                                  double scale) {
    compare(all, name, vec_of(expected, 0, 0), vec_of(found, 0, 0), scale);
}

/* For a flag or a whole number, where any difference is a failure. */
static inline void compare_exactly(comparison *all, const char *name, double expected,
                                   double found) {
    compare_number(all, name, expected, found, 1);
}

/* Runs one stage of the reference, and sets its results beside the back end's. */
typedef comparison stage_function(situation *at, const void *context);

/* Runs the stage as often as it takes to reach a verdict, and adds that to the stage's check. */
void run_trial(const situation *at, stage_function *stage, const void *context);

/* Counts a comparison that needs no trial. */
void record_comparison(const comparison *all, uint64_t step, uint32_t agent);

/* Counts a failure that needs no trial. */
void record_failure(throng_check *check, uint64_t step, uint32_t agent, const quantity *wrong);

#endif
