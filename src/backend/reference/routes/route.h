/* The way to one destination, as docs/mathematics/routes.md defines it. */
#ifndef THRONG_REFERENCE_ROUTE_H
#define THRONG_REFERENCE_ROUTE_H

#include "backend/reference/space.h"
#include "routing/routes.h"

typedef struct way {
    const route_chart *chart;
    const route_root *root; /* NULL if there is no route */
    vec stretch;            /* x */
    double length;          /* ℓ */
} way;

static inline vec route_vec(const float pair[2]) {
    return vec_of(pair[0], pair[1], 0);
}

/* From the agent to a point of the route data, which is never wrapped. */
static inline vec towards_route_point(const situation *at, vec point) {
    return subtract(point, subtract(at->self.position, vec_load(at->scene->origin)));
}

way find_way(situation *at, const route_field *field);

/* e, along a way that exists. It updates the memory of the bend. */
vec head_along_way(situation *at, const way *along, double held_up, vec *bend);

#endif
