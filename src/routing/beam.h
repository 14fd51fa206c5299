/* Straight stretches of route that end in one place: a fan into a point, or a beam onto a line.
 *
 * One number picks a ray. In a beam it is the distance to the left of the axis. In a fan it runs
 * from -1 to 1 over the half turn round the axis, as y / (|x| + |y|). */
#ifndef THRONG_ROUTING_BEAM_H
#define THRONG_ROUTING_BEAM_H

#include "routing/plane.h"
#include "support/list.h"

typedef struct rays {
    double low, high;
} rays;

typedef struct root {
    xy origin, axis;
    rays spread;
    double length; /* of the route from here on */
    double side;
    uint32_t post;
    uint32_t parent; /* the next root on the route, if it has a post */
    bool is_beam;
} root;

typedef LIST(root) root_list;

static inline double root_ray_along(const root *source, xy offset) {
    double y = xy_cross(source->axis, offset);
    return source->is_beam ? y : y / (fabs(xy_dot(source->axis, offset)) + fabs(y));
}

static inline double root_ray_through(const root *source, xy point) {
    return root_ray_along(source, xy_subtract(point, source->origin));
}

/* One of its rays, as a line. A fan's direction is from 0.7 to 1 long. */
static inline stretch root_ray(const root *source, double ray) {
    xy across = xy_scale(xy_left(source->axis), ray);
    if (source->is_beam) {
        return (stretch){.origin = xy_add(source->origin, across), .direction = source->axis};
    }
    return (stretch){.origin = source->origin,
                     .direction = xy_add(xy_scale(source->axis, 1 - fabs(ray)), across)};
}

/* From the root to a point, along the ray through it. */
static inline xy root_way_to(const root *source, xy point) {
    xy offset = xy_subtract(point, source->origin);
    return source->is_beam ? xy_scale(source->axis, xy_dot(source->axis, offset)) : offset;
}

static inline double root_length_from(const root *source, xy point) {
    return source->length + xy_length(root_way_to(source, point));
}

#endif
