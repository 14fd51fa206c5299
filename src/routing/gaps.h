/* The narrow places between walls.
 *
 * Bar every gap that is narrower than a body, and that body can go exactly where a point can. So
 * routes are found for points, and are as true for a 1 cm margin as for a wide one. */
#ifndef THRONG_ROUTING_GAPS_H
#define THRONG_ROUTING_GAPS_H

#include "routing/barriers.h"

/* A body needs a gap this many times its radius. With no play at all it would jam. */
#define GAP_IN_RADII 2.002

typedef struct gap {
    barrier bar;
    double width;
    uint32_t wall, vertex; /* that it lies between */
} gap;

typedef LIST(gap) gap_list;

/* Lists the gaps that a body of this radius cannot pass. False if memory or effort has run out. */
bool find_gaps(const barriers *walls, double radius, gap_list *gaps);

#endif
