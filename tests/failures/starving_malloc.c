/* Preloaded into a program, this fails the allocation whose number is in FAILING_ALLOCATION,
 * whichever library asks for it, and says so on standard error. It needs glibc. */
#include <errno.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl*, readability-identifier-naming)
__typeof__(malloc) __libc_malloc;
__typeof__(calloc) __libc_calloc;
__typeof__(realloc) __libc_realloc;
__typeof__(aligned_alloc) __libc_memalign;
// NOLINTEND(bugprone-reserved-identifier, cert-dcl*, readability-identifier-naming)

static atomic_long countdown;

/* This runs after the other libraries have started, which nobody could help them with. */
__attribute__((constructor)) static void start_counting(void) {
    const char *number = getenv("FAILING_ALLOCATION"); // NOLINT(concurrency-mt-unsafe): before main
    countdown = number ? strtol(number, NULL, 10) : 0;
}

static bool must_fail(void) {
    static const char NOTE[] = "[starved]\n";
    if (atomic_fetch_sub(&countdown, 1) != 1) {
        return false;
    }
    if (write(STDERR_FILENO, NOTE, sizeof NOTE - 1) < 0) {
        abort();
    }
    errno = ENOMEM;
    return true;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void *malloc(size_t size) {
    return must_fail() ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size) {
    return must_fail() ? NULL : __libc_calloc(count, size);
}

void *realloc(void *block, size_t size) {
    return size > 0 && must_fail() ? NULL : __libc_realloc(block, size);
}

void *aligned_alloc(size_t alignment, size_t size) {
    return must_fail() ? NULL : __libc_memalign(alignment, size);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
