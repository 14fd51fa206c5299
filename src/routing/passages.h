/* Which roots shine through which portals, and where one offers a shorter route than another. */
#ifndef THRONG_ROUTING_PASSAGES_H
#define THRONG_ROUTING_PASSAGES_H

#include "routing/beam.h"
#include "routing/mesh.h"

/* A root shines through a portal between two places on it. */
typedef struct passage {
    double low, high;
    uint32_t root;
    uint32_t into; /* a cell */
    uint32_t next; /* through the same portal, or NONE */
} passage;

typedef struct window {
    rays spread;
    uint32_t root;
    uint32_t cell;
} window;

/* What spreading out from a destination leaves behind. */
typedef struct lighting {
    const mesh *mesh;
    root_list roots;
    LIST(passage) passages;
    uint32_t *first_passage; /* by portal, or NONE */
    LIST(window) windows;    /* into the cells that the roots stand in */
    allowance *effort;
    bool failed; /* for want of memory or effort */
} lighting;

/* Shortens a root's part of a portal from both ends, by what other roots serve better. It errs
 * towards keeping. False if nothing is left. */
bool trim_passage(const lighting *light, uint32_t portal_number, uint32_t root_number,
                  stretch *part);

rays rays_through(const root *source, const stretch *part);

/* Whether two sets of a root's rays touch. If so, the first becomes both together. */
bool join_rays(rays *first, rays second);

#endif
