#include "backend/opencl/opencl.h"

#include "backend/opencl/discovery.h"
#include "backend/opencl/queue.h"
#include "backend/opencl/user_program.h"
#include "shared/layout.h"
#include "support/memory.h"

typedef struct opencl_device {
    device base;
    opencl_options options;
    cl_device_id id;
    cl_context context;
    work_queue queue;
    program program;
    user_program *user_programs;
} opencl_device;

static void destroy(device *base) {
    opencl_device *self = (opencl_device *)base;
    queue_destroy(&self->queue);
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
        features.parts = PART_CROWDS | PART_TURNOVER;
    }
    const program_features *built = &self->program.features;
    if (built->dims == features.dims && (features.kinds & ~built->kinds) == 0 &&
        (features.parts & ~built->parts) == 0 &&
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
    cl_mem fresh = clCreateBuffer(self->context, CL_MEM_READ_WRITE, size, NULL, &code);
    if (code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY) {
        describe_failure("clCreateBuffer", code, THRONG_ERROR_MEMORY, error);
        return THRONG_ERROR_MEMORY;
    }
    TRY(check_call("clCreateBuffer", code, error));
    throng_status status =
        base->info.is_gpu ? queue_claim_memory(&self->queue, fresh, error) : THRONG_OK;
    if (status != THRONG_OK) {
        (void)clReleaseMemObject(fresh);
        return status;
    }
    *buffer = fresh;
    return THRONG_OK;
}

/* A kernel that wrote past its end would harm whatever lies there, or lose the device. */
static throng_status check_hosts_buffer(device *base, void *buffer, size_t size,
                                        throng_error *error) {
    cl_context context = NULL;
    cl_mem_object_type type = 0;
    cl_mem_flags flags = 0;
    size_t room = 0;
    TRY(CALL(error, clGetMemObjectInfo, buffer, CL_MEM_CONTEXT, sizeof(cl_context), &context,
             NULL));
    TRY(CALL(error, clGetMemObjectInfo, buffer, CL_MEM_TYPE, sizeof type, &type, NULL));
    TRY(CALL(error, clGetMemObjectInfo, buffer, CL_MEM_FLAGS, sizeof flags, &flags, NULL));
    TRY(CALL(error, clGetMemObjectInfo, buffer, CL_MEM_SIZE, sizeof room, &room, NULL));
    if (context != ((opencl_device *)base)->context || type != CL_MEM_OBJECT_BUFFER ||
        (flags & CL_MEM_READ_ONLY)) {
        return FAIL(error, THRONG_ERROR_INPUT,
                    "opencl_buffer must be a buffer of the world's context that kernels may write");
    }
    if (room < size) {
        return FAIL(error, THRONG_ERROR_INPUT, "opencl_buffer has %zu bytes, and %zu are needed",
                    room, size);
    }
    return THRONG_OK;
}

static void release(device *self, void *buffer) {
    (void)self;
    (void)clReleaseMemObject(buffer);
}

static work_queue *queue_of(device *base) {
    return &((opencl_device *)base)->queue;
}

static throng_status write_buffer(device *base, void *buffer, size_t offset, size_t size,
                                  const void *from, throng_error *error) {
    return queue_write(queue_of(base), buffer, offset, size, from, error);
}

static throng_status read_buffer(device *base, void *buffer, size_t offset, size_t size, void *to,
                                 throng_error *error) {
    return queue_read(queue_of(base), buffer, offset, size, to, error);
}

static throng_status clear(device *base, void *buffer, size_t size, throng_error *error) {
    return queue_clear(queue_of(base), buffer, size, error);
}

static throng_status copy(device *base, void *from, void *to, size_t size, throng_error *error) {
    return queue_copy(queue_of(base), from, to, size, error);
}

static throng_status launch(device *base, kernel_id id, size_t units,
                            const kernel_argument *arguments, throng_error *error) {
    opencl_device *self = (opencl_device *)base;
    size_t group_size = self->program.group_sizes[id];
    size_t items = kernel_descriptions[id].shape == SHAPE_TILE ? units * group_size : units;
    return queue_launch(&self->queue, self->program.kernels[id], group_size, items, arguments,
                        error);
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
    return queue_launch(queue_of(base), held->kernels[entry], held->group_sizes[entry], agents,
                        arguments, error);
}

static throng_status submit(device *base, bool wait, throng_error *error) {
    return queue_submit(queue_of(base), wait, error);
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
    .check_hosts_buffer = check_hosts_buffer,
    .hold_user_program = hold_user_program,
    .drop_user_program = drop_user_program,
    .launch_user_program = launch_user_program,
};

static throng_status open_own_queue(opencl_device *self, throng_error *error) {
    TRY(find_opencl_device(self->options.index, &self->id, error));
    TRY(vet_opencl_device(self->id, error));
    cl_platform_id platform = NULL;
    TRY(ASK_DEVICE(self->id, CL_DEVICE_PLATFORM, platform, error));
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)platform, 0};
    cl_int code = CL_SUCCESS;
    self->context = clCreateContext(properties, 1, &self->id, NULL, NULL, &code);
    TRY(check_call("clCreateContext", code, error));
    self->queue.handle = clCreateCommandQueue(self->context, self->id, 0, &code);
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
    TRY(vet_opencl_device(self->id, error));
    TRY(CALL(error, clRetainContext, context));
    self->context = context;
    TRY(CALL(error, clRetainCommandQueue, queue));
    self->queue.handle = queue;
    return THRONG_OK;
}

/* A GPU runs its work-items side by side already. A CPU driver does not, in loops like ours. */
static throng_status choose_lanes(opencl_device *self, throng_error *error) {
    if (self->options.lanes == 0) {
        cl_device_type type = 0;
        cl_uint width = 0;
        TRY(ASK_DEVICE(self->id, CL_DEVICE_TYPE, type, error));
        TRY(ASK_DEVICE(self->id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, width, error));
        uint32_t wide = width == 8 || width == 16 ? width : 4;
        self->options.lanes = type & CL_DEVICE_TYPE_CPU ? wide : 1;
    }
    self->base.lanes = self->options.lanes;
    return THRONG_OK;
}

static throng_status open_device(opencl_device *self, throng_error *error) {
    TRY(self->options.queue ? adopt_hosts_queue(self, error) : open_own_queue(self, error));
    TRY(describe_opencl_device(self->id, &self->base.info, error));
    self->base.info.is_usable = true;
    TRY(ASK_DEVICE(self->id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, self->base.largest_buffer, error));
    cl_bool is_unified = CL_FALSE;
    TRY(ASK_DEVICE(self->id, CL_DEVICE_HOST_UNIFIED_MEMORY, is_unified, error));
    self->base.has_own_memory = !is_unified;
    self->queue.has_watchdog = self->base.info.is_gpu;
    return choose_lanes(self, error);
}

throng_status opencl_create(const opencl_options *options, device **out, throng_error *error) {
    opencl_device *self = memory_zeroed(1, sizeof *self);
    if (!self) {
        return fail_memory(error);
    }
    self->base.ops = &OPS;
    self->base.compiles_at_first_launch = true;
    self->queue.failure = &self->base.failure;
    self->options = *options;
    self->options.sources = options->sources ? options->sources : kernel_sources;
    throng_status status = open_device(self, error);
    if (status != THRONG_OK) {
        destroy(&self->base);
        return status;
    }
    self->base.opencl_context = self->context;
    self->base.opencl_queue = self->queue.handle;
    *out = &self->base;
    return THRONG_OK;
}
