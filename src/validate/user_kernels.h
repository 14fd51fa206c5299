/* Checking users' kernels, for which the reference back end has no formula. */
#ifndef THRONG_VALIDATE_USER_KERNELS_H
#define THRONG_VALIDATE_USER_KERNELS_H

#include "validate/checks.h"

/* The author's own C version of the kernels, if there is one. */
typedef struct kernel_judge {
    throng_kernel_reference *reference;
    void *context;
} kernel_judge;

/* Before the step: runs the kernels on the sample, with every other agent as a candidate. */
throng_status observe_kernels(backend *engine, observed_step *step, throng_error *error);

/* After it. */
throng_status check_kernels(const observed_step *step, kernel_judge judge,
                            throng_check checks[CHECK_COUNT], throng_error *error);

#endif
