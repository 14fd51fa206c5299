/* Floor plans as the tests see them. Nothing here uses the library's geometry, so a fault in that
 * cannot hide itself. */
#ifndef THRONG_TESTS_FLOOR_PLAN_H
#define THRONG_TESTS_FLOOR_PLAN_H

#include <stdbool.h>
#include <stddef.h>

typedef struct wall {
    double from[2], to[2];
    unsigned polygon;
} wall;

/* The union of some polygons. Start from {0}. */
typedef struct floor_plan {
    wall *walls;
    size_t count;
} floor_plan;

/* The WKT's rings must be closed. */
floor_plan floor_from_wkt(const char *wkt);
floor_plan floor_from_map(const char *map);
void floor_destroy(floor_plan *plan);

bool floor_contains(const floor_plan *plan, const double point[2]);

/* These two take every edge for a wall, so they are not for polygons that overlap. */
double floor_clearance(const floor_plan *plan, const double point[2]);
bool floor_is_crossed(const floor_plan *plan, const double from[2], const double to[2]);

#endif
