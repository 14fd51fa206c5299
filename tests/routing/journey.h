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

/* Steps until the world has emptied or stalled, which must be within `limit` seconds. */
throng_outcome run_to_end(throng_world *world, double limit);
double time_to_empty(const char *source, double limit);

uint64_t left_by(throng_world *world, uint32_t exit);

/* Runs the scene on opencl for as many steps as `world` has taken, and compares the hashes. */
void assert_same_journey_on_opencl(throng_world *world);

#endif
