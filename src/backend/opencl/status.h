#ifndef THRONG_OPENCL_STATUS_H
#define THRONG_OPENCL_STATUS_H

#include "support/error.h"

#include <CL/cl.h>

const char *opencl_error_name(cl_int code);

/* Turns what an OpenCL call returned into a status, and a failure into a message. */
static inline throng_status check_call(const char *call, cl_int code, throng_error *error) {
    if (code == CL_SUCCESS) {
        return THRONG_OK;
    }
    return FAIL(error, THRONG_ERROR_DEVICE, "%s failed: %s (%d)", call, opencl_error_name(code),
                code);
}

/* For the calls that return their error code. */
#define CALL(error, function, ...) check_call(#function, function(__VA_ARGS__), error)

#endif
