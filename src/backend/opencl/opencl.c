#include "backend/opencl/opencl.h"

#include "backend/opencl/discovery.h"
#include "backend/opencl/user_program.h"
#include "shared/layout.h"
#include "support/memory.h"

typedef struct opencl_device {
    device base;
    opencl_options options;
    cl_device_id id;
    cl_context context;
    cl_command_queue queue;
    program program;
    user_program *user_programs;
} opencl_device;

static void destroy(device *base) {
    opencl_device *self = (opencl_device *)base;
    if (self->queue) {
        (void)clFinish(self->queue);
        (void)clReleaseCommandQueue(self->queue);
    }
    program_destroy(&self->program);
    if (self->context) {
        (void)clReleaseContext(self->context);
    }
    memory_release(self);
}

static throng_status prepare(device *base, program_features features, throng_error *error) {
    opencl_device *self = (opencl_device *)base;
    if (self->options.general) {
        features.kinds = UINT32_MAX;
        features.most_neighbours = MANY_NEIGHBOURS;
    }
    const program_features *built = &self->program.features;
    if (built->dims == features.dims && (features.kinds & ~built->kinds) == 0 &&
        features.most_neighbours <= built->most_neighbours) {
        return THRONG_OK;
    }
    log_message(base->log, THRONG_LOG_INFO, "building the OpenCL program");
    program fresh;
    throng_status status =
        program_build(self->context, self->id, &self->options, features, &fresh, error);
    if (status != THRONG_OK) {
        program_destroy(&fresh);
        return status;
    }
    program_destroy(&self->program);
    self->program = fresh;
    return THRONG_OK;
}

static throng_status allocate(device *base, size_t size, void **buffer, throng_error *error) {
    opencl_device *self = (opencl_device *)base;
    if (size > base->largest_buffer) {
        return FAIL(error, THRONG_ERROR_MEMORY,
                    "the scene needs a buffer of %zu MiB, and %s allows %zu MiB", size >> 20,
                    base->info.name, (size_t)(base->largest_buffer >> 20));
    }
    cl_int code = CL_SUCCESS;
    *buffer = clCreateBuffer(self->context, CL_MEM_READ_WRITE, size, NULL, &code);
    return check_call("clCreateBuffer", code, error);
}

static void release(device *self, void *buffer) {
    (void)self;
    (void)clReleaseMemObject(buffer);
}

static throng_status write_buffer(device *base, void *buffer, size_t offset, size_t size,
                                  const void *from, throng_error *error) {
    cl_command_queue queue = ((opencl_device *)base)->queue;
    return CALL(error, clEnqueueWriteBuffer, queue, buffer, CL_TRUE, offset, size, from, 0, NULL,
                NULL);
}

static throng_status read_buffer(device *base, void *buffer, size_t offset, size_t size, void *to,
                                 throng_error *error) {
    cl_command_queue queue = ((opencl_device *)base)->queue;
    return CALL(error, clEnqueueReadBuffer, queue, buffer, CL_TRUE, offset, size, to, 0, NULL,
                NULL);
}

static throng_status clear(device *base, void *buffer, size_t size, throng_error *error) {
    const cl_uint zero = 0;
    return CALL(error, clEnqueueFillBuffer, ((opencl_device *)base)->queue, buffer, &zero,
                sizeof zero, 0, size, 0, NULL, NULL);
}

static throng_status copy(device *base, void *from, void *to, size_t size, throng_error *error) {
    cl_command_queue queue = ((opencl_device *)base)->queue;
    return CALL(error, clEnqueueCopyBuffer, queue, from, to, 0, 0, size, 0, NULL, NULL);
}

static throng_status enqueue(const opencl_device *self, cl_kernel kernel, size_t group_size,
                             size_t items, const kernel_argument *arguments, throng_error *error) {
    for (cl_uint k = 0; arguments[k].size > 0; k++) {
        TRY(CALL(error, clSetKernelArg, kernel, k, arguments[k].size, &arguments[k].value));
    }
    size_t padded = ((items - 1) / group_size + 1) * group_size;
    return CALL(error, clEnqueueNDRangeKernel, self->queue, kernel, 1, NULL, &padded, &group_size,
                0, NULL, NULL);
}

static throng_status launch(device *base, kernel_id id, size_t units,
                            const kernel_argument *arguments, throng_error *error) {
    opencl_device *self = (opencl_device *)base;
    size_t group_size = self->program.group_sizes[id];
    size_t items = kernel_descriptions[id].shape == SHAPE_TILE ? units * group_size : units;
    return enqueue(self, self->program.kernels[id], group_size, items, arguments, error);
}

