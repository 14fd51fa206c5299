/* The yardstick for `throng bench`: the scene flock3d as plain, competent C. It has a counting sort
 * into a uniform grid, scalar neighbour loops, and OpenMP over the agents.
 *
 * Speed-ups are stated against it, so neither its algorithm nor its compiler flags may change. */
#ifndef THRONG_BENCH_BASELINE_H
#define THRONG_BENCH_BASELINE_H

#include "throng.h"

#define BASELINE_SCENE "flock3d"

typedef struct baseline baseline;

/* Whether it can run in a wrapping cube from 0 to `side`: it needs three cells along each axis. */
bool baseline_fits(double side);

/* Starts from the positions, velocities and facings of `count` agents. NULL if memory runs out. */
baseline *baseline_create(const throng_state *start, uint32_t count, double side, uint32_t threads);
void baseline_destroy(baseline *flock);

void baseline_step(baseline *flock, uint32_t steps);

/* Fills in the positions, velocities and facings, in id order. */
void baseline_read(const baseline *flock, const throng_state *state);

/* The instruction set in use: the best that this processor has. */
const char *baseline_instruction_set(void);

#endif
