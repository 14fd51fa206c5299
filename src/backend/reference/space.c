#include "backend/reference/space.h"

static bool wraps(const throng_scene *scene, uint32_t axis) {
    return axis < scene->dims && scene->edges[axis] == THRONG_EDGE_WRAP;
}

static double width_of(const throng_scene *scene, uint32_t axis) {
    return scene->max[axis] - scene->min[axis];
}

vec wrap_widths(const throng_scene *scene) {
    vec widths;
    for (uint32_t axis = 0; axis < 3; axis++) {
        widths.at[axis] = wraps(scene, axis) ? width_of(scene, axis) : INFINITY;
    }
    return widths;
}

/* A width is only as fine as the edges that it is worked out from. */
static double wrap_size_of(const throng_scene *scene, uint32_t axis) {
    double low = scene->min[axis] - scene->origin[axis];
    double high = scene->max[axis] - scene->origin[axis];
    return fmax(high - low, fmax(-low, high));
}

double wrap_size(const throng_scene *scene) {
    double size = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (wraps(scene, axis)) {
            size = fmax(size, wrap_size_of(scene, axis));
        }
    }
    return size;
}

/* Shifts `value` by whole widths of an axis into [low, low + width). */
static double wrap_into(situation *at, uint32_t axis, double value, double low) {
    close_calls *calls = &at->calls;
    double width = width_of(at->scene, axis);
    double size = wrap_size_of(at->scene, axis);
    double blur = fmax(calls->grain, grain_of(size));
    double wrapped = value;
    if (fabs(wrapped - low) > 2 * width) {
        wrapped = low + fmod(wrapped - low, width);
    }
    for (int lap = 0; lap < 2 && is_below(calls, wrapped, low, blur); lap++) {
        wrapped += width;
    }
    for (int lap = 0; lap < 2 && !is_below(calls, wrapped, low + width, blur); lap++) {
        wrapped -= width;
    }
    if (wrapped != value) {
        note_size(calls, size);
    }
    return wrapped;
}

vec short_way(situation *at, vec difference) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (wraps(at->scene, axis)) {
            double width = width_of(at->scene, axis);
            difference.at[axis] = wrap_into(at, axis, difference.at[axis], -width / 2);
        }
    }
    return difference;
}

vec wrap_position(situation *at, vec position) {
    const throng_scene *scene = at->scene;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (wraps(scene, axis)) {
            double low = scene->min[axis] - scene->origin[axis];
            double local = position.at[axis] - scene->origin[axis];
            position.at[axis] += wrap_into(at, axis, local, low) - local;
        }
    }
    return position;
}

double size_from_origin(const throng_scene *scene, vec position) {
    return largest_coordinate(subtract(position, vec_load(scene->origin)));
}
