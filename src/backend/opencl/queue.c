#include "backend/opencl/queue.h"

/* Drivers keep every command that they are given, so a host that ran ahead without limit would fill
 * the memory. It waits when it is between one and two such stretches of launches ahead. */
#define LAUNCHES_PER_STRETCH 1024

/* A GPU that also drives a screen is reset if one launch holds it for a few seconds. This is a
 * multiple of every group's size, and more than a scan has, whose kernels go by their group. */
#define MOST_ITEMS_AT_ONCE ((size_t)1 << 20)

static throng_status first_failure(const work_queue *self, throng_error *error) {
    if (self->failure->status != THRONG_OK && error) {
        *error = *self->failure;
    }
    return self->failure->status;
}

static throng_status outcome(work_queue *self, const char *call, cl_int code, throng_error *error) {
    if (check_call(call, code, self->failure) != THRONG_OK) {
        /* So that no transfer goes on with memory that the caller is about to free. */
        (void)clFinish(self->handle);
    }
    return first_failure(self, error);
}

/* As CALL, unless there has been a failure. */
#define COMMAND(self, error, function, ...)                                                        \
    ((self)->failure->status != THRONG_OK                                                          \
         ? first_failure(self, error)                                                              \
         : outcome(self, #function, function(__VA_ARGS__), error))

static void forget_milestone(work_queue *self) {
    if (self->milestone) {
        (void)clReleaseEvent(self->milestone);
    }
    self->milestone = NULL;
    self->since_milestone = 0;
}

/* A wait may succeed although the work has failed. Only an event is sure to tell. */
static throng_status reach_milestone(work_queue *self, throng_error *error) {
    TRY(COMMAND(self, error, clWaitForEvents, 1, &self->milestone));
    forget_milestone(self);
    return THRONG_OK;
}

static throng_status set_milestone(work_queue *self, throng_error *error) {
    forget_milestone(self);
    return COMMAND(self, error, clEnqueueMarkerWithWaitList, self->handle, 0, NULL,
                   &self->milestone);
}

void queue_destroy(work_queue *self) {
    if (self->handle) {
        (void)clFinish(self->handle);
        forget_milestone(self);
        (void)clReleaseCommandQueue(self->handle);
    }
}

throng_status queue_write(work_queue *self, cl_mem buffer, size_t offset, size_t size,
                          const void *from, throng_error *error) {
    return COMMAND(self, error, clEnqueueWriteBuffer, self->handle, buffer, CL_TRUE, offset, size,
                   from, 0, NULL, NULL);
}

throng_status queue_read(work_queue *self, cl_mem buffer, size_t offset, size_t size, void *to,
                         throng_error *error) {
    forget_milestone(self);
    TRY(COMMAND(self, error, clEnqueueReadBuffer, self->handle, buffer, CL_TRUE, offset, size, to,
                0, NULL, &self->milestone));
    return reach_milestone(self, error);
}

static const cl_uint ZERO = 0;

throng_status queue_clear(work_queue *self, cl_mem buffer, size_t size, throng_error *error) {
    return COMMAND(self, error, clEnqueueFillBuffer, self->handle, buffer, &ZERO, sizeof ZERO, 0,
                   size, 0, NULL, NULL);
}

throng_status queue_claim_memory(work_queue *self, cl_mem fresh, throng_error *error) {
    TRY(first_failure(self, error));
    cl_int code =
        clEnqueueFillBuffer(self->handle, fresh, &ZERO, sizeof ZERO, 0, sizeof ZERO, 0, NULL, NULL);
    if (code == CL_MEM_OBJECT_ALLOCATION_FAILURE) {
        describe_failure("clEnqueueFillBuffer", code, THRONG_ERROR_MEMORY, error);
        return THRONG_ERROR_MEMORY;
    }
    return outcome(self, "clEnqueueFillBuffer", code, error);
}

throng_status queue_copy(work_queue *self, cl_mem from, cl_mem to, size_t size,
                         throng_error *error) {
    return COMMAND(self, error, clEnqueueCopyBuffer, self->handle, from, to, 0, 0, size, 0, NULL,
                   NULL);
}

throng_status queue_launch(work_queue *self, cl_kernel kernel, size_t group_size, size_t items,
                           const kernel_argument *arguments, throng_error *error) {
    for (cl_uint k = 0; arguments[k].size > 0; k++) {
        TRY(COMMAND(self, error, clSetKernelArg, kernel, k, arguments[k].size,
                    &arguments[k].value));
    }
    size_t padded = ((items - 1) / group_size + 1) * group_size;
    size_t most = self->has_watchdog ? MOST_ITEMS_AT_ONCE : padded;
    for (size_t first = 0; first < padded; first += most) {
        size_t count = padded - first < most ? padded - first : most;
        TRY(COMMAND(self, error, clEnqueueNDRangeKernel, self->handle, kernel, 1,
                    first > 0 ? &first : NULL, &count, &group_size, 0, NULL, NULL));
        self->since_milestone++;
    }
    return THRONG_OK;
}

/* The device has the last stretch still to do when the wait ends, so it is never idle. */
static throng_status pass_milestone(work_queue *self, throng_error *error) {
    TRY(COMMAND(self, error, clFlush, self->handle));
    if (self->milestone) {
        TRY(reach_milestone(self, error));
    }
    return set_milestone(self, error);
}

throng_status queue_submit(work_queue *self, bool wait, throng_error *error) {
    if (wait) {
        TRY(set_milestone(self, error));
        TRY(COMMAND(self, error, clFinish, self->handle));
        return reach_milestone(self, error);
    }
    if (self->since_milestone >= LAUNCHES_PER_STRETCH) {
        TRY(pass_milestone(self, error));
    }
    return COMMAND(self, error, clFlush, self->handle);
}
