#include "support/counted_malloc.h"

#include <stdlib.h>

size_t calls_of_malloc;

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl*, readability-identifier-naming)
__typeof__(malloc) __real_malloc, __wrap_malloc;
__typeof__(calloc) __real_calloc, __wrap_calloc;
__typeof__(realloc) __real_realloc, __wrap_realloc;

void *__wrap_malloc(size_t size) {
    calls_of_malloc++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    calls_of_malloc++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    calls_of_malloc++;
    return __real_realloc(block, size);
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl*, readability-identifier-naming)

void *uncounted_malloc(size_t size) {
    return __real_malloc(size);
}
