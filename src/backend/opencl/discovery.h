#ifndef THRONG_OPENCL_DISCOVERY_H
#define THRONG_OPENCL_DISCOVERY_H

#include "backend/opencl/status.h"

throng_status find_opencl_device(uint32_t index, cl_device_id *found, throng_error *error);
throng_status describe_opencl_device(cl_device_id id, throng_device_info *info,
                                     throng_error *error);

#endif
