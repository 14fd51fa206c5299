/* The scenes and the measures of arrival that several test programs share. */
#ifndef THRONG_TESTS_LAYOUTS_H
#define THRONG_TESTS_LAYOUTS_H

#include "crowds/watch.h"

#define RADIUS 0.2
#define SPEED 1.3

/* The keys of a group, for a YAML map in braces. */
#define BODY "radius: 0.2, max_speed: 1.3, solid: true"
#define WALKER BODY ", avoidance: orca"

/* Rounding leaves bodies that touch this far inside each other at most. */
#define NO_OVERLAP 1e-3

/* Agents on a circle round zero, each with the opposite point as its target. */
typedef struct ring {
    uint32_t count;
    double radius;
    double dt;
    const char *keys; /* of their group */
} ring;

/* The least radius that leaves neighbours two diameters apart and is ten diameters across. */
double tightest_ring(uint32_t count);

watch start_ring(ring layout);

/* Steps until every agent is within its radius of the point opposite to where it is now. Returns
 * the time taken over the free time, or infinity once that is more than `limit`. */
double time_to_swap(watch *run, double limit);

#endif
