/* In a test that links counted_malloc, the linker sends every allocation from the C library
 * through a counter. */
#ifndef THRONG_TESTS_COUNTED_MALLOC_H
#define THRONG_TESTS_COUNTED_MALLOC_H

#include <stddef.h>

extern size_t calls_of_malloc;

/* For a test's own allocator. */
void *uncounted_malloc(size_t size);

#endif
