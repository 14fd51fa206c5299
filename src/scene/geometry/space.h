/* Points and boxes in a scene's space. */
#ifndef THRONG_SCENE_GEOMETRY_SPACE_H
#define THRONG_SCENE_GEOMETRY_SPACE_H

#include "scene/scene.h"

#include "support/rounding.h"

#include <math.h>

typedef struct bounds {
    double min[3], max[3];
} bounds;

static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamped(double value, double low, double high) {
    return greater(low, lesser(value, high));
}

static inline double squared_length(const double vector[3]) {
    return vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2];
}

static inline double squared_distance(const double a[3], const double b[3]) {
    const double offset[3] = {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
    return squared_length(offset);
}

static inline bounds bounds_empty(void) {
    return (bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline bool bounds_are_empty(const bounds *box) {
    return box->min[0] > box->max[0] || box->min[1] > box->max[1] || box->min[2] > box->max[2];
}

static inline void bounds_add(bounds *box, const double point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = lesser(box->min[axis], point[axis]);
        box->max[axis] = greater(box->max[axis], point[axis]);
    }
}

static inline void bounds_join(bounds *box, const bounds *other) {
    if (!bounds_are_empty(other)) {
        bounds_add(box, other->min);
        bounds_add(box, other->max);
    }
}

static inline bounds bounds_between(const double a[3], const double b[3]) {
    bounds box = bounds_empty();
    bounds_add(&box, a);
    bounds_add(&box, b);
    return box;
}

static inline bounds bounds_of_ball(const double centre[3], double radius, uint32_t dims) {
    bounds box = {{0}, {0}};
    for (uint32_t axis = 0; axis < dims; axis++) {
        box.min[axis] = centre[axis] - radius;
        box.max[axis] = centre[axis] + radius;
    }
    return box;
}

static inline bool bounds_meet(const bounds *a, const bounds *b) {
    for (int axis = 0; axis < 3; axis++) {
        if (a->min[axis] > b->max[axis] || b->min[axis] > a->max[axis]) {
            return false;
        }
    }
    return true;
}

static inline int bounds_longest_axis(const bounds *box) {
    int longest = 0;
    for (int axis = 1; axis < 3; axis++) {
        if (box->max[axis] - box->min[axis] > box->max[longest] - box->min[longest]) {
            longest = axis;
        }
    }
    return longest;
}

/* The width of the world along an axis that wraps, and otherwise 0. */
static inline double wrap_width(const throng_scene *scene, uint32_t axis) {
    return scene->edges[axis] == THRONG_EDGE_WRAP ? scene->max[axis] - scene->min[axis] : 0;
}

/* Brings a point into [min, max) on every axis that wraps. */
void wrap_point(const throng_scene *scene, double point[3]);

/* From `from` to `to`, the short way round. */
static inline void short_offset(const throng_scene *scene, const double from[3], const double to[3],
                                double offset[3]) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        double width = wrap_width(scene, axis);
        offset[axis] = to[axis] - from[axis];
        if (width > 0 && fabs(offset[axis]) > width / 2) {
            offset[axis] -= width * floor(offset[axis] / width + 0.5);
        }
    }
}

static inline double volume_ratio(double size_ratio, uint32_t dims) {
    return size_ratio * size_ratio * (dims == 3 ? size_ratio : 1);
}

/* The square root in 2D and the cube root in 3D, with the same bits on every machine. */
double side_of_volume(double volume, uint32_t dims);

/* Makes `facing` the unit vector along `heading`. False, with no change, if that has no direction.
 */
bool facing_along(const double heading[3], double facing[3]);

#endif
