/* Finding and naming OpenCL devices. */
#include "backend/opencl/discovery.h"

#include "backend/opencl/opencl.h"

#include <stdio.h>

#define MOST_PLATFORMS 32
#define MOST_DEVICES 256
#define LONGEST_NAME 1024

/* A platform that cannot answer counts as having no devices, so that it hides no others. */
static uint32_t list_devices(cl_device_id devices[MOST_DEVICES]) {
    cl_platform_id platforms[MOST_PLATFORMS];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(MOST_PLATFORMS, platforms, &platform_count) != CL_SUCCESS) {
        return 0;
    }
    uint32_t total = 0;
    for (cl_uint k = 0; k < platform_count && k < MOST_PLATFORMS && total < MOST_DEVICES; k++) {
        cl_uint room = MOST_DEVICES - total;
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[k], CL_DEVICE_TYPE_ALL, room, devices + total, &count) ==
            CL_SUCCESS) {
            total += count < room ? count : room;
        }
    }
    return total;
}

uint32_t opencl_device_count(void) {
    cl_device_id devices[MOST_DEVICES];
    return list_devices(devices);
}

throng_status find_opencl_device(uint32_t index, cl_device_id *found, throng_error *error) {
    cl_device_id devices[MOST_DEVICES];
    uint32_t count = list_devices(devices);
    if (count == 0) {
        return FAIL(error, THRONG_ERROR_DEVICE,
                    "there is no OpenCL device: install a driver, or use the cpu back end");
    }
    if (index >= count) {
        return FAIL(error, THRONG_ERROR_INPUT, "there is no OpenCL device %u: the last is %u",
                    index, count - 1);
    }
    *found = devices[index];
    return THRONG_OK;
}

throng_status describe_opencl_device(cl_device_id id, throng_device_info *info,
                                     throng_error *error) {
    char name[LONGEST_NAME];
    char version[LONGEST_NAME];
    char platform_name[LONGEST_NAME];
    cl_platform_id platform = NULL;
    cl_device_type type = 0;
    cl_uint units = 0;
    cl_ulong memory = 0;
    TRY(CALL(error, clGetDeviceInfo, id, CL_DEVICE_NAME, sizeof name, name, NULL));
    TRY(CALL(error, clGetDeviceInfo, id, CL_DRIVER_VERSION, sizeof version, version, NULL));
    TRY(CALL(error, clGetDeviceInfo, id, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    TRY(CALL(error, clGetDeviceInfo, id, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
    TRY(CALL(error, clGetDeviceInfo, id, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL));
    TRY(CALL(error, clGetDeviceInfo, id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform,
             NULL));
    TRY(CALL(error, clGetPlatformInfo, platform, CL_PLATFORM_NAME, sizeof platform_name,
             platform_name, NULL));

    *info = (throng_device_info){
        .size = sizeof *info,
        .backend = THRONG_BACKEND_OPENCL,
        .compute_units = units,
        .memory = memory,
        .opencl_device = id,
        /* A simulator claims to be every kind of device at once. */
        .is_gpu = (type & CL_DEVICE_TYPE_GPU) && !(type & CL_DEVICE_TYPE_CPU),
    };
    (void)snprintf(info->name, sizeof info->name, "%.255s", name);
    (void)snprintf(info->driver, sizeof info->driver, "%.127s %.127s", platform_name, version);
    return THRONG_OK;
}

throng_status opencl_describe(uint32_t index, throng_device_info *info, throng_error *error) {
    cl_device_id id = NULL;
    TRY(find_opencl_device(index, &id, error));
    return describe_opencl_device(id, info, error);
}
