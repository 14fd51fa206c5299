/* The kernels, built for one device and one set of features. */
#ifndef THRONG_OPENCL_PROGRAM_H
#define THRONG_OPENCL_PROGRAM_H

#include "backend/opencl/opencl.h"
#include "backend/opencl/status.h"
#include "support/table.h"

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

/* ---- The parts of that, which users' programs need too --------------------------------------- */

/* Appends an embedded file, with its includes expanded. */
void append_source(const embedded_file *files, const char *path, table *source);

/* Uses up `source`. `code` gets what clBuildProgram says, which is for the caller to judge. */
throng_status compile_source(cl_context context, cl_device_id id, table *source, const char *flags,
                             cl_program *handle, cl_int *code, throng_error *error);

/* Turns that code into a status, with the compiler's log in the message. */
throng_status check_build(cl_program handle, cl_device_id id, cl_int code, throng_error *error);

/* Free it. NULL if memory has run out. */
char *read_build_log(cl_program handle, cl_device_id id);

throng_status choose_group_size(cl_kernel kernel, kernel_shape shape, cl_device_id id,
                                const opencl_options *options, size_t *size, throng_error *error);

/* Any of them may be NULL. */
void release_program(cl_program handle, const cl_kernel *kernels, size_t count);

#endif
