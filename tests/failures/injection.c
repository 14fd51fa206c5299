#include "failures/injection.h"

#include "support/digest.h"

#include <execinfo.h>
#include <stdlib.h>
#include <string.h>

injection planted;
size_t bytes_held;

static uint64_t route_here(void) {
    void *stack[64];
    size_t depth = (size_t)backtrace(stack, sizeof stack / sizeof *stack);
    return digest_bytes(0, stack, depth * sizeof *stack);
}

bool must_fail(const char *call) {
    if (!planted.prefix || strncmp(call, planted.prefix, strlen(planted.prefix)) != 0) {
        return false;
    }
    if (planted.routes && planted.calls < MOST_CALLS) {
        planted.routes[planted.calls] = route_here();
    }
    if (++planted.calls != planted.failing_call) {
        return false;
    }
    planted.failed = call;
    return true;
}

static void *allocate(void *context, size_t size) {
    (void)context;
    void *block = NULL;
    if (must_fail("allocate") || posix_memalign(&block, 16, size) != 0) {
        return NULL;
    }
    bytes_held += size;
    return block;
}

static void release(void *context, void *block, size_t size) {
    (void)context;
    bytes_held -= size;
    free(block);
}

const throng_allocator failing_allocator = {allocate, release, NULL};
