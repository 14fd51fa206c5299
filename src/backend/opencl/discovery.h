/* Finding OpenCL devices, and what each can do. */
#ifndef THRONG_OPENCL_DISCOVERY_H
#define THRONG_OPENCL_DISCOVERY_H

#include "backend/opencl/status.h"

/* For the properties whose size is that of `place`. */
#define ASK_DEVICE(id, property, place, error)                                                     \
    CALL(error, clGetDeviceInfo, id, property, sizeof(__typeof__(place)), &(place), NULL)

throng_status find_opencl_device(uint32_t index, cl_device_id *found, throng_error *error);
throng_status describe_opencl_device(cl_device_id id, throng_device_info *info,
                                     throng_error *error);

/* Fails, with the reason, if the device cannot run the kernels. */
throng_status vet_opencl_device(cl_device_id id, throng_error *error);

#endif
