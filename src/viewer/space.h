/* The scene's coordinates as the viewer uses them: from the origin, where floats are precise. */
#ifndef THRONG_VIEWER_SPACE_H
#define THRONG_VIEWER_SPACE_H

#include "throng.h"
#include "viewer/vec3.h"

static inline vec3 space_point(const throng_scene_info *scene, const double point[3]) {
    return vec3_sub(vec3_of(point), vec3_of(scene->origin));
}

/* From one point to another, the short way round a wrapping world. */
static inline vec3 space_offset(const throng_scene_info *scene, vec3 from, vec3 to) {
    double offset[3] = {to.x - from.x, to.y - from.y, to.z - from.z};
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (axis < scene->dims && scene->edges[axis] == THRONG_EDGE_WRAP) {
            offset[axis] = remainder(offset[axis], scene->max[axis] - scene->min[axis]);
        }
    }
    return vec3_of(offset);
}

/* Bits 0, 1 and 2 of `index` choose the high side in x, y and z. */
static inline vec3 box_corner(vec3 low, vec3 high, unsigned index) {
    return (vec3){index & 1U ? high.x : low.x, index & 2U ? high.y : low.y,
                  index & 4U ? high.z : low.z};
}

/* The least of 1, 2, 5, 10, 20 and so on, at any power of ten, that is at least `value`. */
static inline double round_number_above(double value) {
    double power = pow(10, floor(log10(value)));
    if (value <= power) {
        return power;
    }
    if (value <= 2 * power) {
        return 2 * power;
    }
    return value <= 5 * power ? 5 * power : 10 * power;
}

#endif
