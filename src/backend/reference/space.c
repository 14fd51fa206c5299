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

double widest_wrap(const throng_scene *scene) {
    double widest = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (wraps(scene, axis)) {
            widest = fmax(widest, width_of(scene, axis));
        }
    }
    return widest;
}

/* Shifts `value` by whole widths into [low, low + width). */
static double wrap_into(close_calls *calls, double value, double low, double width) {
    double wrapped = value;
    if (fabs(wrapped - low) > 2 * width) {
        wrapped = low + fmod(wrapped - low, width);
    }
    for (int lap = 0; lap < 2 && is_shorter(calls, wrapped, low); lap++) {
        wrapped += width;
    }
    for (int lap = 0; lap < 2 && !is_shorter(calls, wrapped, low + width); lap++) {
        wrapped -= width;
    }
    if (wrapped != value) {
        note_size(calls, width);
    }
    return wrapped;
}

vec short_way(situation *at, vec difference) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (wraps(at->scene, axis)) {
            double width = width_of(at->scene, axis);
            difference.at[axis] = wrap_into(&at->calls, difference.at[axis], -width / 2, width);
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
            position.at[axis] += wrap_into(&at->calls, local, low, width_of(scene, axis)) - local;
        }
    }
    return position;
}

double size_from_origin(const throng_scene *scene, vec position) {
    return largest_coordinate(subtract(position, vec_load(scene->origin)));
}
