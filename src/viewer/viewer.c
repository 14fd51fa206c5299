#include "viewer/state.h"

#include "support/clock.h"
#include "support/error.h"
#include "support/utf8.h"

#include <stdlib.h>

static const double most_video_frames_per_second = 60;

/* The longest that steps may keep a window, or Ctrl-C, waiting. */
static const double stepping_seconds = 0.1;
static const double shortest_frame_seconds = 1.0 / 120;
static const double longest_wait_seconds = 0.05;

bool viewer_draws_every_frame(const viewer *view) {
    return view->window || view->options.video || view->options.draw_unseen;
}

static throng_status open_gl(viewer *view, throng_error *error) {
    const viewer_options *options = &view->options;
    if (!options->headless) {
        char title[sizeof "Throng: " + sizeof(caption)];
        (void)snprintf(title, sizeof title, "Throng: %s", caption_of(options->source, 120).text);
        window_def def = {title,           options->width,  options->height,
                          !options->video, controls_handle, view};
        throng_error fault;
        if (window_open(&def, &view->window, &fault) == THRONG_OK) {
            return THRONG_OK;
        }
        throng_error line;
        error_set(&line, THRONG_OK, "running headless, since there is no display to use (%s)",
                  fault.message);
        options->notify(line.message);
    }
    return headless_open(&view->offscreen, error);
}

/* A whole number of steps in each frame keeps a video's motion even. */
static throng_status begin_video(viewer *view, throng_error *error) {
    const viewer_options *options = &view->options;
    double steps_per_second = options->speed / view->info.dt;
    double stride = clamp(ceil(steps_per_second / most_video_frames_per_second - 1e-6), 1, 1e9);
    view->steps_per_frame = (uint64_t)stride;
    if (!options->video) {
        return THRONG_OK;
    }
    return video_open(&view->film, options->video, options->width, options->height,
                      steps_per_second / stride, error);
}

static void place_camera(viewer *view) {
    const viewer_camera *wanted = &view->options.camera;
    camera *cam = &view->crew.cam;
    cam->width = view->options.width;
    cam->height = view->options.height;
    if (wanted->angles) {
        camera_orbit(cam, wanted->angles[0] * M_PI / 180 - cam->yaw,
                     wanted->angles[1] * M_PI / 180 - cam->pitch);
    }
    if (wanted->follow) {
        director_set_mode(&view->crew, DIRECTION_FOLLOWING);
    }
    view->crew.zoom = wanted->zoom;
}

static throng_status show_frame(viewer *view, bool is_new_state, throng_error *error) {
    TRY(viewer_draw(view, error));
    if (view->window) {
        window_show(view->window, &view->artist.picture);
    }
    if (view->film.pipe && is_new_state) {
        TRY(video_add_frame(&view->film, &view->artist.picture, error));
    }
    return THRONG_OK;
}

static throng_status start(viewer *view, throng_error *error) {
    const viewer_options *options = &view->options;
    TRY(open_gl(view, error));
    view->has_gl = true;
    const char *name = (const char *)glGetString(GL_RENDERER);
    (void)snprintf(view->renderer_name, sizeof view->renderer_name, "%s", name ? name : "OpenGL");
    TRY(renderer_create(&view->artist, error));
    TRY(canvas_resize(&view->artist.picture, options->width, options->height, error));
    if (view->window) {
        view->scene_file = watch_begin(options->source, view->scene);
    }
    view->last_step = view->window ? UINT64_MAX : options->headless_steps;
    view->stays_open = view->window && !options->steps;
    if (options->steps) {
        view->last_step = *options->steps;
    }

    TRY(sharing_open(&view->share, options, view->scene, &view->world, error));
    TRY(playback_begin(view, false, error));
    TRY(playback_fill_buffer(view, error));
    place_camera(view);
    TRY(begin_video(view, error));
    if (viewer_draws_every_frame(view)) {
        TRY(show_frame(view, true, error));
    }
    view->ticked_at = clock_seconds();
    return THRONG_OK;
}

throng_status viewer_open(throng_scene *scene, const viewer_options *options, viewer **opened,
                          throng_error *error) {
    viewer *view = calloc(1, sizeof *view);
    *opened = view;
    if (!view) {
        throng_scene_destroy(scene);
        return fail_memory(error);
    }
    view->scene = scene;
    view->options = *options;
    view->display = options->display;
    view->clock = (pace){.speed = options->speed, .paused = options->paused};
    view->lens.is_active = options->selected != NULL;
    view->lens.id = options->selected ? *options->selected : 0;
    return start(view, error);
}

