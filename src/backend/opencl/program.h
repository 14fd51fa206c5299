/* The kernels, built for one device and one set of features. */
#ifndef THRONG_OPENCL_PROGRAM_H
#define THRONG_OPENCL_PROGRAM_H

#include "backend/opencl/opencl.h"
#include "backend/opencl/status.h"

typedef struct program {
    program_features features;
    cl_program handle;
    cl_kernel kernels[KERNEL_COUNT];
    size_t group_sizes[KERNEL_COUNT];
} program;

/* `options` has its lanes and sources filled in. Destroy the program even if this fails. */
throng_status program_build(cl_context context, cl_device_id id, const opencl_options *options,
                            program_features features, program *out, throng_error *error);
void program_destroy(program *self);

#endif
