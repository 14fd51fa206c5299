/* Making the Nth call fail, of the allocator or of the fake OpenCL driver. */
#ifndef THRONG_TESTS_INJECTION_H
#define THRONG_TESTS_INJECTION_H

#include "throng.h"

#define MOST_CALLS 4096 /* whose routes can be kept */

/* All zeros fails nothing. */
typedef struct injection {
    const char *prefix;  /* only calls whose names begin so are counted */
    size_t failing_call; /* counted from 1 */
    size_t calls;
    const char *failed; /* the call's name, once it has */
    uint64_t *routes;   /* if not NULL, gets a digest of the stack at each call */
} injection;

extern injection planted;

/* Counts a call, and says whether it is the one. */
bool must_fail(const char *call);

/* Its calls are named "allocate". It never goes through malloc. */
extern const throng_allocator failing_allocator;
extern size_t bytes_held;

#endif
