/* Finding, naming and vetting OpenCL devices. */
#include "backend/opencl/discovery.h"

#include "backend/opencl/opencl.h"
#include "support/memory.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_PLATFORMS 32
#define MOST_DEVICES 256

/* ---- Finding --------------------------------------------------------------------------------- */

/* A platform that cannot answer counts as having no devices, so that it hides no others. */
static uint32_t ask_platforms(cl_device_id devices[MOST_DEVICES]) {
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

/* Drivers start up in these calls, and some tell a second thread meanwhile that they have none. */
static uint32_t list_devices(cl_device_id devices[MOST_DEVICES]) {
    static pthread_mutex_t one_at_a_time = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&one_at_a_time);
    uint32_t count = ask_platforms(devices);
    pthread_mutex_unlock(&one_at_a_time);
    return count;
}

/* A simulator claims to be every kind of device at once. */
static bool means_gpu(cl_device_type type) {
    return (type & CL_DEVICE_TYPE_GPU) && !(type & CL_DEVICE_TYPE_CPU);
}

static bool is_gpu(cl_device_id id) {
    cl_device_type type = 0;
    return ASK_DEVICE(id, CL_DEVICE_TYPE, type, NULL) == THRONG_OK && means_gpu(type);
}

bool opencl_find_device(bool must_be_gpu, bool must_be_usable, uint32_t *index) {
    cl_device_id devices[MOST_DEVICES];
    uint32_t count = list_devices(devices);
    for (uint32_t k = 0; k < count; k++) {
        if ((!must_be_gpu || is_gpu(devices[k])) &&
            (!must_be_usable || vet_opencl_device(devices[k], NULL) == THRONG_OK)) {
            *index = k;
            return true;
        }
    }
    return false;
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

/* ---- Naming ---------------------------------------------------------------------------------- */

/* Whom a question is for: the device, or else the platform. */
typedef struct subject {
    cl_device_id device;
    cl_platform_id platform;
} subject;

static throng_status ask(subject about, cl_uint property, size_t room, char *value, size_t *size,
                         throng_error *error) {
    return about.device
               ? CALL(error, clGetDeviceInfo, about.device, property, room, value, size)
               : CALL(error, clGetPlatformInfo, about.platform, property, room, value, size);
}

/* A driver's text may have any length, and may lack its NUL. Free it even if this fails. */
static throng_status ask_for_text(subject about, cl_uint property, char **text,
                                  throng_error *error) {
    size_t size = 0;
    *text = NULL;
    TRY(ask(about, property, 0, NULL, &size, error));
    *text = memory_zeroed(size + 1, 1);
    if (!*text) {
        return fail_memory(error);
    }
    return size > 0 ? ask(about, property, size, *text, NULL, error) : THRONG_OK;
}

/* As much as fits, without the spaces that some drivers pad a name with. */
static throng_status ask_for_name(subject about, cl_uint property, char *name, size_t room,
                                  throng_error *error) {
    char *text = NULL;
    throng_status status = ask_for_text(about, property, &text, error);
    if (status == THRONG_OK) {
        (void)snprintf(name, room, "%s", text + strspn(text, " "));
        for (size_t end = strlen(name); end > 0 && name[end - 1] == ' '; end--) {
            name[end - 1] = '\0';
        }
    }
    memory_release(text);
    return status;
}

throng_status describe_opencl_device(cl_device_id id, throng_device_info *info,
                                     throng_error *error) {
    cl_platform_id platform = NULL;
    cl_device_type type = 0;
    cl_uint units = 0;
    cl_ulong memory = 0;
    TRY(ASK_DEVICE(id, CL_DEVICE_PLATFORM, platform, error));
    TRY(ASK_DEVICE(id, CL_DEVICE_TYPE, type, error));
    TRY(ASK_DEVICE(id, CL_DEVICE_MAX_COMPUTE_UNITS, units, error));
    TRY(ASK_DEVICE(id, CL_DEVICE_GLOBAL_MEM_SIZE, memory, error));
    *info = (throng_device_info){
        .size = sizeof *info,
        .backend = THRONG_BACKEND_OPENCL,
        .compute_units = units,
        .memory = memory,
        .opencl_device = id,
        .is_gpu = means_gpu(type),
    };

    char maker[sizeof info->driver / 2];
    char version[sizeof info->driver / 2];
    const subject own = {.device = id};
    TRY(ask_for_name(own, CL_DEVICE_NAME, info->name, sizeof info->name, error));
    TRY(ask_for_name(own, CL_DRIVER_VERSION, version, sizeof version, error));
    TRY(ask_for_name((subject){.platform = platform}, CL_PLATFORM_NAME, maker, sizeof maker,
                     error));
    (void)snprintf(info->driver, sizeof info->driver, "%s %s", maker, version);
    return THRONG_OK;
}

throng_status opencl_describe(uint32_t index, throng_device_info *info, throng_error *error) {
    cl_device_id id = NULL;
    TRY(find_opencl_device(index, &id, error));
    return describe_opencl_device(id, info, error);
}

/* ---- Vetting --------------------------------------------------------------------------------- */

static throng_status refuse(cl_device_id id, const char *reason, throng_error *error) {
    char name[256];
    TRY(ask_for_name((subject){.device = id}, CL_DEVICE_NAME, name, sizeof name, error));
    return FAIL(error, THRONG_ERROR_DEVICE, "%s cannot run Throng: %s", name, reason);
}

static throng_status require_flag(cl_device_id id, cl_device_info property, const char *otherwise,
                                  throng_error *error) {
    cl_bool is_set = CL_FALSE;
    TRY(ASK_DEVICE(id, property, is_set, error));
    return is_set ? THRONG_OK : refuse(id, otherwise, error);
}

/* An older driver has no entry for the calls that 1.2 added, and the loader jumps there anyway. */
static throng_status require_version(cl_device_id id, cl_device_info property,
                                     throng_error *error) {
    char version[64];
    TRY(ask_for_name((subject){.device = id}, property, version, sizeof version, error));
    char *end = NULL;
    unsigned long major = strtoul(version + strcspn(version, "0123456789"), &end, 10);
    unsigned long minor = *end == '.' ? strtoul(end + 1, NULL, 10) : 0;
    if (major > 1 || (major == 1 && minor >= 2)) {
        return THRONG_OK;
    }
    char reason[128];
    (void)snprintf(reason, sizeof reason, "it has %s, and 1.2 is needed", version);
    return refuse(id, reason, error);
}

/* The embedded profile may do without them. */
static throng_status require_long_integers(cl_device_id id, throng_error *error) {
    char profile[32];
    TRY(ask_for_name((subject){.device = id}, CL_DEVICE_PROFILE, profile, sizeof profile, error));
    if (strcmp(profile, "EMBEDDED_PROFILE") != 0) {
        return THRONG_OK;
    }
    char *extensions = NULL;
    throng_status status =
        ask_for_text((subject){.device = id}, CL_DEVICE_EXTENSIONS, &extensions, error);
    if (status == THRONG_OK && !strstr(extensions, "cles_khr_int64")) {
        status = refuse(id, "it has no 64-bit integers", error);
    }
    memory_release(extensions);
    return status;
}

throng_status vet_opencl_device(cl_device_id id, throng_error *error) {
    TRY(require_version(id, CL_DEVICE_VERSION, error));
    TRY(require_flag(id, CL_DEVICE_AVAILABLE, "it is not available", error));
    TRY(require_flag(id, CL_DEVICE_COMPILER_AVAILABLE, "it has no compiler", error));
    TRY(require_version(id, CL_DEVICE_OPENCL_C_VERSION, error));
    TRY(require_long_integers(id, error));
    cl_bool is_little = CL_FALSE;
    TRY(ASK_DEVICE(id, CL_DEVICE_ENDIAN_LITTLE, is_little, error));
    bool matches_host = (is_little != CL_FALSE) == (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
    return matches_host ? THRONG_OK : refuse(id, "its byte order is not the host's", error);
}
