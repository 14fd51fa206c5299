/* One agent's step, in the stages that the validator checks one by one. */
#ifndef THRONG_REFERENCE_STEP_H
#define THRONG_REFERENCE_STEP_H

#include "backend/reference/behaviours.h"

/* Evaluates the behaviour at `place` in the agent's group, and updates its memory in `at`. */
steering evaluate_behaviour(situation *at, uint32_t place);

/* What all of an agent's behaviours come to. */
typedef struct decision {
    uint32_t tier;
    vec acceleration;
    bool stops;
    vec look;
} decision;

/* Gives the value of the behaviour at `place`. It is asked only for those that are needed. */
typedef steering steering_source(situation *at, uint32_t place, void *context);

decision combine_behaviours(situation *at, steering_source *source, void *context);

typedef struct motion {
    body after;
    bool met_wall;
} motion;

/* Wish, limit, turn and move. */
motion drive_vehicle(situation *at, const decision *decided);

#endif
