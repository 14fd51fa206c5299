/* Making, asking about and releasing the fake driver's objects. */
#include "failures/fake_objects.h"

#include <stdlib.h>
#include <string.h>

#define MOST_OBJECTS 1024

static object objects[MOST_OBJECTS];

bool is_handle(const void *value) {
    return (uintptr_t)value - (uintptr_t)objects < sizeof objects;
}

object *live(const void *handle, object_kind kind) {
    object *found = (object *)handle;
    require(is_handle(handle) && found->kind == kind, "a handle is of the wrong kind");
    require(found->references > 0, "an object was used after its last release");
    return found;
}

/* Places are taken in turn, so that a stale handle stays stale for long. */
object *new_object(object_kind kind, const object *parent) {
    static size_t next;
    require(driver.references < MOST_OBJECTS, "there are too many objects");
    while (objects[next].references > 0) {
        next = (next + 1) % MOST_OBJECTS;
    }
    object *made = &objects[next];
    next = (next + 1) % MOST_OBJECTS;
    *made = (object){.kind = kind,
                     .references = 1,
                     .context = parent ? parent->context : made,
                     .device = parent ? parent->device : NULL};
    driver.references++;
    return made;
}

static object *create(const char *call, object_kind kind, const object *parent, cl_int *code) {
    *code = injected(call);
    return *code == CL_SUCCESS ? new_object(kind, parent) : NULL;
}

static cl_int retain(const char *call, const void *handle, object_kind kind) {
    cl_int code = injected(call);
    live(handle, kind)->references += code == CL_SUCCESS;
    driver.references += code == CL_SUCCESS;
    return code;
}

/* It takes effect even if it reports a failure, since no host could do anything about that. */
static cl_int release(const char *call, const void *handle, object_kind kind) {
    object *gone = live(handle, kind);
    driver.references--;
    if (--gone->references == 0 && kind == BUFFER && !(gone->flags & CL_MEM_USE_HOST_PTR)) {
        free(gone->bytes);
    }
    return injected(call);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clRetainContext(cl_context context) {
    return retain(__func__, context, CONTEXT);
}

cl_int clRetainCommandQueue(cl_command_queue queue) {
    return retain(__func__, queue, QUEUE);
}

cl_int clReleaseContext(cl_context context) {
    return release(__func__, context, CONTEXT);
}

cl_int clReleaseCommandQueue(cl_command_queue queue) {
    return release(__func__, queue, QUEUE);
}

cl_int clReleaseMemObject(cl_mem buffer) {
    return release(__func__, buffer, BUFFER);
}

cl_int clReleaseProgram(cl_program program) {
    return release(__func__, program, PROGRAM);
}

cl_int clReleaseKernel(cl_kernel kernel) {
    return release(__func__, kernel, KERNEL);
}

cl_int clReleaseEvent(cl_event event) {
    return release(__func__, event, EVENT);
}

/* ---- Contexts, queues and buffers ------------------------------------------------------------ */

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count,
                           const cl_device_id *devices,
                           void (*notify)(const char *, const void *, size_t, void *), void *data,
                           cl_int *code) {
    require(count == 1 && !notify && !data, "a context is for one device");
    require(!properties || properties[0] == CL_CONTEXT_PLATFORM, "the platform must come first");
    object *made = create(__func__, CONTEXT, NULL, code);
    if (made) {
        made->device = devices[0];
    }
    return (cl_context)made;
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id id,
                                      cl_command_queue_properties properties, cl_int *code) {
    require(live(context, CONTEXT)->device == id, "the device is not the context's");
    object *made = create(__func__, QUEUE, live(context, CONTEXT), code);
    if (made) {
        made->flags = properties;
    }
    return (cl_command_queue)made;
}

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t room,
                             void *value, size_t *size) {
    FAIL_IF_PLANTED();
    const object *own = live(queue, QUEUE);
    switch (name) {
    case CL_QUEUE_CONTEXT:
        return REPLY(const void *, own->context);
    case CL_QUEUE_DEVICE:
        return REPLY(cl_device_id, own->device);
    case CL_QUEUE_PROPERTIES:
        return REPLY(cl_bitfield, own->flags);
    default:
        return CL_INVALID_VALUE;
    }
}

