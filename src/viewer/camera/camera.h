/* An eye that orbits a target. With no yaw or pitch it looks along -z, which is the 2D view. */
#ifndef THRONG_VIEWER_CAMERA_H
#define THRONG_VIEWER_CAMERA_H

#include "viewer/vec3.h"

#include <stdbool.h>
#include <stddef.h>

/* What the camera looks at, and from how far. */
typedef struct shot {
    vec3 target;
    double distance;
    double depth; /* of the subject, front to back: it sets the haze */
} shot;

typedef struct camera {
    shot shot;
    double yaw, pitch; /* radians; a positive pitch looks down */
    int width, height; /* of the picture */
} camera;

typedef struct camera_axes {
    vec3 eye, right, up, forward;
} camera_axes;

/* In pixels from the top left. `depth` is not positive behind the eye. */
typedef struct screen_point {
    double x, y, depth;
} screen_point;

camera_axes camera_get_axes(const camera *cam);

/* Pixels covered by one unit at a depth of one. */
double camera_focal(const camera *cam);

/* The length of a pixel at the target. */
double camera_pixel_size(const camera *cam);

screen_point camera_project(const camera *cam, const camera_axes *axes, vec3 point);

/* The closest shot, from the present angle, that has every point within the fraction `fill` of
 * the picture. There must be at least one point. */
shot camera_fit(const camera *cam, const vec3 *points, size_t count, double fill);

void camera_orbit(camera *cam, double yaw, double pitch);

/* Drags the scene right and down by so many pixels. */
void camera_pan(camera *cam, double right, double down);

#endif
