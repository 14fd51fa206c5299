#include "cli/contest.h"

#include "cli/interrupt.h"
#include "cli/progress.h"
#include "cli/setup.h"
#include "output/frame.h"
#include "support/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    ENOUGH_SLICES = 20,
    LONGEST_SLICE = 5,
    PROFILED_STEPS = 5
};

static exit_status count_neighbours(const throng_scene *scene, throng_world *world, double *mean) {
    double range = scene_info(scene).range;
    uint32_t agents = world_info(world).agents;
    *mean = 0;
    if (range == 0 || agents == 0) {
        return STATUS_OK;
    }
    uint32_t *counts = allocate(agents, sizeof(uint32_t));
    throng_error error;
    throng_status status = throng_world_count_neighbours(world, range, counts, agents, &error);
    for (uint32_t i = 0; i < agents; i++) {
        *mean += (double)counts[i] / agents;
    }
    free(counts);
    return status == THRONG_OK ? STATUS_OK : report_error(&error);
}

/* The baseline takes its first state, and its count of threads, from a world on cpu. */
static exit_status copy_into_baseline(const throng_scene *scene, throng_world *world,
                                      contestant *entry) {
    *entry = (contestant){.device = world_device(world), .last_neighbours = NAN};
    (void)snprintf(entry->device.driver, sizeof entry->device.driver, "%s",
                   baseline_instruction_set());
    REQUIRE(count_neighbours(scene, world, &entry->first_neighbours));

    frame start = {0};
    throng_error error;
    if (frame_capture(&start, scene, world, &error) != THRONG_OK) {
        frame_destroy(&start);
        return report_error(&error);
    }
    entry->flock = baseline_create(&start.state, (uint32_t)start.agents, scene_info(scene).max[0],
                                   entry->device.compute_units);
    frame_destroy(&start);
    return entry->flock ? STATUS_OK : FAIL_WITH(STATUS_FAILED, "out of memory for the baseline");
}

static exit_status enter_baseline_from(contest *match, const throng_scene *scene,
                                       uint32_t threads) {
    throng_scene_info info = scene_info(scene);
    if (info.agents == 0 || !baseline_fits(info.max[0])) {
        notice("there are too few agents for the baseline, so no speed-up is given");
        return STATUS_OK;
    }
    throng_world_def def = THRONG_INIT(throng_world_def);
    def.backend = THRONG_BACKEND_CPU;
    def.threads = threads;
    throng_world *world = NULL;
    REQUIRE(create_world(scene, &def, &world));
    exit_status status = copy_into_baseline(scene, world, &match->contestants[match->count++]);
    throng_world_destroy(world);
    return status;
}

exit_status contest_enter_baseline(contest *match, const uint64_t *seed, uint32_t threads) {
    uint32_t agents = scene_info(match->scene).agents;
    throng_scene_options options = THRONG_INIT(throng_scene_options);
    options.agents = &agents;
    options.seed = seed;

    /* Not by name, which a file in this folder could also have. */
    const char *text = throng_builtin_scene_text(BASELINE_SCENE);
    throng_scene *scene = NULL;
    throng_error error;
    if (throng_scene_parse(text, strlen(text), BASELINE_SCENE, &options, &scene, &error) !=
        THRONG_OK) {
        return report_error(&error);
    }
    exit_status status = enter_baseline_from(match, scene, threads);
    throng_scene_destroy(scene);
    return status;
}

/* OpenCL drivers finish compiling a kernel when it first runs, and keep the result. */
static exit_status warm_up(const throng_scene *scene, const throng_world_def *def) {
    throng_world *world = NULL;
    REQUIRE(create_world(scene, def, &world));
    double seconds = 0;
    exit_status status = timed_steps(world, 1, &seconds);
    throng_world_destroy(world);
    return status;
}

exit_status contest_enter(contest *match, const throng_world_def *def) {
    if (match->count == MOST_CONTESTANTS) {
        return FAIL_WITH(STATUS_FAILED, "too many devices to time at once; choose with --device");
    }
    if (def->backend == THRONG_BACKEND_OPENCL) {
        REQUIRE(warm_up(match->scene, def));
    }
    throng_world *world = NULL;
    REQUIRE(create_world(match->scene, def, &world));
    match->contestants[match->count++] = (contestant){
        .world = world,
        .device = world_device(world),
        .device_index = def->device ? *def->device : 0,
    };
    return STATUS_OK;
}

/* OpenMP's threads spin for a while after their work, and would take the cores from an OpenCL
 * driver's threads. A pause is longer than a tick, at which other threads' time is counted. */
