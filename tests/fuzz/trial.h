/* One input's trial: it must be refused in clear words, or give a world that runs and saves. */
#ifndef THRONG_TESTS_FUZZ_TRIAL_H
#define THRONG_TESTS_FUZZ_TRIAL_H

#include "throng.h"

typedef enum verdict {
    VERDICT_RUNS,
    VERDICT_REFUSED,
    VERDICT_PASSED_OVER, /* too many agents or too much memory for a quick trial */
    VERDICT_FAULT
} verdict;

/* Start from {0}. */
typedef struct trial {
    verdict verdict;
    throng_error error; /* why it was refused, or what the fault is */
    size_t memory_in_use;
    bool is_over_budget;
} trial;

typedef struct byte_run {
    const uint8_t *bytes;
    size_t size;
} byte_run;

/* Reads the input, with the trial's allocator, and starts a world if the verdict is still open. */
typedef throng_status input_opener(trial *self, byte_run input, throng_world **world);

void hold_trial(trial *self, input_opener *open, byte_run input);

const char *verdict_name(verdict given);

/* For openers. The allocator fails once the trial's budget is spent. */
throng_allocator trial_allocator(trial *self);
throng_world_def trial_world_def(trial *self);

/* Leaves `world` NULL for a scene that is too large, or whose kernels need OpenCL. */
throng_status trial_start(trial *self, const throng_scene *scene, throng_world **world);

/* Release `saved->bytes` with free. */
throng_status save_to_memory(throng_world *world, byte_run *saved, throng_error *error);

#endif
