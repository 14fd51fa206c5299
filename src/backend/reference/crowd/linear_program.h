/* ORCA's choice of a velocity within its limits. */
#ifndef THRONG_REFERENCE_LINEAR_PROGRAM_H
#define THRONG_REFERENCE_LINEAR_PROGRAM_H

#include "backend/reference/crowd/half_space.h"
#include "scene/scene_limits.h"

#include <stdint.h>

#define WALL_SECTORS 8

typedef struct linear_program {
    vec wish;
    double max_speed;
    half_space limits[WALL_SECTORS + MAX_ORCA_NEIGHBOURS]; /* the walls' come first */
    uint32_t wall_count;
    uint32_t count;
} linear_program;

/* Adds a limit. One that counts as parallel to an earlier one is made exactly so. */
void add_limit(linear_program *program, half_space bound);

/* The least that the greatest excess over the neighbours' limits can be. It is positive if no
 * velocity meets them all. */
double least_excess(const linear_program *program);

vec choose_velocity(const linear_program *program);

#endif
