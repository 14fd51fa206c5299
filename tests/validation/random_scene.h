/* Seeded scenes of flocks and crowds. */
#ifndef THRONG_TESTS_RANDOM_SCENE_H
#define THRONG_TESTS_RANDOM_SCENE_H

#include <stdint.h>

/* YAML for a small scene with random edges, obstacles, groups and behaviours. Free the result. */
char *random_scene(uint64_t seed, uint32_t dims);

/* The same with crowded groups, of which most are solid or use ORCA. */
char *random_crowd(uint64_t seed, uint32_t dims);

#endif
