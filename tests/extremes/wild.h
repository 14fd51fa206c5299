/* Random scenes whose numbers are legal but absurd, and a host that writes more of them. */
#ifndef THRONG_TESTS_EXTREMES_WILD_H
#define THRONG_TESTS_EXTREMES_WILD_H

#include <stdbool.h>
#include <stdint.h>

typedef struct wild_count {
    uint32_t ran;       /* scenes that were not refused */
    uint32_t contained; /* those in which some agent had to be stopped */
} wild_count;

/* Runs a scene for each seed on every back end. Fails the test unless every state is within range,
 * the kernels agree to the bit, and the last state comes back whole from a checkpoint. It uses
 * kept worlds. */
wild_count run_wild_scenes(uint64_t first_seed, uint32_t count, bool with_opencl);

#endif
