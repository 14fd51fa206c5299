/* The device that runs the kernels through OpenCL. A build without OpenCL has none. */
#ifndef THRONG_OPENCL_OPENCL_H
#define THRONG_OPENCL_OPENCL_H

#include "backend/pipeline/device.h"
#include "support/embedded.h"

typedef struct opencl_options {
    uint32_t index;
    void *context, *queue;        /* the host's, in place of `index` */
    uint32_t lanes;               /* 0 to suit the device */
    uint32_t work_group_limit;    /* 0 for none */
    bool general;                 /* build every behaviour in, whatever the scene uses */
    const embedded_file *sources; /* NULL for the library's own kernels */
} opencl_options;

extern const embedded_file kernel_sources[];

/* Devices are numbered through the platforms, in the loader's order. */
uint32_t opencl_device_count(void);
/* The first that is as asked. A usable one has all that the kernels need. */
bool opencl_find_device(bool must_be_gpu, bool must_be_usable, uint32_t *index);
throng_status opencl_describe(uint32_t index, throng_device_info *info, throng_error *error);
throng_status opencl_create(const opencl_options *options, device **out, throng_error *error);

#endif
