/* A hall that people cross from a source to an exit, for as long as is asked. */
#ifndef THRONG_TESTS_EXTREMES_FLOW_H
#define THRONG_TESTS_EXTREMES_FLOW_H

#include "throng.h"

typedef struct flow_result {
    uint64_t exited;
    uint32_t fewest, most;  /* agents present */
    size_t bytes;           /* that the library holds */
    double resident_growth; /* of the process, in bytes */
} flow_result;

/* The hall is a square with about one agent to a square metre. The first fifth of the steps warm
 * up. After them, the test fails if the library's bytes change or an agent is unaccounted for. */
flow_result run_flow(throng_backend kind, uint32_t side, uint32_t steps);

#endif
