/* Scenes that several tests of the kernels share. Free each text. */
#ifndef THRONG_TESTS_FLOCKS_H
#define THRONG_TESTS_FLOCKS_H

#include "support/worlds.h"

/* Two groups that use all four neighbour behaviours, with every kind of edge that fits. */
char *mixed_flock(uint32_t dims, uint32_t agents);

/* One flock, which wide lanes serve by their leanest loop, and in 2D two strangers. A pile of it
 * stands in a corner, with more neighbours each than a sum takes before it is settled. */
char *plain_flock(uint32_t dims, double top_speed);

uint64_t hash_after(const char *scene, const throng_world_def *def, uint32_t steps);

/* Fails unless the world agrees with the reference for that many steps. */
void assert_validates(throng_world *world, uint32_t steps);

#endif
