#include "viewer/sharing/interop.h"

#include "support/error.h"

#include <CL/cl_gl.h>
#include <EGL/egl.h>
#include <GL/glx.h>
#include <stdlib.h>
#include <string.h>

static throng_status check(cl_int result, const char *call, throng_error *error) {
    if (result != CL_SUCCESS) {
        return FAIL(error, THRONG_ERROR_DEVICE, "%s failed with OpenCL error %d", call, result);
    }
    return THRONG_OK;
}

/* Nothing else is proof: some drivers without it accept a GL context, and crash later. */
static bool offers_gl_sharing(cl_device_id device) {
    size_t size = 0;
    if (clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, 0, NULL, &size) != CL_SUCCESS) {
        return false;
    }
    char *extensions = calloc(size + 1, 1);
    bool offered =
        extensions &&
        clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, size, extensions, NULL) == CL_SUCCESS &&
        strstr(extensions, "cl_khr_gl_sharing");
    free(extensions);
    return offered;
}

/* A window's context is GLX's under X11 and EGL's under Wayland. */
static void name_gl_context(cl_context_properties properties[4]) {
    bool is_egl = eglGetCurrentContext() != EGL_NO_CONTEXT;
    void *context = is_egl ? eglGetCurrentContext() : (void *)glXGetCurrentContext();
    void *display = is_egl ? eglGetCurrentDisplay() : (void *)glXGetCurrentDisplay();
    properties[0] = CL_GL_CONTEXT_KHR;
    properties[1] = (cl_context_properties)context;
    properties[2] = is_egl ? CL_EGL_DISPLAY_KHR : CL_GLX_DISPLAY_KHR;
    properties[3] = (cl_context_properties)display;
}

/* With two GPUs, a context that joins one maker's OpenGL to another's OpenCL may crash. */
static bool draws_on(cl_device_id device, cl_platform_id platform,
                     const cl_context_properties *properties) {
    __typeof__(clGetGLContextInfoKHR) *ask = NULL;
    void *address = clGetExtensionFunctionAddressForPlatform(platform, "clGetGLContextInfoKHR");
    memcpy(&ask, &address, sizeof ask);
    cl_device_id drawing = NULL;
    size_t size = 0;
    return ask &&
           ask(properties, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id), &drawing,
               &size) == CL_SUCCESS &&
           size > 0 && drawing == device;
}

static throng_status create_queue(interop *link, cl_device_id device, throng_error *error) {
    cl_platform_id platform = NULL;
    TRY(check(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL),
              "clGetDeviceInfo", error));
    cl_context_properties properties[7] = {CL_CONTEXT_PLATFORM, (cl_context_properties)platform};
    if (link->shares_gl) {
        name_gl_context(&properties[2]);
        if (!draws_on(device, platform, properties)) {
            return FAIL(error, THRONG_ERROR_DEVICE, "OpenGL draws on another device");
        }
    }
    cl_int result = CL_SUCCESS;
    link->context = clCreateContext(properties, 1, &device, NULL, NULL, &result);
    TRY(check(result, "clCreateContext", error));
    link->queue = clCreateCommandQueue(link->context, device, 0, &result);
    return check(result, "clCreateCommandQueue", error);
}

throng_status interop_open(interop *link, const throng_device_info *device, bool share_gl,
                           throng_error *error) {
    if (share_gl && !offers_gl_sharing(device->opencl_device)) {
        return FAIL(error, THRONG_ERROR_DEVICE, "%s lacks cl_khr_gl_sharing", device->name);
    }
    link->shares_gl = share_gl;
    throng_status status = create_queue(link, device->opencl_device, error);
    if (status != THRONG_OK) {
        interop_close(link);
    }
    return status;
}

void interop_close(interop *link) {
    interop_detach(link);
    if (link->queue) {
        clReleaseCommandQueue(link->queue);
    }
    if (link->context) {
        clReleaseContext(link->context);
    }
    *link = (interop){0};
}

throng_status interop_attach_gl(interop *link, unsigned gl_buffer, throng_error *error) {
    cl_int result = CL_SUCCESS;
    link->buffer = clCreateFromGLBuffer(link->context, CL_MEM_READ_WRITE, gl_buffer, &result);
    return check(result, "clCreateFromGLBuffer", error);
}

throng_status interop_attach_memory(interop *link, void *memory, size_t size, throng_error *error) {
    const uint32_t mark = 0x5EED1E55;
    memset(memory, 0, sizeof mark);
    cl_int result = CL_SUCCESS;
    link->buffer = clCreateBuffer(link->context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, size,
                                  memory, &result);
    TRY(check(result, "clCreateBuffer", error));
    TRY(check(clEnqueueFillBuffer(link->queue, link->buffer, &mark, sizeof mark, 0, sizeof mark, 0,
                                  NULL, NULL),
              "clEnqueueFillBuffer", error));
    TRY(check(clFinish(link->queue), "clFinish", error));
    if (memcmp(memory, &mark, sizeof mark) != 0) {
        return FAIL(error, THRONG_ERROR_DEVICE, "the device cannot write mapped memory directly");
    }
    return THRONG_OK;
}

void interop_detach(interop *link) {
    if (link->buffer) {
        clFinish(link->queue);
        clReleaseMemObject(link->buffer);
        link->buffer = NULL;
    }
}

throng_status interop_write(interop *link, throng_world *world, throng_instance_target target,
                            throng_error *error) {
    cl_mem buffer = link->buffer;
    if (link->shares_gl) {
        TRY(check(clEnqueueAcquireGLObjects(link->queue, 1, &buffer, 0, NULL, NULL),
                  "clEnqueueAcquireGLObjects", error));
    }
    target.opencl_buffer = buffer;
    throng_status written = throng_world_read_instances(world, &target, error);
    if (link->shares_gl) {
        TRY(check(clEnqueueReleaseGLObjects(link->queue, 1, &buffer, 0, NULL, NULL),
                  "clEnqueueReleaseGLObjects", error));
    }
    TRY(check(clFinish(link->queue), "clFinish", error));
    return written;
}
