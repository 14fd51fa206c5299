/* The classes of body that need routes of their own. A class ends wherever a gap is wide enough for
 * some of the bodies and not for others. */
#ifndef THRONG_ROUTING_SIZES_H
#define THRONG_ROUTING_SIZES_H

#include "routing/barriers.h"
#include "scene/scene_limits.h"

typedef LIST(double) width_list;

/* Adds those of the gaps that a body of this radius cannot pass, and keeps the list rising and
 * without repeats. False if memory or effort has run out. */
bool add_gap_widths(const barriers *walls, double radius, width_list *widths);

typedef struct body_sizes {
    float radii[MAX_BODY_SIZES]; /* the largest in each class, rising */
    uint32_t count;
} body_sizes;

/* It uses the list up. */
body_sizes sizes_between(width_list *widths, double smallest_radius, double largest_radius);

#endif
