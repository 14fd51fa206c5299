/* nearest(u) of docs/mathematics/crowds.md: the nearest displacement that a solid body may make. */
#ifndef THRONG_REFERENCE_NEAREST_H
#define THRONG_REFERENCE_NEAREST_H

#include "backend/reference/situation.h"

/* The limits that contacts set. Those of walls are found as they are needed. */
typedef struct confines {
    half_space *limits;
    uint32_t count;
    double blur; /* of the coarsest limit that `nearest` has taken in hand */
} confines;

bool breaks_a_contact(situation *at, const confines *within, vec u);

vec nearest(situation *at, confines *within, vec u);

#endif