static throng_status hold_user_program(device *base, const kernel_file *file, uint32_t dims,
                                       user_program **held, throng_error *error) {
    opencl_device *self = (opencl_device *)base;
    return user_program_hold(self->context, self->id, &self->options, file, dims,
                             &self->user_programs, held, error);
}

static void drop_user_program(device *base, user_program *held) {
    user_program_drop(&((opencl_device *)base)->user_programs, held);
}

static throng_status launch_user_program(device *base, const user_program *held, user_entry entry,
                                         size_t agents, const kernel_argument *arguments,
                                         throng_error *error) {
    return enqueue((opencl_device *)base, held->kernels[entry], held->group_sizes[entry], agents,
                   arguments, error);
}

static throng_status submit(device *base, bool wait, throng_error *error) {
    cl_command_queue queue = ((opencl_device *)base)->queue;
    return wait ? CALL(error, clFinish, queue) : CALL(error, clFlush, queue);
}

static const device_ops OPS = {
    .destroy = destroy,
    .prepare = prepare,
    .allocate = allocate,
    .release = release,
    .write = write_buffer,
    .read = read_buffer,
    .clear = clear,
    .copy = copy,
    .launch = launch,
    .submit = submit,
    .hold_user_program = hold_user_program,
    .drop_user_program = drop_user_program,
    .launch_user_program = launch_user_program,
};

static throng_status open_own_queue(opencl_device *self, throng_error *error) {
    TRY(find_opencl_device(self->options.index, &self->id, error));
    cl_platform_id platform = NULL;
    TRY(CALL(error, clGetDeviceInfo, self->id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
             &platform, NULL));
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)platform, 0};
    cl_int code = CL_SUCCESS;
    self->context = clCreateContext(properties, 1, &self->id, NULL, NULL, &code);
    TRY(check_call("clCreateContext", code, error));
    self->queue = clCreateCommandQueue(self->context, self->id, 0, &code);
    return check_call("clCreateCommandQueue", code, error);
}

static throng_status adopt_hosts_queue(opencl_device *self, throng_error *error) {
    cl_command_queue queue = self->options.queue;
    cl_context context = NULL;
    cl_command_queue_properties properties = 0;
    TRY(CALL(error, clGetCommandQueueInfo, queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context,
             NULL));
    TRY(CALL(error, clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &self->id,
             NULL));
    TRY(CALL(error, clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES, sizeof properties,
             &properties, NULL));
    if (context != self->options.context || properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) {
        return FAIL(error, THRONG_ERROR_INPUT,
                    "opencl_queue must be an in-order queue of opencl_context");
    }
    TRY(CALL(error, clRetainContext, context));
    self->context = context;
    TRY(CALL(error, clRetainCommandQueue, queue));
    self->queue = queue;
    return THRONG_OK;
}

/* A GPU runs its work-items side by side already. A CPU driver does not, in loops like ours. */
static throng_status choose_lanes(opencl_device *self, throng_error *error) {
    if (self->options.lanes == 0) {
        cl_device_type type = 0;
        cl_uint width = 0;
        TRY(CALL(error, clGetDeviceInfo, self->id, CL_DEVICE_TYPE, sizeof type, &type, NULL));
        TRY(CALL(error, clGetDeviceInfo, self->id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT,
                 sizeof width, &width, NULL));
        uint32_t wide = width == 8 || width == 16 ? width : 4;
        self->options.lanes = type & CL_DEVICE_TYPE_CPU ? wide : 1;
    }
    self->base.lanes = self->options.lanes;
    return THRONG_OK;
}

static throng_status open_device(opencl_device *self, throng_error *error) {
    TRY(self->options.queue ? adopt_hosts_queue(self, error) : open_own_queue(self, error));
    TRY(describe_opencl_device(self->id, &self->base.info, error));
    TRY(CALL(error, clGetDeviceInfo, self->id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof(cl_ulong),
             &self->base.largest_buffer, NULL));
    cl_bool is_unified = CL_FALSE;
    TRY(CALL(error, clGetDeviceInfo, self->id, CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof is_unified,
             &is_unified, NULL));
    self->base.has_own_memory = !is_unified;
    return choose_lanes(self, error);
}

throng_status opencl_create(const opencl_options *options, device **out, throng_error *error) {
    opencl_device *self = memory_zeroed(1, sizeof *self);
    if (!self) {
        return fail_memory(error);
    }
    self->base.ops = &OPS;
    self->base.compiles_at_first_launch = true;
    self->options = *options;
    self->options.sources = options->sources ? options->sources : kernel_sources;
    throng_status status = open_device(self, error);
    if (status != THRONG_OK) {
        destroy(&self->base);
        return status;
    }
    self->base.opencl_context = self->context;
    self->base.opencl_queue = self->queue;
    *out = &self->base;
    return THRONG_OK;
}
