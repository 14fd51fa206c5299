/* From the viewer's state to a frame. */
#include "viewer/state.h"

#include "support/clock.h"
#include "support/error.h"
#include "viewer/draw/places.h"
#include "viewer/space.h"

static throng_status frame_subject(viewer *view, double seconds, throng_error *error) {
    if (!view->crew.place.confines) {
        TRY(playback_fill_sample(view, error));
    }
    subject found;
    find_subject(&view->crew.place, &view->few, view->display.trails ? &view->history : NULL,
                 &found);
    director_frame(&view->crew, &found, view->progress.agents > SAMPLE_CAPACITY, seconds);
    return THRONG_OK;
}

/* The camera keeps up with the action when that runs faster than the clock. */
static double camera_seconds(const viewer *view) {
    double simulated = view->progress.time - view->drawn_time;
    double waited = view->window ? fmin(clock_seconds() - view->drawn_at, 0.1) : 0;
    return fmax(simulated, waited);
}

static throng_status move_camera(viewer *view, throng_error *error) {
    director *crew = &view->crew;
    if (crew->mode == DIRECTION_FOLLOWING && !view->lens.is_active && !view->lens.is_awaited) {
        director_set_mode(crew, DIRECTION_FRAMING);
    }
    if (crew->mode == DIRECTION_FOLLOWING && view->lens.is_active) {
        director_follow(crew, view->lens.position, view->lens.agent.radius, camera_seconds(view));
    } else if (crew->mode != DIRECTION_BY_HAND) {
        TRY(frame_subject(view, camera_seconds(view), error));
    }
    /* The first shot gives the distance for a point that the user chose. */
    if (view->options.camera.look_at) {
        director_set_mode(crew, DIRECTION_BY_HAND);
        crew->cam.shot.target = space_point(&view->info, view->options.camera.look_at);
        view->options.camera.look_at = NULL;
    }
    return THRONG_OK;
}

/* The scale changes only when it must, so that a colour keeps its meaning for a while. */
static throng_status scale_density(viewer *view, throng_error *error) {
    TRY(playback_fill_sample(view, error));
    double counts[SAMPLE_CAPACITY];
    for (uint32_t i = 0; i < view->few.count; i++) {
        counts[i] = view->few.agents[i].neighbours;
    }
    double crowded = fmax(quantile(counts, view->few.count, 0.9), 5);
    double top = view->style.most_neighbours;
    if (crowded > 1.1 * top || crowded < 0.3 * top) {
        view->style.most_neighbours = round_number_above(crowded);
    }
    return THRONG_OK;
}

static throng_status sketch_extras(viewer *view, throng_error *error) {
    sketch_clear(&view->artist.under_agents);
    places_sketch_doors(&view->artist.under_agents, view->scene, &view->info, view->world);
    if (view->display.trails) {
        TRY(playback_fill_sample(view, error));
        trails_sketch(&view->history, &view->few, &view->info, &view->style,
                      &view->artist.under_agents);
    }
    sketch_clear(&view->artist.over_agents);
    if (view->lens.is_active && view->display.forces) {
        inspector_sketch(&view->lens, &view->info, &view->crew.cam, &view->artist.over_agents);
    }
    return THRONG_OK;
}

/* Without a screen to ask, a large picture is taken for a dense one. */
static double pixel_scale(const viewer *view) {
    const camera *cam = &view->crew.cam;
    double by_size = floor(2 * fmin(cam->width / 1280.0, cam->height / 720.0)) / 2;
    return clamp(view->window ? window_pixel_scale(view->window) : by_size, 1, 5);
}

throng_status viewer_draw(viewer *view, throng_error *error) {
    double began = clock_seconds();
    TRY(playback_fill_buffer(view, error));
    if (view->lens.is_active || view->lens.is_awaited) {
        TRY(playback_inspect(view, error));
    }
    TRY(move_camera(view, error));

    view->style.colouring = view->display.colouring;
    view->style.time = view->progress.time;
    view->style.pixel_scale = pixel_scale(view);
    if (view->display.colouring == VIEWER_COLOUR_DENSITY) {
        TRY(scale_density(view, error));
    }
    TRY(sketch_extras(view, error));
    hud_compose(view);

    frame content = {.scene = &view->info,
                     .cam = &view->crew.cam,
                     .style = view->style,
                     .instances = view->share.buffer,
                     .agents = view->share.count,
                     .with_guides = view->display.guides};
    TRY(renderer_draw(&view->artist, &content, error));
    glFinish();

    stopwatch_add(&view->frame_timer, clock_seconds() - began, 1);
    view->drawn_at = began;
    view->drawn_time = view->progress.time;
    view->needs_frame = false;
    return THRONG_OK;
}
