/* An OpenCL layer that gives any driver cl_khr_gl_sharing, and ends the process if a host breaks
 * that extension's rules. Load it with OPENCL_LAYERS=/path/to/libsharing_layer.so.
 *
 * A plain cl_mem stands behind each GL buffer. Acquiring copies the GL buffer into it and fills the
 * GL buffer with NaNs. Only a clFinish after the release copies it back, so a host that draws too
 * soon gets no picture.
 *
 * SHARING_LAYER_FAULT plants a fault. With omit-acquire, omit-release or omit-finish, the layer
 * acts as if the host had left that call out. With other-gpu, fail-context, fail-buffer or
 * fail-third-acquire it acts as a driver that cannot share after all. */
#define GL_GLEXT_PROTOTYPES
#include "viewer/sharing_layer.h"

#include <CL/cl_layer.h>
#include <EGL/egl.h>
#include <GL/glx.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPORTED __attribute__((visibility("default")))

enum {
    MOST_SHARED = 8,
    MOST_ARGUMENTS = 64
};

typedef enum ownership {
    OWNED_BY_GL,
    ACQUIRED,
    RELEASING
} ownership;

typedef struct shared_buffer {
    cl_mem memory; /* NULL in a free slot */
    size_t size;
    GLuint name;
    ownership state;
} shared_buffer;

typedef struct kernel_argument {
    cl_kernel kernel; /* NULL in a free slot */
    cl_uint index;
    cl_mem memory;
} kernel_argument;

static const cl_icd_dispatch *driver;
static cl_context sharing_context;
static shared_buffer shared[MOST_SHARED];
static kernel_argument arguments[MOST_ARGUMENTS];
static unsigned acquisitions;

static void require(bool holds, const char *mistake) {
    if (!holds) {
        (void)fprintf(stderr, "sharing layer: %s\n", mistake);
        _Exit(SHARING_LAYER_REJECTION);
    }
}

static bool has_fault(const char *name) {
    const char *planted = getenv("SHARING_LAYER_FAULT");
    return planted && strcmp(planted, name) == 0;
}

static void *refuse(cl_int *result, cl_int code) {
    if (result) {
        *result = code;
    }
    return NULL;
}

/* Given NULL, it finds a free slot. */
static shared_buffer *find_slot(cl_mem memory) {
    for (size_t i = 0; i < MOST_SHARED; i++) {
        if (shared[i].memory == memory) {
            return &shared[i];
        }
    }
    return NULL;
}

static shared_buffer *find_shared(cl_mem memory) {
    return memory ? find_slot(memory) : NULL;
}

/* ---- The GL side ----------------------------------------------------------------------------- */

static size_t store_size(GLuint name) {
    require(glIsBuffer(name), "the GL buffer does not exist, or was deleted before its cl_mem");
    GLint size = 0;
    glGetNamedBufferParameteriv(name, GL_BUFFER_SIZE, &size);
    return (size_t)size;
}

static void *map_store(const shared_buffer *buffer) {
    require(store_size(buffer->name) == buffer->size, "the GL buffer was resized while shared");
    void *store = glMapNamedBuffer(buffer->name, GL_READ_WRITE);
    require(store != NULL, "the GL buffer is mapped while shared");
    return store;
}

static void take_from_gl(cl_command_queue queue, const shared_buffer *buffer) {
    void *store = map_store(buffer);
    driver->clEnqueueWriteBuffer(queue, buffer->memory, CL_TRUE, 0, buffer->size, store, 0, NULL,
                                 NULL);
    memset(store, 0xFF, buffer->size);
    glUnmapNamedBuffer(buffer->name);
}

static void give_to_gl(cl_command_queue queue, const shared_buffer *buffer) {
    driver->clEnqueueReadBuffer(queue, buffer->memory, CL_TRUE, 0, buffer->size, map_store(buffer),
                                0, NULL, NULL);
    glUnmapNamedBuffer(buffer->name);
}

/* ---- Devices and contexts -------------------------------------------------------------------- */

static cl_int get_device_info(cl_device_id device, cl_device_info name, size_t room, void *value,
                              size_t *size) {
    static const char added[] = " cl_khr_gl_sharing";
    size_t own_size = 0;
    cl_int result = driver->clGetDeviceInfo(device, name, room, value, &own_size);
    size_t extra = name == CL_DEVICE_EXTENSIONS ? strlen(added) : 0;
    if (size) {
        *size = own_size + extra;
    }
    if (result == CL_SUCCESS && value && extra > 0) {
        if (room < own_size + extra) {
            return CL_INVALID_VALUE;
        }
        memcpy((char *)value + own_size - 1, added, sizeof added);
    }
    return result;
}

