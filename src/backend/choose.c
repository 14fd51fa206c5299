/* Lists the back ends and their devices, and opens the one that a world asks for. */
#include "backend/backend.h"
#include "backend/cpu/cpu.h"
#include "backend/opencl/opencl.h"
#include "backend/pipeline/pipeline.h"
#include "support/arguments.h"
#include "support/sized.h"

#include <stdlib.h>

const char *throng_backend_name(throng_backend kind) {
    static const char *const NAMES[] = {
        [THRONG_BACKEND_AUTO] = "auto",
        [THRONG_BACKEND_OPENCL] = "opencl",
        [THRONG_BACKEND_CPU] = "cpu",
        [THRONG_BACKEND_REFERENCE] = "reference",
    };
    return (size_t)kind < sizeof NAMES / sizeof *NAMES ? NAMES[kind] : NULL;
}

/* NULL if it is unset or empty. */
static const char *environment(const char *name) {
    const char *value = getenv(name); // NOLINT(concurrency-mt-unsafe): nothing here sets any
    return value && *value ? value : NULL;
}

/* Leaves a value that is already set. */
static throng_status number_from_environment(const char *name, uint32_t *value,
                                             throng_error *error) {
    const char *text = environment(name);
    if (*value > 0 || !text) {
        return THRONG_OK;
    }
    char *end = NULL;
    unsigned long number = strtoul(text, &end, 10);
    if (*end || number > UINT32_MAX) {
        return FAIL(error, THRONG_ERROR_INPUT, "%s: expected a whole number", name);
    }
    *value = (uint32_t)number;
    return THRONG_OK;
}

uint32_t throng_device_count(throng_backend kind) {
    if (kind == THRONG_BACKEND_OPENCL) {
        return opencl_device_count();
    }
    return kind == THRONG_BACKEND_CPU || kind == THRONG_BACKEND_REFERENCE;
}

throng_status throng_device_get_info(throng_backend kind, uint32_t index, throng_device_info *info,
                                     throng_error *error) {
    NEED(info);
    NEED_SIZE(info);
    throng_device_info found = THRONG_INIT(throng_device_info);
    if (kind == THRONG_BACKEND_OPENCL) {
        TRY(opencl_describe(index, &found, error));
    } else if (index >= throng_device_count(kind)) {
        return FAIL(error, THRONG_ERROR_INPUT, "that back end has no device %u", index);
    } else if (kind == THRONG_BACKEND_CPU) {
        TRY(cpu_describe(environment("THRONG_ISA"), 0, &found, error));
    } else {
        reference_describe(&found);
    }
    sized_export(info, &found, sizeof found);
    return THRONG_OK;
}

static bool is_left_to_us(const throng_world_def *def, const throng_scene *scene) {
    return def->backend == THRONG_BACKEND_AUTO && !def->device && !def->opencl_context &&
           !def->opencl_queue && !scene->kernels.files;
}

bool backend_tries_gpu(const throng_world_def *def, const throng_scene *scene) {
    uint32_t index = 0;
    return is_left_to_us(def, scene) && opencl_find_device(true, false, &index);
}

/* If none is usable, it takes one that will say why. */
static uint32_t default_device(bool must_be_gpu) {
    uint32_t index = 0;
    if (!opencl_find_device(true, true, &index) &&
        (must_be_gpu || !opencl_find_device(false, true, &index))) {
        (void)opencl_find_device(true, false, &index);
    }
    return index;
}

static throng_status open_opencl(const throng_world_def *def, const throng_scene *scene,
                                 device **out, throng_error *error) {
    if (!def->opencl_context != !def->opencl_queue) {
        return FAIL(error, THRONG_ERROR_INPUT, "give both opencl_context and opencl_queue");
    }
    opencl_options options = {
        .context = def->opencl_context,
        .queue = def->opencl_queue,
        .lanes = def->opencl_lanes,
        .work_group_limit = def->work_group_limit,
    };
    uint32_t general = 0;
    TRY(number_from_environment("THRONG_OPENCL_LANES", &options.lanes, error));
    TRY(number_from_environment("THRONG_WORK_GROUP_LIMIT", &options.work_group_limit, error));
    TRY(number_from_environment("THRONG_OPENCL_GENERAL", &general, error));
    options.general = general != 0;
    if (options.lanes > 1 && options.lanes != 4 && options.lanes != 8 && options.lanes != 16) {
        return FAIL(error, THRONG_ERROR_INPUT,
                    "the OpenCL lanes (THRONG_OPENCL_LANES) must be 1, 4, 8 or 16");
    }
    if (def->device) {
        options.index = *def->device;
    } else if (!options.queue) {
        options.index = default_device(is_left_to_us(def, scene));
    }
    return opencl_create(&options, out, error);
}

static throng_backend resolve_auto(const throng_world_def *def, const throng_scene *scene) {
    return is_left_to_us(def, scene) && !backend_tries_gpu(def, scene) ? THRONG_BACKEND_CPU
                                                                       : THRONG_BACKEND_OPENCL;
}

static throng_status require_opencl(throng_error *error) {
    throng_device_info info;
    throng_error why;
    if (opencl_device_count() > 0 || opencl_describe(0, &info, &why) == THRONG_OK) {
        return THRONG_OK;
    }
    return FAIL(error, THRONG_ERROR_DEVICE,
                "the scene has a kernel of its own, which needs OpenCL: %s", why.message);
}

throng_status backend_create(const throng_world_def *def, const throng_scene *scene, backend **out,
                             throng_error *error) {
    device *where = NULL;
    throng_backend kind =
        def->backend == THRONG_BACKEND_AUTO ? resolve_auto(def, scene) : def->backend;
    if (scene->kernels.files && kind == THRONG_BACKEND_OPENCL && !def->opencl_queue) {
        TRY(require_opencl(error));
    }
    switch (kind) {
    case THRONG_BACKEND_REFERENCE:
        TRY(reference_create(out, error));
        (*out)->keeps_events = def->events;
        return THRONG_OK;
    case THRONG_BACKEND_OPENCL:
        TRY(open_opencl(def, scene, &where, error));
        break;
    case THRONG_BACKEND_CPU:
        TRY(cpu_create(def->instruction_set ? def->instruction_set : environment("THRONG_ISA"), def,
                       &where, error));
        break;
    default:
        return FAIL(error, THRONG_ERROR_INPUT, "there is no back end %d", (int)def->backend);
    }
    where->log = (logger){def->log, def->log_context};
    log_message(where->log, THRONG_LOG_INFO, "running on %s: %s, %s",
                throng_backend_name(where->info.backend), where->info.name, where->info.driver);
    TRY(pipeline_create(where, out, error));
    (*out)->keeps_events = def->events;
    return THRONG_OK;
}
