/* The fake driver's platform and devices. */
#include "failures/fake_driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

fake_driver driver = {.device_count = 1};

static char the_platform;

void require(bool holds, const char *rule) {
    if (!holds) {
        (void)fprintf(stderr, "fake driver: %s\n", rule);
        abort();
    }
}

__attribute__((constructor)) static void read_environment(void) {
    const char *count = getenv("FAKE_COUNT");
    planted.prefix = getenv("FAKE_CALL");
    planted.failing_call = count ? strtoul(count, NULL, 10) : 1;
    driver.devices[0].version = getenv("FAKE_VERSION");
}

__attribute__((destructor)) static void check_at_exit(void) {
    require(driver.references == 0, "an object was never released");
}

cl_int injected(const char *call) {
    if (!must_fail(call)) {
        return CL_SUCCESS;
    }
    return driver.failure_code ? driver.failure_code : CL_OUT_OF_RESOURCES;
}

cl_int reply(const void *answer, size_t size, size_t room, void *value, size_t *size_needed) {
    if (value && room < size) {
        return CL_INVALID_VALUE;
    }
    if (value) {
        memcpy(value, answer, size);
    }
    if (size_needed) {
        *size_needed = size;
    }
    return CL_SUCCESS;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *platforms, cl_uint *count) {
    FAIL_IF_PLANTED();
    require(room > 0, "there is no room for a platform");
    platforms[0] = (cl_platform_id)&the_platform;
    *count = 1;
    return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t room, void *value,
                         size_t *size) {
    FAIL_IF_PLANTED();
    require(platform == (cl_platform_id)&the_platform, "there is no such platform");
    return name == CL_PLATFORM_NAME ? REPLY_TEXT("Fake") : CL_INVALID_VALUE;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                      cl_device_id *devices, cl_uint *count) {
    FAIL_IF_PLANTED();
    require(platform && type == CL_DEVICE_TYPE_ALL && room >= driver.device_count,
            "the host must ask for all devices");
    for (*count = 0; *count < driver.device_count; ++*count) {
        devices[*count] = &driver.devices[*count];
    }
    return *count > 0 ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

static const char *text_about(cl_device_id id, cl_device_info name) {
    switch (name) {
    case CL_DEVICE_NAME:
        return id->name ? id->name : "Fake device";
    case CL_DEVICE_VERSION:
        return id->version ? id->version : "OpenCL 3.0 Fake";
    case CL_DEVICE_OPENCL_C_VERSION:
        return "OpenCL C 1.2 ";
    case CL_DEVICE_PROFILE:
        return id->profile ? id->profile : "FULL_PROFILE";
    case CL_DRIVER_VERSION:
        return "1";
    case CL_DEVICE_EXTENSIONS:
        return "";
    default:
        return NULL;
    }
}

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info name, size_t room, void *value,
                       size_t *size) {
    FAIL_IF_PLANTED();
    const size_t work_items[3] = {256, 256, 64};
    const char *text = text_about(id, name);
    switch (name) {
    case CL_DEVICE_PLATFORM:
        return REPLY(cl_platform_id, (cl_platform_id)&the_platform);
    case CL_DEVICE_TYPE:
        return REPLY(cl_device_type, id->is_cpu ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_AVAILABLE:
        return REPLY(cl_bool, !id->is_busy);
    case CL_DEVICE_COMPILER_AVAILABLE:
        return REPLY(cl_bool, !id->has_no_compiler);
    case CL_DEVICE_ENDIAN_LITTLE:
        return REPLY(cl_bool, !id->is_big_endian);
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
        return REPLY(cl_bool, id->is_cpu);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT:
        return REPLY(cl_uint, 4);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return REPLY(cl_ulong, 1U << 30);
    case CL_DEVICE_SINGLE_FP_CONFIG:
        return REPLY(cl_device_fp_config, CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return reply(work_items, sizeof work_items, room, value, size);
    default:
        return text ? REPLY_TEXT(text) : CL_INVALID_VALUE;
    }
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
