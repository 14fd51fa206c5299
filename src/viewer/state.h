/* The viewer's state, and the parts that work on the whole of it. */
#ifndef THRONG_VIEWER_STATE_H
#define THRONG_VIEWER_STATE_H

#include "viewer/camera/director.h"
#include "viewer/draw/renderer.h"
#include "viewer/gl/headless.h"
#include "viewer/gl/window.h"
#include "viewer/inspector.h"
#include "viewer/pace.h"
#include "viewer/video/video.h"
#include "viewer/watch.h"

/* A line or a few on screen. */
typedef struct message {
    char text[2 * sizeof(throng_error)];
    bool is_error; /* it stays until another takes its place */
    double ends;
} message;

struct viewer {
    viewer_options options;
    window *window; /* NULL when headless */
    headless offscreen;
    bool has_gl;
    char renderer_name[256];
    renderer artist;
    sharing share;
    video film;
    uint64_t steps_per_frame; /* when frames do not follow the clock */

    throng_scene *scene;
    throng_scene_info info;
    throng_world *world;
    throng_world_info progress;
    throng_outcome outcome;
    bool is_over;    /* the crowd has left or stalled */
    bool stays_open; /* a window that pauses where the run would end */
    uint64_t last_step;
    watch scene_file;
    pace clock;

    viewer_display display;
    agent_style style;
    director crew;
    sample few;
    trails history;
    inspector lens;
    message note;

    bool buffer_is_current, sample_is_current;
    bool needs_frame, wants_to_close;
    throng_error failure; /* of something that the user did, to be returned from the frame */
    double ticked_at, drawn_at, drawn_time; /* the last is simulated time */
    stopwatch step_timer, frame_timer;
};

/* playback.c */

/* Fits everything to a world that has just been made. */
throng_status playback_begin(viewer *view, bool keep_camera, throng_error *error);
throng_status playback_restart(viewer *view, throng_error *error);

/* Applies the scene file to the running world. A broken file is no failure: it is shown. */
throng_status playback_reload(viewer *view, throng_error *error);

/* Takes up to `steps` steps, but starts no more after `seconds`. */
throng_status playback_step(viewer *view, uint64_t steps, double seconds, throng_error *error);

/* Begins the trails afresh from the present state, if they are on. */
throng_status playback_reset_trails(viewer *view, throng_error *error);

/* These bring the GL buffer, and the host's sample of it, up to date. */
throng_status playback_fill_buffer(viewer *view, throng_error *error);
throng_status playback_fill_sample(viewer *view, throng_error *error);

/* Brings the selected agent's figures up to date. It takes up one that has entered, and lets go of
 * one that has left. */
throng_status playback_inspect(viewer *view, throng_error *error);

/* How far colouring by density looks. */
double playback_density_range(const viewer *view);

/* Whether every frame is drawn, or only the last. */
bool viewer_draws_every_frame(const viewer *view);

/* controls.c */

typedef struct control_help {
    const char *input, *effect;
} control_help;

/* Ends with {NULL}. */
extern const control_help controls_help[];

void controls_handle(void *listener, const event *happened);

/* hud.c */

void hud_compose(viewer *view);

#endif
