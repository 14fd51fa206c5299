/* What planning a packing hands on to placing it. */
#ifndef THRONG_SCENE_SPAWN_BATCH_H
#define THRONG_SCENE_SPAWN_BATCH_H

#include "scene/spawn/lattice.h"
#include "scene/spawn/packing.h"

#define NO_GROUP UINT32_MAX

/* How many more than its lattice holds a ground may take, once relaxation has made room. */
#define MOST_EXTRA_BODIES 300

/* Groups with one region and like radii share a lattice, so that they mingle. */
typedef struct batch {
    uint32_t first_group, last_group;
    uint32_t count;
    double radius; /* the root of the mean square */
    double largest_radius;
    double volume, yield; /* of its ground */
    double fill;          /* the share of a full lattice's sites that it would take */
    ground on;
} batch;

/* The closest lattice whose bodies are still apart once their positions are rounded. */
lattice batch_lattice(const packing *plan, const batch *crowd);

/* About how many of its bodies the batch's ground holds, if no others are there. */
double batch_capacity(const packing *plan, const batch *crowd);

throng_status batch_fail_to_fit(const packing *plan, const batch *crowd, double would_fit);

#endif
