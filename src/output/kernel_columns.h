/* The state that users' kernels keep, as a column for each name. */
#ifndef THRONG_OUTPUT_KERNEL_COLUMNS_H
#define THRONG_OUTPUT_KERNEL_COLUMNS_H

#include "throng.h"

/* Start from all zeros. */
typedef struct kernel_columns {
    const char **names; /* the scene's, each once */
    size_t count;
    double *values; /* column after column; NaN for an agent that has no such state */
} kernel_columns;

/* Only the names, which are NULL if memory has run out. */
kernel_columns kernel_columns_name(const throng_scene *scene);
throng_status kernel_columns_capture(kernel_columns *copy, const throng_scene *scene,
                                     throng_world *world, size_t agents, throng_error *error);
void kernel_columns_destroy(kernel_columns *copy);

#endif
