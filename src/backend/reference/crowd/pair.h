/* What ORCA and contacts know of one other agent. */
#ifndef THRONG_REFERENCE_PAIR_H
#define THRONG_REFERENCE_PAIR_H

#include "backend/reference/space.h"

typedef struct pair {
    uint32_t id, index;
    const scene_group *group;
    body other;
    const agent_passage *passage; /* the other's */
    vec x;                        /* to the other, the short way round */
    double d;                     /* |x| */
    double reach;                 /* R, the sum of the radii */
    double blur;                  /* how far rounding may have moved x, d and d − R */
} pair;

static inline const agent_passage *own_passage(const situation *at) {
    return &at->around->passages[at->index];
}

/* g */
static inline double gap_of(const pair *with) {
    return fmax(with->d - with->reach, 0);
}

/* How far rounding may have moved the offset to another agent. */
double blur_between(const situation *at, const agent_state *other);

pair pair_with(situation *at, const agent_state *other);

/* Whether the two have goals less than R apart. */
bool are_companions(situation *at, const pair *with);

#endif
