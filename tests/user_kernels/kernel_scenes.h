/* Scenes with a kernel that is given as text. */
#ifndef THRONG_TESTS_KERNEL_SCENES_H
#define THRONG_TESTS_KERNEL_SCENES_H

#include "support/worlds.h"

#define START "void throng_start(const throng_agent *self, throng_state *first)"
#define MEET                                                                                       \
    "void throng_meet(const throng_agent *self, const throng_neighbour *other, throng_sums *sums)"
#define STEER                                                                                      \
    "throng_steering throng_steer(const throng_agent *self, const throng_sums *sums, "             \
    "throng_state *next)"

/* The scene finds `code` under the name own.cl. */
throng_status build_with_kernel(const char *yaml, const char *code, throng_scene **scene,
                                throng_error *error);

/* `def` may be NULL. Without an OpenCL device, it skips the test. */
throng_world *world_with_kernel(const char *yaml, const char *code, const throng_world_def *def);

double state_of(throng_world *world, const char *name, throng_id id);

#endif
