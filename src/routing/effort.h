/* What one search among the walls may cost: see support/allowance.h. Walls that are drawn far finer
 * than a body, or lie in heaps, would make it quadratic. A unit is about 10 ns. */
#ifndef THRONG_ROUTING_EFFORT_H
#define THRONG_ROUTING_EFFORT_H

#include "support/allowance.h"

enum {
    SPARE_EFFORT = 200000000,

    EFFORT_EARNED_BY_WALL = 2000,
    EFFORT_EARNED_BY_ROOT = 50000,

    EFFORT_OF_PAIR = 1,
    EFFORT_OF_GAP = 50,
    EFFORT_OF_FENCE = 10, /* more than its time, since each that is shared out is also stored */
    EFFORT_OF_POST = 2,
    EFFORT_OF_PORTAL = 2,
    EFFORT_OF_RIVAL = 1
};

#endif
