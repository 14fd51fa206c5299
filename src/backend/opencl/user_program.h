/* Users' kernels, each built into a program of its own. */
#ifndef THRONG_OPENCL_USER_PROGRAM_H
#define THRONG_OPENCL_USER_PROGRAM_H

#include "backend/opencl/program.h"
#include "scene/kernel/kernel_file.h"

struct user_program {
    user_program *next;
    uint32_t holders;
    uint64_t digest; /* of the text and the dimensions */
    cl_program handle;
    cl_kernel kernels[USER_ENTRY_COUNT];
    size_t group_sizes[USER_ENTRY_COUNT];
};

/* Takes the file's program from the list `built`, or else builds it and adds it there. */
throng_status user_program_hold(cl_context context, cl_device_id id, const opencl_options *options,
                                const kernel_file *file, uint32_t dims, user_program **built,
                                user_program **out, throng_error *error);
void user_program_drop(user_program **built, user_program *self);

#endif
