/* Simulating and drawing a scene, in a window or without one. The viewer is a client of throng.h.
 *
 *     viewer_open, then viewer_advance until viewer_is_finished, then viewer_finish */
#ifndef THRONG_VIEWER_VIEWER_H
#define THRONG_VIEWER_VIEWER_H

#include "throng.h"

#include <stdio.h>

/* How agents get from the simulation to OpenGL. */
typedef enum viewer_sharing {
    VIEWER_SHARING_AUTO,
    VIEWER_SHARING_GL,     /* OpenCL writes the GL buffer, through cl_khr_gl_sharing */
    VIEWER_SHARING_MAPPED, /* kernels on the CPU write a persistently mapped GL buffer */
    VIEWER_SHARING_COPY
} viewer_sharing;

/* The order is that of shaders/agent.glsl. */
typedef enum viewer_colouring {
    VIEWER_COLOUR_GROUP,
    VIEWER_COLOUR_HEADING,
    VIEWER_COLOUR_SPEED,
    VIEWER_COLOUR_DENSITY,
    VIEWER_COLOURINGS
} viewer_colouring;

/* What the picture shows. Keys change all of it. */
typedef struct viewer_display {
    viewer_colouring colouring;
    bool trails, readout, legend, guides, forces, help;
} viewer_display;

/* Where the camera starts. */
typedef struct viewer_camera {
    const double *angles;  /* yaw and pitch in degrees; NULL to suit the scene */
    const double *look_at; /* a point of the scene; NULL to frame the whole */
    double zoom;           /* 1 is the usual distance */
    bool follow;           /* the selected agent */
} viewer_camera;

/* Everything pointed to must outlive the viewer. */
typedef struct viewer_options {
    const char *source; /* of the scene: a file, which a window watches, or a built-in name */
    const throng_scene_options *scene_options;
    const void *checkpoint; /* if not NULL, worlds start from this, and `source` only names it */
    size_t checkpoint_size;
    const throng_world_def *world;
    viewer_sharing sharing;
    int width, height;

    bool headless;
    bool draw_unseen; /* draw every frame even if there is no window and no video */
    const char *video;
    /* Either way, a crowd that has left or stalled ends the run, or pauses the window. */
    const uint64_t *steps;   /* when to finish; NULL for a window to stay open */
    uint64_t headless_steps; /* in place of that, if there is no window; may be UINT64_MAX */

    bool paused;
    double speed; /* simulated seconds in a second */
    double trail_seconds;
    const uint32_t *selected;
    viewer_display display;
    viewer_camera camera;

    void (*notify)(const char *message); /* for what the user should hear of, a line at a time */
} viewer_options;

typedef struct viewer_report {
    const throng_scene *scene;
    throng_world *world;
    uint64_t last_step; /* UINT64_MAX if there is none */
    bool headless;
    viewer_sharing sharing;
    const char *renderer; /* OpenGL's name for itself */
    uint64_t frames;
    double ms_per_step, ms_per_frame;
} viewer_report;

typedef struct viewer viewer;

/* Takes over `scene`. Call viewer_close whatever the result. */
throng_status viewer_open(throng_scene *scene, const viewer_options *options, viewer **opened,
                          throng_error *error);
void viewer_close(viewer *view);

/* One frame, or a short stretch of steps if nobody is looking. */
throng_status viewer_advance(viewer *view, throng_error *error);
bool viewer_is_finished(const viewer *view);

/* Draws the present state, and waits for OpenGL. */
throng_status viewer_draw(viewer *view, throng_error *error);

/* Draws the last frame if it is still due, and completes the video. */
throng_status viewer_finish(viewer *view, throng_error *error);

/* Of the frame that was drawn last. */
throng_status viewer_write_png(const viewer *view, FILE *stream, throng_error *error);

viewer_report viewer_get_report(const viewer *view);

/* As in "a mapped buffer". */
const char *viewer_sharing_description(viewer_sharing path);

#endif
