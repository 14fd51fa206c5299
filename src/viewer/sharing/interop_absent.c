/* Takes the place of interop.c in a build without OpenCL, where no device is ever found. */
#include "viewer/sharing/interop.h"

#include "support/error.h"

#define UNUSED __attribute__((unused))

static throng_status refuse(throng_error *error) {
    return FAIL(error, THRONG_ERROR_DEVICE, "this build has no OpenCL");
}

throng_status interop_open(UNUSED interop *link, UNUSED const throng_device_info *device,
                           UNUSED bool share_gl, throng_error *error) {
    return refuse(error);
}

void interop_close(UNUSED interop *link) {
}

throng_status interop_attach_gl(UNUSED interop *link, UNUSED unsigned gl_buffer,
                                throng_error *error) {
    return refuse(error);
}

throng_status interop_attach_memory(UNUSED interop *link, UNUSED void *memory, UNUSED size_t size,
                                    throng_error *error) {
    return refuse(error);
}

void interop_detach(UNUSED interop *link) {
}

throng_status interop_write(UNUSED interop *link, UNUSED throng_world *world,
                            UNUSED throng_instance_target target, throng_error *error) {
    return refuse(error);
}