/* A GPU's new buffers hold rubbish, where a CPU's mostly hold zeros. */
cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                      cl_int *code) {
    require(size > 0, "a buffer cannot be empty");
    require(!host == !(flags & CL_MEM_USE_HOST_PTR), "the host's memory needs its flag");
    object *made = create(__func__, BUFFER, live(context, CONTEXT), code);
    if (made && !host) {
        require(posix_memalign(&host, 128, size) == 0, "the test is out of memory");
        memset(host, 0xA5, size);
    }
    if (made) {
        made->bytes = host;
        made->size = size;
        made->flags = flags;
    }
    return (cl_mem)made;
}

cl_int clGetMemObjectInfo(cl_mem buffer, cl_mem_info name, size_t room, void *value, size_t *size) {
    FAIL_IF_PLANTED();
    const object *own = live(buffer, BUFFER);
    switch (name) {
    case CL_MEM_CONTEXT:
        return REPLY(const void *, own->context);
    case CL_MEM_TYPE:
        return REPLY(cl_mem_object_type, CL_MEM_OBJECT_BUFFER);
    case CL_MEM_FLAGS:
        return REPLY(cl_bitfield, own->flags);
    case CL_MEM_SIZE:
        return REPLY(size_t, own->size);
    default:
        return CL_INVALID_VALUE;
    }
}

/* ---- Programs and kernels -------------------------------------------------------------------- */

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                     const size_t *lengths, cl_int *code) {
    require(count == 1 && lengths[0] > 0 && !memchr(texts[0], '\0', lengths[0]),
            "the source is not text");
    return (cl_program)create(__func__, PROGRAM, live(context, CONTEXT), code);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *options, void (*notify)(cl_program, void *), void *data) {
    FAIL_IF_PLANTED();
    object *own = live(program, PROGRAM);
    require(count == 1 && devices[0] == own->device && !notify && !data,
            "a program is built at once, for its context's device");
    if (strstr(options, "correctly-rounded")) {
        return CL_INVALID_BUILD_OPTIONS; /* the device does not offer it */
    }
    if (strstr(options, "-DLANES=")) {
        require(strstr(options, "-DLANES=4 "), "set THRONG_OPENCL_LANES=4");
        own->kernels = strstr(options, "-DDIMS=2") ? &kernels_portable_2d : &kernels_portable_3d;
    }
    own->is_built = !own->device->build_log;
    return own->is_built ? CL_SUCCESS : CL_BUILD_PROGRAM_FAILURE;
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id id, cl_program_build_info name,
                             size_t room, void *value, size_t *size) {
    FAIL_IF_PLANTED();
    require(live(program, PROGRAM)->device == id, "the device is not the program's");
    const char *log = id->build_log ? id->build_log : "";
    return name == CL_PROGRAM_BUILD_LOG ? REPLY_TEXT(log) : CL_INVALID_VALUE;
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *code) {
    const object *own = live(program, PROGRAM);
    require(own->is_built, "the program is not built");
    object *made = create(__func__, KERNEL, own, code);
    for (size_t k = 0; made && own->kernels && k < KERNEL_COUNT; k++) {
        if (strcmp(kernel_descriptions[k].name, name) == 0) {
            made->run = own->kernels->runners[k];
        }
    }
    return (cl_kernel)made;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id id, cl_kernel_work_group_info name,
                                size_t room, void *value, size_t *size) {
    FAIL_IF_PLANTED();
    require(live(kernel, KERNEL)->device == id, "the device is not the kernel's");
    return REPLY(size_t, name == CL_KERNEL_WORK_GROUP_SIZE ? LARGEST_GROUP : 32);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    FAIL_IF_PLANTED();
    require(index < MOST_ARGUMENTS && (size == 4 || size == 8), "there is no such argument");
    kernel_argument *argument = &live(kernel, KERNEL)->arguments[index];
    *argument = (kernel_argument){.size = size};
    memcpy(&argument->value, value, size);
    return CL_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
