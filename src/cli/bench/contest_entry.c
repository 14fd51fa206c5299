/* Bringing each contestant to the starting line. */
#include "cli/bench/contest.h"

#include "cli/calls.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "output/frame.h"
#include "support/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Between looks for an interruption. */
#define STEPS_AT_ONCE 10

static exit_status advance(throng_world *world, uint32_t steps) {
    progress bar = progress_begin(steps);
    for (uint32_t done = 0; done < steps;) {
        uint32_t batch = steps - done < STEPS_AT_ONCE ? steps - done : STEPS_AT_ONCE;
        double seconds = 0;
        REQUIRE(timed_steps(world, batch, &seconds));
        REQUIRE(interrupt_status());
        done += batch;
        progress_update(&bar, done);
    }
    return STATUS_OK;
}

/* The steps before the timed ones are taken once, on the back end that `auto` takes. */
static exit_status run_ahead(const contest *match, const throng_scene *scene, saved_world *saved) {
    throng_world_def def = THRONG_INIT(throng_world_def);
    def.threads = match->threads;
    throng_world *world = NULL;
    REQUIRE(create_world(scene, &def, &world));
    exit_status status = advance(world, match->first_step);
    if (status == STATUS_OK) {
        status = save_in_memory(world, saved);
    }
    throng_world_destroy(world);
    return status;
}

static exit_status open_saved(const saved_world *saved, const throng_world_def *def,
                              throng_world **world) {
    throng_error error;
    if (throng_world_open(saved->bytes, saved->size, def, world, &error) != THRONG_OK) {
        return report_error(&error);
    }
    return STATUS_OK;
}

static exit_status world_at_first_step(contest *match, const throng_scene *scene,
                                       const throng_world_def *def, throng_world **world) {
    if (match->first_step == 0) {
        return create_world(scene, def, world);
    }
    saved_world own = {0};
    saved_world *saved = scene == match->scene ? &match->head_start : &own;
    exit_status status = saved->size > 0 ? STATUS_OK : run_ahead(match, scene, saved);
    if (status == STATUS_OK) {
        status = open_saved(saved, def, world);
    }
    free(own.bytes);
    return status;
}

/* ---- The baseline ---------------------------------------------------------------------------- */

/* The baseline takes its first state, and its count of threads, from a world on cpu. */
static exit_status copy_into_baseline(const throng_scene *scene, throng_world *world,
                                      contestant *entry) {
    throng_scene_info info = scene_info(scene);
    *entry = (contestant){.device = world_device(world),
                          .agents = info.agents,
                          .start_ms = NAN,
                          .last_neighbours = NAN};
    (void)snprintf(entry->device.driver, sizeof entry->device.driver, "%s",
                   baseline_instruction_set());
    REQUIRE(mean_neighbours(world, info.range, &entry->first_neighbours));

    frame start = {0};
    throng_error error;
    if (frame_capture(&start, scene, world, &error) != THRONG_OK) {
        frame_destroy(&start);
        return report_error(&error);
    }
    entry->flock = baseline_create(&start.state, (uint32_t)start.agents, info.max[0],
                                   entry->device.compute_units);
    frame_destroy(&start);
    return entry->flock ? STATUS_OK : FAIL_WITH(STATUS_FAILED, "out of memory for the baseline");
}

static exit_status enter_baseline_from(contest *match, const throng_scene *scene) {
    throng_scene_info info = scene_info(scene);
    if (info.agents == 0 || !baseline_fits(info.max[0])) {
        notice("there are too few agents for the baseline, so no speed-up is given");
        return STATUS_OK;
    }
    throng_world_def def = THRONG_INIT(throng_world_def);
    def.backend = THRONG_BACKEND_CPU;
    def.threads = match->threads;
    throng_world *world = NULL;
    REQUIRE(world_at_first_step(match, scene, &def, &world));
    exit_status status = copy_into_baseline(scene, world, &match->contestants[match->count++]);
    throng_world_destroy(world);
    return status;
}

