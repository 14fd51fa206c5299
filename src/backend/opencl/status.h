/* OpenCL's errors as statuses. */
#ifndef THRONG_OPENCL_STATUS_H
#define THRONG_OPENCL_STATUS_H

#include "support/error.h"

#include <CL/cl.h>

/* Says which call failed, with the code's name and, if that is obscure, its meaning. */
void describe_failure(const char *call, cl_int code, throng_status status, throng_error *error);

/* Turns what an OpenCL call returned into a status, and a failure into a message. */
static inline throng_status check_call(const char *call, cl_int code, throng_error *error) {
    if (code == CL_SUCCESS) {
        return THRONG_OK;
    }
    describe_failure(call, code, THRONG_ERROR_DEVICE, error);
    return THRONG_ERROR_DEVICE;
}

/* For the calls that return their error code. */
#define CALL(error, function, ...) check_call(#function, function(__VA_ARGS__), error)

#endif
