/* A host may run with denormals flushed or another rounding mode, and either would change results.
 * Work that must give the same bits everywhere goes between these two calls. */
#ifndef THRONG_SUPPORT_FLOAT_MODE_H
#define THRONG_SUPPORT_FLOAT_MODE_H

#include <fenv.h>

static inline fenv_t float_mode_enter(void) {
    fenv_t callers;
    (void)fegetenv(&callers);
    (void)fesetenv(FE_DFL_ENV);
    return callers;
}

static inline void float_mode_leave(const fenv_t *callers) {
    (void)fesetenv(callers);
}

#endif
