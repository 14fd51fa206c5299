/* Crowds that all stand on one point. */
#ifndef THRONG_TESTS_EXTREMES_HEAP_H
#define THRONG_TESTS_EXTREMES_HEAP_H

#include <stdint.h>

/* Each takes one step on cpu. A sample must match the reference, and opencl must match to the bit.
 */
void step_heap_of_birds(uint32_t count);
/* A third each of plain solid bodies, of solid bodies with ORCA, and of pedestrians. */
void step_heap_of_bodies(uint32_t count);

#endif
