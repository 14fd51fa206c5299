/* Walkers that navigate, on cpu. */
#ifndef THRONG_TESTS_JOURNEY_H
#define THRONG_TESTS_JOURNEY_H

#include "support/worlds.h"

/* A body that keeps its distance from nobody, and one that is solid. */
#define GHOST "radius: 0.2, max_speed: 1.3"
#define PEDESTRIAN "preset: pedestrian, " GHOST

throng_world *start_journey(const char *source);

/* The length of route that an agent has left. It must navigate with its first behaviour. */
double length_left(const throng_world *world, const population *agents, uint32_t index);

typedef struct journey {
    double walked;
    double time; /* infinite if it has not arrived */
} journey;

/* Steps until each agent has come within `near` of its point by route, or `limit` seconds have
 * passed. `journeys` has room for all of them. */
void walk_to_targets(throng_world *world, double near, double limit, journey *journeys);

/* The same for a scene of one agent. */
journey walk_alone(const char *source, double near, double limit);

#endif