static cl_context_properties property(const cl_context_properties *list,
                                      cl_context_properties key) {
    for (; list && list[0] != 0; list += 2) {
        if (list[0] == key) {
            return list[1];
        }
    }
    return 0;
}

static void check_gl_properties(const cl_context_properties *list) {
    void *context = (void *)property(list, CL_GL_CONTEXT_KHR);
    void *egl = (void *)property(list, CL_EGL_DISPLAY_KHR);
    void *glx = (void *)property(list, CL_GLX_DISPLAY_KHR);
    require(property(list, CL_CONTEXT_PLATFORM) != 0, "the context names no platform");
    require((egl != NULL) != (glx != NULL), "the context must name exactly one display");
    bool is_current = egl ? egl == eglGetCurrentDisplay() && context == eglGetCurrentContext()
                          : glx == glXGetCurrentDisplay() && context == glXGetCurrentContext();
    require(is_current, "the context does not name the current GL context and its display");
}

static cl_context create_context(const cl_context_properties *list, cl_uint count,
                                 const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *user, cl_int *result) {
    if (!property(list, CL_GL_CONTEXT_KHR)) {
        return driver->clCreateContext(list, count, devices, notify, user, result);
    }
    check_gl_properties(list);
    if (has_fault("fail-context")) {
        return refuse(result, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
    }
    cl_context_properties plain[] = {CL_CONTEXT_PLATFORM, property(list, CL_CONTEXT_PLATFORM), 0};
    sharing_context = driver->clCreateContext(plain, count, devices, notify, user, result);
    return sharing_context;
}

static cl_int get_gl_context_info(const cl_context_properties *list, cl_gl_context_info name,
                                  size_t room, void *value, size_t *size) {
    check_gl_properties(list);
    require(name == CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR && room >= sizeof(cl_device_id) && size,
            "only the size tells whether there is a device");
    *size = has_fault("other-gpu") ? 0 : sizeof(cl_device_id);
    return driver->clGetDeviceIDs((cl_platform_id)property(list, CL_CONTEXT_PLATFORM),
                                  CL_DEVICE_TYPE_ALL, 1, value, NULL);
}

static void *find_function(cl_platform_id platform, const char *name) {
    if (strcmp(name, "clGetGLContextInfoKHR") != 0) {
        return driver->clGetExtensionFunctionAddressForPlatform(platform, name);
    }
    __typeof__(get_gl_context_info) *function = get_gl_context_info;
    void *address = NULL;
    memcpy(&address, &function, sizeof address);
    return address;
}

static cl_int release_context(cl_context context) {
    require(context != sharing_context || eglGetCurrentContext() || glXGetCurrentContext(),
            "the GL context went before the OpenCL context");
    return driver->clReleaseContext(context);
}

/* ---- Shared buffers -------------------------------------------------------------------------- */

static cl_mem create_from_gl_buffer(cl_context context, cl_mem_flags flags, cl_GLuint name,
                                    cl_int *result) {
    require(context == sharing_context, "the context was not made for sharing");
    require(flags == CL_MEM_READ_WRITE || flags == CL_MEM_WRITE_ONLY || flags == CL_MEM_READ_ONLY,
            "a shared buffer takes only an access flag");
    size_t size = store_size(name);
    require(size > 0, "the GL buffer has no data store");
    shared_buffer *slot = find_slot(NULL);
    require(slot != NULL, "shared buffers are never released");
    if (has_fault("fail-buffer")) {
        return refuse(result, CL_INVALID_GL_OBJECT);
    }
    *slot = (shared_buffer){driver->clCreateBuffer(context, flags, size, NULL, result), size, name,
                            OWNED_BY_GL};
    return slot->memory;
}

static cl_int release_memory(cl_mem memory) {
    shared_buffer *buffer = find_shared(memory);
    cl_uint references = 0;
    if (buffer) {
        driver->clGetMemObjectInfo(memory, CL_MEM_REFERENCE_COUNT, sizeof references, &references,
                                   NULL);
    }
    if (references == 1) {
        require(buffer->state != ACQUIRED, "a buffer was acquired and never released");
        require(buffer->state != RELEASING, "no clFinish followed a release");
        require(store_size(buffer->name) == buffer->size, "the GL buffer was resized while shared");
        buffer->memory = NULL;
    }
    return driver->clReleaseMemObject(memory);
}

static cl_int acquire(cl_command_queue queue, cl_uint count, const cl_mem *memories, cl_uint waits,
                      const cl_event *wait_list, cl_event *event) {
    if (++acquisitions == 3 && has_fault("fail-third-acquire")) {
        return CL_OUT_OF_RESOURCES;
    }
    for (cl_uint i = 0; i < count && !has_fault("omit-acquire"); i++) {
        shared_buffer *buffer = find_shared(memories[i]);
        require(buffer != NULL, "only a shared buffer can be acquired");
        require(buffer->state != ACQUIRED, "a buffer was acquired and never released");
        require(buffer->state != RELEASING, "no clFinish followed a release");
        take_from_gl(queue, buffer);
        buffer->state = ACQUIRED;
    }
    return driver->clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
}

static cl_int release(cl_command_queue queue, cl_uint count, const cl_mem *memories, cl_uint waits,
                      const cl_event *wait_list, cl_event *event) {
    for (cl_uint i = 0; i < count && !has_fault("omit-release"); i++) {
        shared_buffer *buffer = find_shared(memories[i]);
        require(buffer && buffer->state == ACQUIRED, "a buffer was released without an acquire");
        buffer->state = RELEASING;
    }
    return driver->clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
}

static cl_int finish(cl_command_queue queue) {
    for (size_t i = 0; i < MOST_SHARED && !has_fault("omit-finish"); i++) {
        if (shared[i].memory && shared[i].state == RELEASING) {
            give_to_gl(queue, &shared[i]);
            shared[i].state = OWNED_BY_GL;
        }
    }
    return driver->clFinish(queue);
}

/* ---- Uses of them ---------------------------------------------------------------------------- */

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    cl_mem memory = value && size == sizeof(cl_mem) ? *(const cl_mem *)value : NULL;
    kernel_argument *free_slot = NULL;
    for (size_t i = 0; i < MOST_ARGUMENTS; i++) {
        if (!arguments[i].kernel ||
            (arguments[i].kernel == kernel && arguments[i].index == index)) {
            arguments[i].kernel = NULL;
            free_slot = &arguments[i];
        }
    }
    if (find_shared(memory) && free_slot) {
        *free_slot = (kernel_argument){kernel, index, memory};
    }
    return driver->clSetKernelArg(kernel, index, size, value);
}