/* OpenCL's objects must go before the GL objects that they share. */
void viewer_close(viewer *view) {
    if (!view) {
        return;
    }
    video_discard(&view->film);
    throng_world_destroy(view->world);
    if (view->has_gl) {
        sharing_close(&view->share);
        sample_destroy(&view->few);
        renderer_destroy(&view->artist);
    }
    window_close(view->window);
    headless_close(&view->offscreen);
    trails_destroy(&view->history);
    throng_scene_destroy(view->scene);
    free(view);
}

/* Sleeps until the user does something, or a step or a frame is due. */
static void wait_for_work(viewer *view) {
    double until_step = pace_seconds_to_next_step(&view->clock, view->info.dt);
    double due = view->ticked_at + fmin(until_step, longest_wait_seconds);
    if (view->needs_frame || view->crew.is_moving) {
        due = view->ticked_at;
    }
    window_poll(view->window, fmax(due, view->drawn_at + shortest_frame_seconds) - clock_seconds());
}

static throng_status keep_pace(viewer *view, throng_error *error) {
    double now = clock_seconds();
    uint64_t due = pace_steps_due(&view->clock, now - view->ticked_at, view->info.dt);
    view->ticked_at = now;

    uint64_t steps = due;
    double seconds = fmax(stepping_seconds, 2 * view->frame_timer.recent);
    if (view->film.pipe) {
        due = due >= view->steps_per_frame ? due : 0;
        steps = due > 0 ? view->steps_per_frame : 0;
        seconds = INFINITY;
    }
    pace_settle(&view->clock, due, view->info.dt);

    /* A window that is to stay open stops where the scene ends, and can be sent on from there. */
    uint64_t before = view->progress.steps;
    bool nears_end = view->stays_open && view->info.has_steps && before < view->info.steps;
    if (nears_end && steps > view->info.steps - before) {
        steps = view->info.steps - before;
    }
    TRY(playback_step(view, steps, seconds, error));
    view->clock.paused |= nears_end && view->progress.steps >= view->info.steps;
    return THRONG_OK;
}

/* A video keeps the size that it began with. */
static bool fit_window(viewer *view) {
    camera *cam = &view->crew.cam;
    int width = 0;
    int height = 0;
    bool is_visible = window_get_size(view->window, &width, &height);
    if (is_visible && !view->film.pipe && (width != cam->width || height != cam->height)) {
        cam->width = width;
        cam->height = height;
        view->needs_frame = true;
    }
    return is_visible || view->film.pipe;
}

static throng_status advance_window(viewer *view, throng_error *error) {
    double time_shown = view->drawn_time;
    wait_for_work(view);
    if (view->failure.status != THRONG_OK) {
        return FAIL(error, view->failure.status, "%s", view->failure.message);
    }
    if (viewer_is_finished(view)) {
        return THRONG_OK;
    }
    if (watch_poll(&view->scene_file, view->scene, clock_seconds())) {
        TRY(playback_reload(view, error));
    }
    if (view->note.text[0] && clock_seconds() > view->note.ends) {
        view->note.text[0] = '\0';
        view->needs_frame = true;
    }
    TRY(keep_pace(view, error));
    if (fit_window(view) && (view->needs_frame || view->crew.is_moving)) {
        TRY(show_frame(view, view->progress.time != time_shown, error));
    }
    return THRONG_OK;
}

throng_status viewer_advance(viewer *view, throng_error *error) {
    if (view->window) {
        return advance_window(view, error);
    }
    if (!viewer_draws_every_frame(view)) {
        return playback_step(view, UINT64_MAX, stepping_seconds, error);
    }
    TRY(playback_step(view, view->steps_per_frame, INFINITY, error));
    return show_frame(view, true, error);
}

bool viewer_is_finished(const viewer *view) {
    return view->progress.steps >= view->last_step || view->wants_to_close ||
           (view->is_over && !view->stays_open) ||
           (view->window && window_is_closing(view->window));
}

throng_status viewer_finish(viewer *view, throng_error *error) {
    if (view->needs_frame) {
        TRY(viewer_draw(view, error));
    }
    return video_finish(&view->film, error);
}

throng_status viewer_write_png(const viewer *view, FILE *stream, throng_error *error) {
    return canvas_write_png(&view->artist.picture, stream, error);
}

viewer_report viewer_get_report(const viewer *view) {
    return (viewer_report){
        .scene = view->scene,
        .world = view->world,
        .last_step = view->last_step,
        .headless = !view->window,
        .sharing = view->share.path,
        .renderer = view->renderer_name,
        .frames = view->frame_timer.timings,
        .ms_per_step = 1000 * stopwatch_mean(&view->step_timer),
        .ms_per_frame = 1000 * stopwatch_mean(&view->frame_timer),
    };
}
