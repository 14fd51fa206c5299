/* The roots that routes to a destination end in. */
#ifndef THRONG_ROUTING_GOALS_H
#define THRONG_ROUTING_GOALS_H

#include "routing/barriers.h"
#include "routing/beam.h"

/* Both add to `roots`, and are false if memory has run out. */
bool point_roots(const barriers *walls, xy point, root_list *roots);

/* For the parts of an exit's outline on which a body of this radius can stand. */
bool exit_roots(const barriers *walls, const scene_zone *exit, double radius, root_list *roots);

#endif