static void wait_for_idle_cores(void) {
    static const struct timespec pause = {.tv_nsec = 10000000};
    for (int attempt = 0; attempt < 30; attempt++) {
        clock_t before = clock();
        nanosleep(&pause, NULL);
        if (clock() - before < CLOCKS_PER_SEC / 1000) {
            return;
        }
    }
}

static exit_status time_slice(contestant *entry, size_t slice, uint32_t steps) {
    double seconds = 0;
    if (entry->flock) {
        double began = clock_seconds();
        baseline_step(entry->flock, steps);
        seconds = clock_seconds() - began;
    } else {
        if (is_opencl_on_cpu(&entry->device)) {
            wait_for_idle_cores();
        }
        REQUIRE(timed_steps(entry->world, steps, &seconds));
    }
    entry->slice_ms[slice] = 1000 * seconds / steps;
    entry->total_seconds += seconds;
    return interrupt_status();
}

static int compare_doubles(const void *a, const void *b) {
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

static double quantile(const double *sorted, size_t count, double fraction) {
    double place = fraction * (double)(count - 1);
    double below = sorted[(size_t)floor(place)];
    double above = sorted[(size_t)ceil(place)];
    return below + (place - floor(place)) * (above - below);
}

static step_times times_of(contestant *entry, size_t slices, uint32_t steps) {
    qsort(entry->slice_ms, slices, sizeof(double), compare_doubles);
    return (step_times){
        .median = quantile(entry->slice_ms, slices, 0.5),
        .lower_quartile = quantile(entry->slice_ms, slices, 0.25),
        .upper_quartile = quantile(entry->slice_ms, slices, 0.75),
        .mean = 1000 * entry->total_seconds / steps,
    };
}

/* The contestants take turns, so that whatever else slows the machine slows them alike. */
static exit_status time_in_turns(contest *match) {
    uint32_t slice_steps =
        (uint32_t)fmax(1, fmin(LONGEST_SLICE, match->steps / (double)ENOUGH_SLICES));
    uint32_t slices = (match->steps + slice_steps - 1) / slice_steps;
    for (size_t i = 0; i < match->count; i++) {
        match->contestants[i].slice_ms = allocate(slices, sizeof(double));
    }
    progress bar = progress_begin(match->steps);
    for (uint32_t slice = 0, done = 0; slice < slices; slice++) {
        uint32_t steps = slice + 1 < slices ? slice_steps : match->steps - done;
        for (size_t i = 0; i < match->count; i++) {
            REQUIRE(time_slice(&match->contestants[i], slice, steps));
        }
        done += steps;
        progress_update(&bar, done);
    }
    for (size_t i = 0; i < match->count; i++) {
        match->contestants[i].times = times_of(&match->contestants[i], slices, match->steps);
    }
    return STATUS_OK;
}

static exit_status profile_stages(contestant *entry, uint32_t steps) {
    throng_profile *mean = &entry->profile;
    for (uint32_t step = 0; step < steps; step++) {
        throng_profile profile = THRONG_INIT(throng_profile);
        throng_error error;
        if (throng_world_profile_step(entry->world, &profile, &error) != THRONG_OK) {
            return report_error(&error);
        }
        mean->stage_count = profile.stage_count;
        for (size_t i = 0; i < profile.stage_count; i++) {
            mean->stages[i] = profile.stages[i];
            mean->seconds[i] += profile.seconds[i] / steps;
        }
    }
    return interrupt_status();
}

exit_status contest_run(contest *match) {
    contestant *first_world = match->contestants + (contest_baseline(match) ? 1 : 0);
    contestant *end = match->contestants + match->count;
    for (contestant *entry = first_world; entry < end; entry++) {
        REQUIRE(count_neighbours(match->scene, entry->world, &entry->first_neighbours));
    }
    REQUIRE(time_in_turns(match));
    uint32_t profiled = match->steps < PROFILED_STEPS ? match->steps : PROFILED_STEPS;
    for (contestant *entry = first_world; entry < end; entry++) {
        REQUIRE(count_neighbours(match->scene, entry->world, &entry->last_neighbours));
        REQUIRE(profile_stages(entry, profiled));
    }
    return STATUS_OK;
}

const contestant *contest_baseline(const contest *match) {
    return match->contestants[0].flock ? &match->contestants[0] : NULL;
}

void contest_destroy(contest *match) {
    for (size_t i = 0; i < match->count; i++) {
        baseline_destroy(match->contestants[i].flock);
        throng_world_destroy(match->contestants[i].world);
        free(match->contestants[i].slice_ms);
    }
}
