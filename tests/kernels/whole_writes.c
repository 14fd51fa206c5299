/* When the host writes part of a buffer, Oclgrind takes all the rest to be uninitialised. So the
 * linker sends such calls through here, where each is followed by a write of the whole. Buffers
 * that only kernels write, and all private memory, are still tracked. */
#include <CL/cl.h>
#include <stdlib.h>

__typeof__(clEnqueueWriteBuffer) __real_clEnqueueWriteBuffer, __wrap_clEnqueueWriteBuffer;
__typeof__(clEnqueueFillBuffer) __real_clEnqueueFillBuffer, __wrap_clEnqueueFillBuffer;
__typeof__(clEnqueueCopyBuffer) __real_clEnqueueCopyBuffer, __wrap_clEnqueueCopyBuffer;

static cl_int rewrite_after(cl_int code, cl_command_queue queue, cl_mem buffer) {
    size_t size = 0;
    code = code ? code : clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
    void *bytes = malloc(size + 1);
    if (!code) {
        code = clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, bytes, 0, NULL, NULL);
    }
    if (!code) {
        code = __real_clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size, bytes, 0, NULL, NULL);
    }
    free(bytes);
    return code;
}

cl_int __wrap_clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                                   size_t offset, size_t size, const void *bytes, cl_uint waits,
                                   const cl_event *events, cl_event *event) {
    cl_int code = __real_clEnqueueWriteBuffer(queue, buffer, blocks, offset, size, bytes, waits,
                                              events, event);
    return rewrite_after(code, queue, buffer);
}

cl_int __wrap_clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                                  size_t pattern_size, size_t offset, size_t size, cl_uint waits,
                                  const cl_event *events, cl_event *event) {
    cl_int code = __real_clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size,
                                             waits, events, event);
    return rewrite_after(code, queue, buffer);
}

cl_int __wrap_clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to,
                                  size_t from_offset, size_t to_offset, size_t size, cl_uint waits,
                                  const cl_event *events, cl_event *event) {
    cl_int code = __real_clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, waits,
                                             events, event);
    return rewrite_after(code, queue, to);
}
