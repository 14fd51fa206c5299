#include "cli/setup.h"

#include "cli/calls.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_STEPS 1000

const option agents_option = {
    .name = "agents",
    .kind = OPTION_NUMBER,
    .placeholder = "N",
    .help = "Scale the scene to N agents in all",
    .most = UINT32_MAX,
};

const option seed_option = {
    .name = "seed",
    .kind = OPTION_NUMBER,
    .placeholder = "N",
    .help = "Replace the scene's seed",
    .most = UINT64_MAX,
};

const option set_option = {
    .name = "set",
    .kind = OPTION_TEXT,
    .placeholder = "PATH=VALUE",
    .help = "Override part of the scene, as in groups.birds.max_speed=5; may be repeated",
};

static const char *const backend_names[] = {
    [THRONG_BACKEND_AUTO] = "auto",
    [THRONG_BACKEND_OPENCL] = "opencl",
    [THRONG_BACKEND_CPU] = "cpu",
    [THRONG_BACKEND_REFERENCE] = "reference",
    NULL,
};

const option backend_option = {
    .name = "backend",
    .kind = OPTION_CHOICE,
    .placeholder = "NAME",
    .help = "auto, opencl, cpu or reference",
    .choices = backend_names,
};

const option device_option = {
    .name = "device",
    .kind = OPTION_NUMBER,
    .placeholder = "N",
    .help = "The OpenCL device, as 'throng devices' numbers it",
    .most = UINT32_MAX,
};

const option threads_option = {
    .name = "threads",
    .kind = OPTION_NUMBER,
    .placeholder = "N",
    .help = "Threads for the cpu back end [every core]",
    .least = 1,
    .most = 1024,
};

/* The first line of the library's first warning. If cpu has taken over, that says why. */
static char first_warning[1024];

static void keep_first_warning(void *context, throng_log_level level, const char *message) {
    (void)context;
    if (level == THRONG_LOG_WARNING && !first_warning[0]) {
        (void)snprintf(first_warning, sizeof first_warning, "%.*s", (int)strcspn(message, "\n"),
                       message);
    }
}

void setup_init(setup *wanted, const arguments *given) {
    *wanted = (setup){
        .scene = THRONG_INIT(throng_scene_options),
        .world = THRONG_INIT(throng_world_def),
        .agents = (uint32_t)option_number(given, &agents_option, 0),
        .device = (uint32_t)option_number(given, &device_option, 0),
        .seed = option_number(given, &seed_option, 0),
    };
    wanted->overrides = option_texts(given, &set_option, &wanted->scene.override_count);
    wanted->scene.overrides = wanted->overrides;
    wanted->scene.agents = option_given(given, &agents_option) ? &wanted->agents : NULL;
    wanted->scene.seed = option_given(given, &seed_option) ? &wanted->seed : NULL;

    throng_world_def *world = &wanted->world;
    world->backend = (throng_backend)option_number(given, &backend_option, THRONG_BACKEND_AUTO);
    world->log = keep_first_warning;
    world->threads = (uint32_t)option_number(given, &threads_option, 0);
    world->device = option_given(given, &device_option) ? &wanted->device : NULL;
    if (world->device && world->backend == THRONG_BACKEND_AUTO) {
        world->backend = THRONG_BACKEND_OPENCL;
    }
}

void setup_destroy(setup *wanted) {
    free(wanted->overrides);
}

uint64_t default_steps(const throng_scene *scene, uint64_t done) {
    throng_scene_info info = scene_info(scene);
    if (info.has_steps) {
        return info.steps > done ? info.steps - done : 0;
    }
    return info.exits > 0 ? UNTIL_IT_ENDS : DEFAULT_STEPS;
}

static const char *reason_for(const throng_scene *scene, const throng_device_info *taken) {
    if (taken->is_gpu) {
        return "it is a GPU";
    }
    if (taken->backend == THRONG_BACKEND_OPENCL) {
        return scene_info(scene).kernels > 0 ? "the scene has a kernel of its own" : "it was given";
    }
    if (first_warning[0]) {
        return first_warning;
    }
    return throng_device_count(THRONG_BACKEND_OPENCL) == 0 ? "no OpenCL driver was found"
                                                           : "no OpenCL device is a GPU";
}

void announce_world(const throng_scene *scene, const throng_world *world,
                    throng_backend asked_for) {
    throng_device_info device = world_device(world);
    if (asked_for == THRONG_BACKEND_AUTO) {
        notice("using the %s back end on %s, since %s", throng_backend_name(device.backend),
               device.name, reason_for(scene, &device));
    }
    throng_kernel_info kernel = THRONG_INIT(throng_kernel_info);
    for (uint32_t k = 0; throng_scene_get_kernel(scene, k, &kernel); k++) {
        if (kernel.inexact) {
            notice("%s calls %s, which each device rounds in its own way, so its results may not "
                   "match other devices bit for bit",
                   kernel.file, kernel.inexact);
            return;
        }
    }
    if (device.backend != THRONG_BACKEND_REFERENCE && !world_info(world).same_bits) {
        notice("%s rounds in its own way, so its results will not match other devices bit for bit",
               device.name);
    }
}