/* A file in this folder could also have the built-in scene's name. */
bool contest_is_baselines_scene(const contest *match) {
    return strcmp(match->source, BASELINE_SCENE) == 0 && match->options.override_count == 0 &&
           access(BASELINE_SCENE, F_OK) != 0;
}

exit_status contest_enter_baseline(contest *match) {
    if (contest_is_baselines_scene(match)) {
        return enter_baseline_from(match, match->scene);
    }
    uint32_t agents = scene_info(match->scene).agents;
    throng_scene_options options = THRONG_INIT(throng_scene_options);
    options.agents = &agents;
    options.seed = match->options.seed;

    const char *text = throng_builtin_scene_text(BASELINE_SCENE);
    throng_scene *scene = NULL;
    throng_error error;
    if (throng_scene_parse(text, strlen(text), BASELINE_SCENE, &options, &scene, &error) !=
        THRONG_OK) {
        return report_error(&error);
    }
    exit_status status = enter_baseline_from(match, scene);
    throng_scene_destroy(scene);
    return status;
}

/* ---- Back ends ------------------------------------------------------------------------------- */

static exit_status time_start(const char *source, const throng_scene_options *options,
                              const throng_world_def *def, double *ms) {
    double began = clock_seconds();
    throng_scene *scene = NULL;
    REQUIRE(load_scene(source, options, &scene));
    throng_world *world = NULL;
    exit_status status = create_world(scene, def, &world);
    if (status == STATUS_OK) {
        double seconds = 0;
        status = timed_steps(world, 1, &seconds);
    }
    *ms = 1000 * (clock_seconds() - began);
    throng_world_destroy(world);
    throng_scene_destroy(scene);
    return status;
}

static exit_status enter_world(contest *match, const throng_scene *scene,
                               const throng_scene_options *options, const throng_world_def *def) {
    if (match->count == MOST_CONTESTANTS) {
        return FAIL_WITH(STATUS_FAILED, "at most %d rows can be timed at once", MOST_CONTESTANTS);
    }
    double start_ms = 0;
    /* OpenCL drivers finish compiling a kernel when it first runs, and keep the result. */
    if (def->backend == THRONG_BACKEND_OPENCL) {
        REQUIRE(time_start(match->source, options, def, &start_ms));
    }
    REQUIRE(time_start(match->source, options, def, &start_ms));

    throng_world *world = NULL;
    REQUIRE(world_at_first_step(match, scene, def, &world));
    contestant entry = {
        .world = world,
        .device = world_device(world),
        .device_index = def->device ? *def->device : 0,
        .agents = world_info(world).agents,
        .range = scene_info(scene).range,
        .start_ms = start_ms,
    };
    exit_status status = mean_neighbours(world, entry.range, &entry.first_neighbours);
    if (status != STATUS_OK) {
        throng_world_destroy(world);
        return status;
    }
    match->contestants[match->count++] = entry;
    return STATUS_OK;
}

exit_status contest_enter(contest *match, const throng_world_def *def) {
    return enter_world(match, match->scene, &match->options, def);
}

exit_status contest_enter_variant(contest *match, const variant *change) {
    throng_world_def def = THRONG_INIT(throng_world_def);
    def.backend = THRONG_BACKEND_CPU;
    def.threads = change->threads > 0 ? change->threads : match->threads;
    def.instruction_set = change->instruction_set;

    throng_scene_options options = match->options;
    throng_scene *resized = NULL;
    if (change->agents > 0) {
        options.agents = &change->agents;
        REQUIRE(load_scene(match->source, &options, &resized));
    }
    exit_status status = enter_world(match, resized ? resized : match->scene, &options, &def);
    throng_scene_destroy(resized);
    if (status == STATUS_OK) {
        match->contestants[match->count - 1].variant = change->text;
    }
    return status;
}
