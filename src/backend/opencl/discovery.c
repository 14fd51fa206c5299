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

/* ---- Vetting --------------------------------------------------------------------------------- */

/* Why a device cannot run Throng. Empty if it can. */
typedef struct shortcoming {
    char text[128];
} shortcoming;

static void note_unless(bool is_sound, const char *otherwise, shortcoming *first) {
    if (!is_sound && !first->text[0]) {
        (void)snprintf(first->text, sizeof first->text, "%s", otherwise);
    }
}

static throng_status check_flag(cl_device_id id, cl_device_info property, bool wanted,
                                const char *otherwise, shortcoming *first, throng_error *error) {
    cl_bool flag = CL_FALSE;
    TRY(ASK_DEVICE(id, property, flag, error));
    note_unless((flag != CL_FALSE) == wanted, otherwise, first);
    return THRONG_OK;
}

/* An older driver has no entry for the calls that 1.2 added, and the loader jumps there anyway. */
static throng_status check_version(cl_device_id id, cl_device_info property, shortcoming *first,
                                   throng_error *error) {
    char version[64];
    TRY(ask_for_name((subject){.device = id}, property, version, sizeof version, error));
    char *end = NULL;
    unsigned long major = strtoul(version + strcspn(version, "0123456789"), &end, 10);
    unsigned long minor = *end == '.' ? strtoul(end + 1, NULL, 10) : 0;
    char reason[sizeof first->text];
    (void)snprintf(reason, sizeof reason, "it has %s, and 1.2 is needed", version);
    note_unless(major > 1 || (major == 1 && minor >= 2), reason, first);
    return THRONG_OK;
}

/* The embedded profile may do without them. */
static throng_status check_long_integers(cl_device_id id, shortcoming *first, throng_error *error) {
    char profile[32];
    TRY(ask_for_name((subject){.device = id}, CL_DEVICE_PROFILE, profile, sizeof profile, error));
    if (strcmp(profile, "EMBEDDED_PROFILE") != 0) {
        return THRONG_OK;
    }
    char *extensions = NULL;
    throng_status status =
        ask_for_text((subject){.device = id}, CL_DEVICE_EXTENSIONS, &extensions, error);
    if (status == THRONG_OK) {
        note_unless(strstr(extensions, "cles_khr_int64"), "it has no 64-bit integers", first);
    }
    memory_release(extensions);
    return status;
}

static throng_status find_shortcoming(cl_device_id id, shortcoming *first, throng_error *error) {
    *first = (shortcoming){0};
    TRY(check_version(id, CL_DEVICE_VERSION, first, error));
    TRY(check_flag(id, CL_DEVICE_AVAILABLE, true, "it is not available", first, error));
    TRY(check_flag(id, CL_DEVICE_COMPILER_AVAILABLE, true, "it has no compiler", first, error));
    if (first->text[0]) {
        return THRONG_OK; /* it may not know the next question */
    }
    TRY(check_version(id, CL_DEVICE_OPENCL_C_VERSION, first, error));
    TRY(check_long_integers(id, first, error));
    return check_flag(id, CL_DEVICE_ENDIAN_LITTLE, __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
                      "its byte order is not the host's", first, error);
}

throng_status vet_opencl_device(cl_device_id id, throng_error *error) {
    shortcoming found;
    TRY(find_shortcoming(id, &found, error));
    if (!found.text[0]) {
        return THRONG_OK;
    }
    char name[256];
    TRY(ask_for_name((subject){.device = id}, CL_DEVICE_NAME, name, sizeof name, error));
    return FAIL(error, THRONG_ERROR_DEVICE, "%s cannot run Throng: %s", name, found.text);
}

throng_status opencl_describe(uint32_t index, throng_device_info *info, throng_error *error) {
    cl_device_id id = NULL;
    shortcoming found;
    TRY(find_opencl_device(index, &id, error));
    TRY(describe_opencl_device(id, info, error));
    TRY(find_shortcoming(id, &found, error));
    info->is_usable = !found.text[0];
    return THRONG_OK;
}
