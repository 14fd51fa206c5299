/* The viewer's own OpenCL context, and the cl_mem through which kernels reach the GL buffer. */
#ifndef THRONG_VIEWER_INTEROP_H
#define THRONG_VIEWER_INTEROP_H

#include "throng.h"

/* Start from {0}. */
typedef struct interop {
    void *context, *queue, *buffer;
    bool shares_gl; /* the context was made for cl_khr_gl_sharing */
} interop;

/* With `share_gl`, the context joins the current GL context. A failure leaves nothing to close. */
throng_status interop_open(interop *link, const throng_device_info *device, bool share_gl,
                           throng_error *error);
void interop_close(interop *link);

throng_status interop_attach_gl(interop *link, unsigned gl_buffer, throng_error *error);

/* Fails unless the device proves that it writes `memory` itself, and not a copy. */
throng_status interop_attach_memory(interop *link, void *memory, size_t size, throng_error *error);

void interop_detach(interop *link);

/* Fills the attached buffer, and waits. OpenGL must have finished with it. */
throng_status interop_write(interop *link, throng_world *world, throng_instance_target target,
                            throng_error *error);

#endif
