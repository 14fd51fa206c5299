/* The baseline's state, and its step as compiled for each instruction set. */
#ifndef THRONG_BENCH_BASELINE_STEP_H
#define THRONG_BENCH_BASELINE_STEP_H

#include "baseline.h"

#define BASELINE_RANGE 4.0f

typedef float vec __attribute__((vector_size(16)));

typedef struct bird {
    vec position, velocity, facing;
    int id;
} bird;

struct baseline {
    bird *birds, *sorted;
    int *cell_start; /* two more than there are cells */
    int count;
    int cells; /* along each axis */
    int threads;
    float side;
};

void baseline_step_portable(baseline *flock);
void baseline_step_v3(baseline *flock);
void baseline_step_v4(baseline *flock);

#endif
