/* Reporting a failure to the caller. */
#ifndef THRONG_SUPPORT_ERROR_H
#define THRONG_SUPPORT_ERROR_H

#include "throng.h"

/* Returns from the calling function unless `call` succeeds. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        throng_status tried = (call);                                                              \
        if (tried != THRONG_OK) {                                                                  \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* `error` may be NULL. */
__attribute__((format(printf, 3, 4))) void error_set(throng_error *error, throng_status status,
                                                     const char *format, ...);

/* Sets the error and yields its status. A macro, so that analysers see which status that is. */
#define FAIL(error, status, ...) (error_set(error, status, __VA_ARGS__), status)

static inline throng_status fail_memory(throng_error *error) {
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory");
}

#endif
