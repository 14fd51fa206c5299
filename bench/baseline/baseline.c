#include "baseline_step.h"

#include <stdlib.h>

typedef struct build {
    const char *instruction_set;
    void (*step)(baseline *flock);
} build;

/* What -march=native would have given, in a program that still runs anywhere. */
static build best_build(void) {
#ifdef BASELINE_X86_LEVELS
    bool v3 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
              __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    bool v4 = v3 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
              __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") &&
              __builtin_cpu_supports("avx512vl");
    if (v4) {
        return (build){"x86-64-v4", baseline_step_v4};
    }
    if (v3) {
        return (build){"x86-64-v3", baseline_step_v3};
    }
#endif
    return (build){"portable", baseline_step_portable};
}

const char *baseline_instruction_set(void) {
    return best_build().instruction_set;
}

bool baseline_fits(double side) {
    return side >= 3 * BASELINE_RANGE;
}

static vec load_vector(const double *numbers, size_t i) {
    return (vec){(float)numbers[3 * i], (float)numbers[3 * i + 1], (float)numbers[3 * i + 2]};
}

static void store_vector(double *numbers, size_t i, vec vector) {
    for (size_t k = 0; k < 3; k++) {
        numbers[3 * i + k] = vector[k];
    }
}

baseline *baseline_create(const throng_state *start, uint32_t count, double side,
                          uint32_t threads) {
    baseline *flock = malloc(sizeof(baseline));
    if (!flock) {
        return NULL;
    }
    size_t cells = (size_t)((float)side / BASELINE_RANGE);
    *flock = (baseline){
        .birds = calloc(count, sizeof(bird)),
        .sorted = calloc(count, sizeof(bird)),
        .cell_start = calloc(cells * cells * cells + 2, sizeof(int)),
        .count = (int)count,
        .cells = (int)cells,
        .threads = (int)threads,
        .side = (float)side,
    };
    if (!flock->birds || !flock->sorted || !flock->cell_start) {
        baseline_destroy(flock);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        flock->birds[i] = (bird){.position = load_vector(start->positions, i),
                                 .velocity = load_vector(start->velocities, i),
                                 .facing = load_vector(start->facings, i),
                                 .id = (int)i};
    }
    return flock;
}

void baseline_destroy(baseline *flock) {
    if (flock) {
        free(flock->birds);
        free(flock->sorted);
        free(flock->cell_start);
        free(flock);
    }
}

void baseline_step(baseline *flock, uint32_t steps) {
    build best = best_build();
    for (uint32_t i = 0; i < steps; i++) {
        best.step(flock);
    }
}

void baseline_read(const baseline *flock, const throng_state *state) {
    for (const bird *next = flock->birds; next < flock->birds + flock->count; next++) {
        store_vector(state->positions, (size_t)next->id, next->position);
        store_vector(state->velocities, (size_t)next->id, next->velocity);
        store_vector(state->facings, (size_t)next->id, next->facing);
    }
}
