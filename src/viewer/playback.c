/* Stepping, restarting and editing the world that is on show. */
#include "viewer/state.h"

#include "support/clock.h"
#include "support/ending.h"
#include "support/error.h"
#include "viewer/space.h"

/* Steps go to the device in batches of about this long, so that quick ones do not each wait. */
static const double batch_seconds = 0.02;
static const double message_seconds = 4;

static uint64_t earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static uint64_t steps_allowed(const viewer *view) {
    bool has_set_length = view->stays_open ? view->info.has_steps : view->last_step != UINT64_MAX;
    return steps_to_next_look(&view->outcome, view->progress.agents, has_set_length);
}

static throng_status note_change(viewer *view, throng_error *error) {
    view->outcome.size = sizeof view->outcome;
    TRY(throng_world_get_outcome(view->world, &view->outcome, error));
    view->progress.size = sizeof view->progress;
    throng_world_get_info(view->world, &view->progress);
    view->is_over = steps_allowed(view) == 0;
    view->buffer_is_current = false;
    view->sample_is_current = false;
    view->needs_frame = true;
    return THRONG_OK;
}

double playback_density_range(const viewer *view) {
    if (view->info.range > 0) {
        return view->info.range;
    }
    double radius = view->few.count > 0 ? view->few.agents[0].radius : 0;
    return radius > 0 ? round_number_above(4 * radius) : 1;
}

throng_status playback_fill_buffer(viewer *view, throng_error *error) {
    if (!view->buffer_is_current) {
        bool by_density = view->display.colouring == VIEWER_COLOUR_DENSITY;
        if (by_density && view->few.population == 0) {
            /* The range may depend on the size of the agents. */
            TRY(sharing_update(&view->share, view->world, 0, error));
            TRY(sample_update(&view->few, &view->share, error));
        }
        double range = by_density ? playback_density_range(view) : 0;
        TRY(sharing_update(&view->share, view->world, range, error));
        view->buffer_is_current = true;
        view->sample_is_current = false;
    }
    return THRONG_OK;
}

throng_status playback_fill_sample(viewer *view, throng_error *error) {
    TRY(playback_fill_buffer(view, error));
    if (!view->sample_is_current) {
        TRY(sample_update(&view->few, &view->share, error));
        view->sample_is_current = true;
    }
    return THRONG_OK;
}

static uint64_t next_trail_step(const viewer *view, uint64_t from) {
    if (!view->display.trails) {
        return UINT64_MAX;
    }
    /* A run that may end early could be seen at any step. */
    bool may_end = view->outcome.safe_steps < view->last_step - view->progress.steps;
    uint64_t seen_at = viewer_draws_every_frame(view) || may_end ? 0 : view->last_step;
    return trails_next_step(&view->history, from, seen_at);
}

static throng_status record_trails_if_due(viewer *view, throng_error *error) {
    if (next_trail_step(view, view->progress.steps) == view->progress.steps) {
        TRY(playback_fill_sample(view, error));
        trails_record(&view->history, &view->few);
    }
    return THRONG_OK;
}

throng_status playback_reset_trails(viewer *view, throng_error *error) {
    if (!view->display.trails) {
        trails_destroy(&view->history);
        return THRONG_OK;
    }
    uint32_t most_agents = view->info.sources > 0 ? SAMPLE_CAPACITY : view->progress.agents;
    TRY(trails_reset(&view->history, view->options.trail_seconds / view->info.dt, most_agents,
                     error));
    return record_trails_if_due(view, error);
}

static throng_status take_batch(viewer *view, uint64_t steps, throng_error *error) {
    double began = clock_seconds();
    TRY(throng_world_step(view->world, (uint32_t)steps, error));
    TRY(throng_world_finish(view->world, error));
    stopwatch_add(&view->step_timer, clock_seconds() - began, (double)steps);
    TRY(note_change(view, error));
    return record_trails_if_due(view, error);
}

