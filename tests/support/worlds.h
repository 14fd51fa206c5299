/* Making, stepping and reading worlds, failing the test on any error. */
#ifndef THRONG_TESTS_WORLDS_H
#define THRONG_TESTS_WORLDS_H

#include "scene/population.h"
#include "support/testing.h"

/* The back ends of this build: first those that run the kernels, then the reference. */
extern const throng_backend test_backends[];
extern const size_t test_backend_count;
extern const size_t kernel_backend_count;

/* `source` is YAML if it holds a colon, and otherwise a built-in scene's name. */
throng_scene *make_scene(const char *source);
throng_world *make_world(const char *source, throng_backend kind);
throng_world *make_world_with(const char *source, const throng_world_def *def);

void step_world(throng_world *world, uint32_t steps);
throng_world_info info_of(const throng_world *world);
throng_summary summarise_world(throng_world *world);

/* Every agent, in id order. Free it with population_destroy. */
population read_agents(throng_world *world);
agent_state read_agent(throng_world *world, uint32_t id);
throng_explanation explain_agent(throng_world *world, uint32_t id);

double length_of(const double vector[3]);
double distance_between(const double a[3], const double b[3]);

#endif
