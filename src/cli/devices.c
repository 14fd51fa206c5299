/* throng devices */
#include "cli/commands.h"
#include "cli/json.h"

#include <inttypes.h>

static const throng_backend backends[] = {THRONG_BACKEND_OPENCL, THRONG_BACKEND_CPU,
                                          THRONG_BACKEND_REFERENCE};

static void add_device(cJSON *list, uint32_t index, const throng_device_info *device) {
    cJSON *object = json_append_object(list);
    cJSON_AddStringToObject(object, "backend", throng_backend_name(device->backend));
    json_add_integer(object, "index", index);
    cJSON_AddStringToObject(object, "name", device->name);
    cJSON_AddStringToObject(object, "driver", device->driver);
    cJSON_AddBoolToObject(object, "is_gpu", device->is_gpu);
    cJSON_AddBoolToObject(object, "is_usable", device->is_usable);
    json_add_integer(object, "compute_units", device->compute_units);
    json_add_integer(object, "memory_bytes", device->memory);
}

static void print_device(uint32_t index, const throng_device_info *device) {
    bool is_opencl = device->backend == THRONG_BACKEND_OPENCL;
    print("%-9s  %-6s  %s\n", throng_backend_name(device->backend),
          is_opencl ? grouped(index).text : "", device->name);
    print("%19s%s, %" PRIu32 " %s%s", "", device->is_gpu ? "GPU" : "CPU", device->compute_units,
          is_opencl ? "compute unit" : "thread", plural(device->compute_units));
    if (device->memory > 0) {
        print(", %.1f GiB", (double)device->memory / 0x1p30);
    }
    print("%s%s\n", device->driver[0] ? "; " : "", device->driver);
    if (!device->is_usable) {
        print("%19sIt cannot run Throng; running with --device %" PRIu32 " says why\n", "", index);
    }
}

/* Adds to `list` or, if that is NULL, prints. One faulty device does not hide the others. */
static exit_status list_backend(throng_backend backend, cJSON *list) {
    exit_status status = STATUS_OK;
    uint32_t count = throng_device_count(backend);
    for (uint32_t i = 0; i < count; i++) {
        throng_device_info device = THRONG_INIT(throng_device_info);
        throng_error error;
        if (throng_device_get_info(backend, i, &device, &error) != THRONG_OK) {
            status = report_error(&error);
        } else if (list) {
            add_device(list, i, &device);
        } else {
            print_device(i, &device);
        }
    }
    return status;
}

static exit_status devices(const arguments *given) {
    if (throng_device_count(THRONG_BACKEND_OPENCL) == 0) {
        notice("no OpenCL driver was found; the cpu back end needs none");
    }
    cJSON *root = option_given(given, &json_option) ? json_begin() : NULL;
    cJSON *list = root ? cJSON_AddArrayToObject(root, "devices") : NULL;
    if (!root) {
        print("Back end   Device  Name\n");
    }
    exit_status status = STATUS_OK;
    for (size_t i = 0; i < sizeof backends / sizeof backends[0]; i++) {
        if (list_backend(backends[i], list) != STATUS_OK) {
            status = STATUS_FAILED;
        }
    }
    if (root) {
        json_print(root);
    }
    return status;
}

const command devices_command = {
    .name = "devices",
    .summary = "List what can run here",
    .options = (const option *const[]){&json_option, NULL},
    .run = devices,
};