throng_status playback_step(viewer *view, uint64_t steps, double seconds, throng_error *error) {
    double deadline = clock_seconds() + seconds;
    uint64_t last = view->progress.steps + earlier(steps, view->last_step - view->progress.steps);
    while (view->progress.steps < last && (view->stays_open || !view->is_over)) {
        bool was_over = view->is_over;
        uint64_t now = view->progress.steps;
        double step_seconds = view->step_timer.recent;
        double fitting = step_seconds > 0 ? clamp(batch_seconds / step_seconds, 1, 1000) : 1;
        uint64_t stop = earlier(last, next_trail_step(view, now + 1));
        uint64_t allowed = was_over ? UINT64_MAX : steps_allowed(view);
        TRY(take_batch(view, earlier(earlier(stop - now, allowed), (uint64_t)fitting), error));
        if (view->is_over && !was_over) {
            view->clock.paused = view->stays_open;
            break;
        }
        if (clock_seconds() >= deadline) {
            break;
        }
    }
    return THRONG_OK;
}

/* The camera keeps its place in the scene even if the origin moves. */
static throng_status show_scene(viewer *view, bool keep_camera, throng_error *error) {
    throng_scene_info before = view->info;
    view->info.size = sizeof view->info;
    throng_scene_get_info(view->scene, &view->info);
    if (keep_camera && before.dims == view->info.dims) {
        director_move_to_scene(&view->crew, view->scene, space_point(&view->info, before.origin));
    } else {
        director_reset(&view->crew, view->scene);
    }
    scenery_build(&view->artist.set, view->scene);
    view->few.has_turnover = view->info.exits > 0 || view->info.sources > 0;
    TRY(note_change(view, error));
    return playback_reset_trails(view, error);
}

throng_status playback_begin(viewer *view, bool keep_camera, throng_error *error) {
    view->few.population = 0;
    view->style.most_neighbours = 0;
    view->drawn_time = 0;
    TRY(show_scene(view, keep_camera, error));
    view->lens.is_awaited |= view->lens.is_active;
    view->lens.is_active = false;
    return view->lens.is_awaited ? playback_inspect(view, error) : THRONG_OK;
}

/* The old world runs on if the new one cannot be made. */
static throng_status replace_world(viewer *view, const throng_scene *scene, throng_error *error) {
    throng_world *world = NULL;
    TRY(sharing_make_world(&view->share, scene, &world, error));
    throng_world_destroy(view->world);
    view->world = world;
    return THRONG_OK;
}

throng_status playback_restart(viewer *view, throng_error *error) {
    TRY(replace_world(view, view->scene, error));
    return playback_begin(view, true, error);
}

static void announce(viewer *view, bool is_error, const char *first, const char *second) {
    message *note = &view->note;
    (void)snprintf(note->text, sizeof note->text, "%s%s", first, second);
    note->is_error = is_error;
    note->ends = is_error ? INFINITY : clock_seconds() + message_seconds;
    view->options.notify(note->text);
    view->needs_frame = true;
}

throng_status playback_inspect(viewer *view, throng_error *error) {
    TRY(playback_fill_buffer(view, error));
    throng_error fault = {0};
    throng_status status =
        inspector_update(&view->lens, view->world, &view->info, &view->share, &fault);
    if (status == THRONG_ERROR_INPUT && view->lens.is_awaited) {
        return THRONG_OK;
    }
    if (status == THRONG_ERROR_INPUT) {
        char text[48];
        (void)snprintf(text, sizeof text, "agent %u", (unsigned)view->lens.id);
        announce(view, false, text, " has left");
        view->lens.is_active = false;
        return THRONG_OK;
    }
    if (status != THRONG_OK) {
        return FAIL(error, status, "%s", fault.message);
    }
    if (view->lens.is_awaited) {
        view->lens.is_active = true;
        view->lens.is_awaited = false;
        view->crew.followed = view->lens.position;
    }
    return THRONG_OK;
}

throng_status playback_reload(viewer *view, throng_error *error) {
    const viewer_options *options = &view->options;
    if (options->checkpoint) {
        return THRONG_OK;
    }
    throng_scene *scene = NULL;
    throng_error fault = {0};
    throng_error refusal = {0};
    if (throng_scene_load(options->source, options->scene_options, &scene, &fault) != THRONG_OK ||
        (throng_world_set_scene(view->world, scene, &refusal) != THRONG_OK &&
         replace_world(view, scene, &fault) != THRONG_OK)) {
        throng_scene_destroy(scene);
        announce(view, true, "the edit was not applied: ", fault.message);
        return THRONG_OK;
    }
    throng_scene_destroy(view->scene);
    view->scene = scene;
    if (refusal.status != THRONG_OK) {
        announce(view, false, "restarted with the edit: ", refusal.message);
        return playback_begin(view, true, error);
    }
    announce(view, false, "applied the edit to ", options->source);
    return show_scene(view, true, error);
}
