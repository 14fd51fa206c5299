/* What stops a point that stands in for a body: walls, polygons in place of discs, and bars across
 * the gaps that the body cannot pass. */
#ifndef THRONG_ROUTING_FENCES_H
#define THRONG_ROUTING_FENCES_H

#include "routing/barriers.h"
#include "shared/route_layout.h"

/* A place where shortest paths bend. Seen from it, its fences lie from `right` anticlockwise to
 * `left`, which is less than half a turn. */
typedef struct corner {
    xy at;
    xy right, left;
    uint32_t post;
} corner;

typedef struct fences {
    barrier_list segments;
    LIST(corner) corners;
    LIST(route_post) posts;
} fences;

/* False if memory has run out. Destroy it either way. */
bool fences_create(const barriers *walls, double radius, fences *out);
void fences_destroy(fences *self);

#endif
