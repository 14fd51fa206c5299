/* Stands in for the OpenCL device in a build with THRONG_OPENCL off. */
#include "backend/opencl/opencl.h"

#include "support/error.h"

uint32_t opencl_device_count(void) {
    return 0;
}

throng_status opencl_describe(uint32_t index, throng_device_info *info, throng_error *error) {
    (void)index;
    (void)info;
    return FAIL(error, THRONG_ERROR_DEVICE, "this build of Throng has no OpenCL");
}

throng_status opencl_create(const opencl_options *options, device **out, throng_error *error) {
    (void)out;
    return opencl_describe(options->index, NULL, error);
}