static cl_int release_kernel(cl_kernel kernel) {
    for (size_t i = 0; i < MOST_ARGUMENTS; i++) {
        if (arguments[i].kernel == kernel) {
            arguments[i].kernel = NULL;
        }
    }
    return driver->clReleaseKernel(kernel);
}

static cl_int run_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dims,
                         const size_t *offset, const size_t *global, const size_t *local,
                         cl_uint waits, const cl_event *wait_list, cl_event *event) {
    for (size_t i = 0; i < MOST_ARGUMENTS; i++) {
        const shared_buffer *buffer = find_shared(arguments[i].memory);
        require(arguments[i].kernel != kernel || !buffer || buffer->state == ACQUIRED,
                "a kernel used a buffer without an acquire");
    }
    return driver->clEnqueueNDRangeKernel(queue, kernel, dims, offset, global, local, waits,
                                          wait_list, event);
}

/* Legal, but it would defeat the purpose of sharing. */
static cl_int write_buffer(cl_command_queue queue, cl_mem memory, cl_bool blocking, size_t offset,
                           size_t size, const void *data, cl_uint waits, const cl_event *wait_list,
                           cl_event *event) {
    require(!find_shared(memory), "a shared buffer was filled from the host");
    return driver->clEnqueueWriteBuffer(queue, memory, blocking, offset, size, data, waits,
                                        wait_list, event);
}

/* ---- The loader's entry points --------------------------------------------------------------- */

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
EXPORTED cl_int clGetLayerInfo(cl_layer_info name, size_t room, void *value, size_t *size) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (name != CL_LAYER_API_VERSION || (value && room < sizeof version)) {
        return CL_INVALID_VALUE;
    }
    if (value) {
        memcpy(value, &version, sizeof version);
    }
    if (size) {
        *size = sizeof version;
    }
    return CL_SUCCESS;
}

EXPORTED cl_int clInitLayer(cl_uint count, const cl_icd_dispatch *below, cl_uint *own_count,
                            const cl_icd_dispatch **own) {
    static const cl_icd_dispatch overrides = {
        .clGetDeviceInfo = get_device_info,
        .clCreateContext = create_context,
        .clGetExtensionFunctionAddressForPlatform = find_function,
        .clGetGLContextInfoKHR = get_gl_context_info,
        .clReleaseContext = release_context,
        .clCreateFromGLBuffer = create_from_gl_buffer,
        .clReleaseMemObject = release_memory,
        .clEnqueueAcquireGLObjects = acquire,
        .clEnqueueReleaseGLObjects = release,
        .clFinish = finish,
        .clSetKernelArg = set_argument,
        .clReleaseKernel = release_kernel,
        .clEnqueueNDRangeKernel = run_kernel,
        .clEnqueueWriteBuffer = write_buffer,
    };
    const cl_uint entries = sizeof overrides / sizeof overrides.clFinish;
    driver = below;
    *own = &overrides;
    *own_count = count < entries ? count : entries;
    return CL_SUCCESS;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
