/* Stands in for the OpenCL device in a build with THRONG_OPENCL off. */
#include "backend/opencl/opencl.h"

#include "support/error.h"

uint32_t opencl_device_count(void) {
    return 0;
}

// NOLINTNEXTLINE(readability-non-const-parameter)
bool opencl_find_device(bool must_be_gpu, bool must_be_usable, uint32_t *index) {
    (void)must_be_gpu;
    (void)must_be_usable;
    (void)index;
    return false;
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
