/* Points and lines in the plane, measured from the scene's origin. Only +, -, *, / and the square
 * root are used, so routes have the same bits on every machine. */
#ifndef THRONG_ROUTING_PLANE_H
#define THRONG_ROUTING_PLANE_H

#include "scene/geometry/space.h"

typedef struct xy {
    double x, y;
} xy;

static inline xy xy_add(xy a, xy b) {
    return (xy){a.x + b.x, a.y + b.y};
}

static inline xy xy_subtract(xy a, xy b) {
    return (xy){a.x - b.x, a.y - b.y};
}

static inline xy xy_scale(xy a, double factor) {
    return (xy){a.x * factor, a.y * factor};
}

static inline double xy_dot(xy a, xy b) {
    return a.x * b.x + a.y * b.y;
}

static inline double xy_cross(xy a, xy b) {
    return a.x * b.y - a.y * b.x;
}

static inline double xy_length(xy a) {
    return sqrt(xy_dot(a, a));
}

static inline double xy_distance(xy a, xy b) {
    return xy_length(xy_subtract(a, b));
}

static inline xy xy_unit(xy a) {
    double length = xy_length(a);
    return length > 0 ? (xy){a.x / length, a.y / length} : a;
}

static inline xy xy_left(xy a) {
    return (xy){-a.y, a.x};
}

static inline xy xy_between(xy a, xy b, double share) {
    return xy_add(a, xy_scale(xy_subtract(b, a), share));
}

static inline xy xy_nearest_on_segment(xy a, xy b, xy point) {
    xy span = xy_subtract(b, a);
    double along = xy_dot(xy_subtract(point, a), span);
    if (along <= 0) {
        return a;
    }
    return along >= xy_dot(span, span) ? b : xy_between(a, b, along / xy_dot(span, span));
}

static inline xy xy_from_scene(const throng_scene *scene, const double point[3]) {
    return (xy){point[0] - scene->origin[0], point[1] - scene->origin[1]};
}

typedef struct rectangle {
    xy low, high;
} rectangle;

static inline rectangle rectangle_round(xy point) {
    return (rectangle){point, point};
}

static inline rectangle rectangle_with(rectangle box, xy point) {
    return (rectangle){{lesser(box.low.x, point.x), lesser(box.low.y, point.y)},
                       {greater(box.high.x, point.x), greater(box.high.y, point.y)}};
}

static inline rectangle rectangle_grown(rectangle box, double margin) {
    return (rectangle){{box.low.x - margin, box.low.y - margin},
                       {box.high.x + margin, box.high.y + margin}};
}

static inline double rectangle_size(rectangle box) {
    return greater(box.high.x - box.low.x, box.high.y - box.low.y);
}

/* The points origin + t * direction, for t from low to high. The direction is a unit vector. */
typedef struct stretch {
    xy origin, direction;
    double low, high;
} stretch;

static inline stretch stretch_between(xy a, xy b) {
    return (stretch){a, xy_unit(xy_subtract(b, a)), 0, xy_distance(a, b)};
}

static inline xy stretch_at(const stretch *line, double t) {
    return xy_add(line->origin, xy_scale(line->direction, t));
}

/* How far a point is to the left of the line. */
static inline double stretch_height(const stretch *line, xy point) {
    return xy_cross(line->direction, xy_subtract(point, line->origin));
}

static inline double stretch_place(const stretch *line, xy point) {
    return xy_dot(line->direction, xy_subtract(point, line->origin));
}

/* Keeps the part where value + t * rate is not negative. None is left if low >= high. */
static inline void stretch_keep(stretch *line, double value, double rate) {
    if (rate > 0) {
        line->low = greater(line->low, -value / rate);
    } else if (rate < 0) {
        line->high = lesser(line->high, -value / rate);
    } else if (value < 0) {
        line->high = line->low;
    }
}

#endif
