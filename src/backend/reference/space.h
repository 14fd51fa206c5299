/* Directions in two and three dimensions, and worlds that wrap. */
#ifndef THRONG_REFERENCE_SPACE_H
#define THRONG_REFERENCE_SPACE_H

#include "backend/reference/situation.h"

static inline vec dir(const throng_scene *scene, double theta) {
    return scene->dims == 2 ? vec_of(cos(theta), sin(theta), 0)
                            : vec_of(cos(theta), 0, -sin(theta));
}

static inline double yaw(situation *at, vec x) {
    vec level = vec_of(x.x, at->scene->dims == 2 ? x.y : -x.z, 0);
    return is_zero(unit_among(&at->calls, level, 0)) ? 0 : atan2(level.y, level.x);
}

static inline vec side(situation *at, vec facing) {
    if (at->scene->dims == 2) {
        return vec_of(-facing.y, facing.x, 0);
    }
    vec level = unit_among(&at->calls, vec_of(-facing.z, 0, facing.x), 0);
    return is_zero(level) ? vec_of(0, 0, 1) : level;
}

/* The width of each axis that wraps, and infinity for the others. */
vec wrap_widths(const throng_scene *scene);

/* The largest number that wrapping works with, or 0 if no axis wraps. */
double wrap_size(const throng_scene *scene);

/* A difference of positions, taken the short way round. */
vec short_way(situation *at, vec difference);

/* From the agent to `point`, the short way round. */
static inline vec towards(situation *at, vec point) {
    return short_way(at, subtract(point, at->self.position));
}

/* The image of a position that lies within the world. */
vec wrap_position(situation *at, vec position);

/* The largest coordinate of a position from the scene's origin, in size. */
double size_from_origin(const throng_scene *scene, vec position);

static inline double gap_round(double width, double a, double b) {
    double gap = fabs(a - b);
    if (gap > width) {
        gap = fmod(gap, width);
    }
    return gap < width - gap ? gap : width - gap;
}

/* |short_way(a − b)|², for the loops over all agents. */
static inline double squared_short_way(vec widths, vec a, vec b) {
    vec gap = vec_of(gap_round(widths.x, a.x, b.x), gap_round(widths.y, a.y, b.y),
                     gap_round(widths.z, a.z, b.z));
    return dot(gap, gap);
}

#endif
