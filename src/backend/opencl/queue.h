/* An in-order command queue that takes no more work after a failure. Nobody can know how much of
 * the earlier work was done by then, and OpenCL does not promise that the context survives. */
#ifndef THRONG_OPENCL_QUEUE_H
#define THRONG_OPENCL_QUEUE_H

#include "backend/opencl/status.h"
#include "backend/pipeline/device.h"

typedef struct work_queue {
    cl_command_queue handle;
    throng_error *failure; /* gets the first one */
    bool has_watchdog;     /* the system may stop a launch that takes long */
    cl_event milestone;    /* of the last marker or read, or NULL */
    uint32_t since_milestone;
} work_queue;

/* Waits for the work, and releases the handle if there is one. */
void queue_destroy(work_queue *self);

/* Each does what device_ops says of the same name. */
throng_status queue_write(work_queue *self, cl_mem buffer, size_t offset, size_t size,
                          const void *from, throng_error *error);
throng_status queue_read(work_queue *self, cl_mem buffer, size_t offset, size_t size, void *to,
                         throng_error *error);
throng_status queue_clear(work_queue *self, cl_mem buffer, size_t size, throng_error *error);
throng_status queue_copy(work_queue *self, cl_mem from, cl_mem to, size_t size,
                         throng_error *error);
throng_status queue_submit(work_queue *self, bool wait, throng_error *error);

/* Rounds `items` up to whole groups. */
throng_status queue_launch(work_queue *self, cl_kernel kernel, size_t group_size, size_t items,
                           const kernel_argument *arguments, throng_error *error);

/* GPU drivers find memory for a buffer only at its first use. This is one, where a lack of memory
 * does no harm. */
throng_status queue_claim_memory(work_queue *self, cl_mem fresh, throng_error *error);

#endif
