/* Moves the camera: by itself to keep the scene in view, after one agent, or by hand. */
#ifndef THRONG_VIEWER_DIRECTOR_H
#define THRONG_VIEWER_DIRECTOR_H

#include "viewer/camera/camera.h"
#include "viewer/camera/framing.h"

typedef enum direction {
    DIRECTION_FRAMING,
    DIRECTION_FOLLOWING,
    DIRECTION_BY_HAND
} direction;

typedef struct director {
    camera cam;
    direction mode;
    setting place;
    bool is_flat;
    double zoom;
    bool has_shot;   /* until it has, the camera cuts to its goal */
    shot goal, lead; /* the camera chases `lead`, which chases `goal`: so it never jerks */
    vec3 followed;   /* where the followed agent was last */
    bool is_moving;
} director;

/* Sets the usual angle for the scene, and frames all of it. */
void director_reset(director *crew, const throng_scene *scene);

/* Keeps the camera where it is in an edited scene, whose points have all moved by `shift`. */
void director_move_to_scene(director *crew, const throng_scene *scene, vec3 shift);

/* These two move the camera as far as it gets in `seconds`. */
void director_frame(director *crew, const subject *found, bool is_multitude, double seconds);
void director_follow(director *crew, vec3 agent, double radius, double seconds);

void director_set_mode(director *crew, direction mode);
void director_orbit(director *crew, double yaw, double pitch);

/* In pixels. 2D zooms about the point (x, y). */
void director_pan(director *crew, double right, double down);
void director_zoom(director *crew, double factor, double x, double y);

#endif
