#include "viewer/camera/camera.h"

/* The tangent of half the vertical field of view. */
static const double half_view = 0.27;
static const double steepest_pitch = 1.55;

camera_axes camera_get_axes(const camera *cam) {
    double level = cos(cam->pitch);
    camera_axes axes = {
        .forward = {-sin(cam->yaw) * level, -sin(cam->pitch), -cos(cam->yaw) * level},
        .right = {cos(cam->yaw), 0, -sin(cam->yaw)},
    };
    axes.up = vec3_cross(axes.right, axes.forward);
    axes.eye = vec3_along(cam->shot.target, axes.forward, -cam->shot.distance);
    return axes;
}

double camera_focal(const camera *cam) {
    return 0.5 * cam->height / half_view;
}

double camera_pixel_size(const camera *cam) {
    return cam->shot.distance / camera_focal(cam);
}

screen_point camera_project(const camera *cam, const camera_axes *axes, vec3 point) {
    vec3 offset = vec3_sub(point, axes->eye);
    double depth = vec3_dot(offset, axes->forward);
    double scale = depth > 0 ? camera_focal(cam) / depth : 0;
    return (screen_point){0.5 * cam->width + scale * vec3_dot(offset, axes->right),
                          0.5 * cam->height - scale * vec3_dot(offset, axes->up), depth};
}

/* Where the eye must be for the points to fit along one axis of the picture. */
typedef struct eye_place {
    double across;
    double back;
} eye_place;

/* Slides the two sides of the view in until each touches a point. The eye is where they cross. */
static eye_place fit_axis(const vec3 *points, size_t count, vec3 axis, vec3 back, double slope) {
    double high = -INFINITY;
    double low = INFINITY;
    for (size_t i = 0; i < count; i++) {
        double across = vec3_dot(points[i], axis);
        double widening = slope * vec3_dot(points[i], back);
        high = fmax(high, across + widening);
        low = fmin(low, across - widening);
    }
    return (eye_place){(high + low) / 2, (high - low) / (2 * slope)};
}

shot camera_fit(const camera *cam, const vec3 *points, size_t count, double fill) {
    camera_axes axes = camera_get_axes(cam);
    vec3 back = vec3_scale(axes.forward, -1);
    double slope = half_view * fill;
    eye_place x = fit_axis(points, count, axes.right, back, slope * cam->width / cam->height);
    eye_place y = fit_axis(points, count, axes.up, back, slope);

    double nearest = -INFINITY;
    double farthest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        nearest = fmax(nearest, vec3_dot(points[i], back));
        farthest = fmin(farthest, vec3_dot(points[i], back));
    }
    double middle = (nearest + farthest) / 2;
    vec3 across = vec3_along(vec3_scale(axes.right, x.across), axes.up, y.across);
    return (shot){.target = vec3_along(across, back, middle),
                  .distance = fmax(x.back, y.back) - middle,
                  .depth = nearest - farthest};
}

void camera_orbit(camera *cam, double yaw, double pitch) {
    cam->yaw += yaw;
    cam->pitch = clamp(cam->pitch + pitch, -steepest_pitch, steepest_pitch);
}

void camera_pan(camera *cam, double right, double down) {
    camera_axes axes = camera_get_axes(cam);
    vec3 shift = vec3_along(vec3_scale(axes.right, -right), axes.up, down);
    cam->shot.target = vec3_along(cam->shot.target, shift, camera_pixel_size(cam));
}
