#include "output/outline.h"

#include <math.h>

#define DISC_CORNERS 64
#define OPEN_MARGIN 1.0

size_t outline_corner_count(const throng_shape *shape) {
    if (shape->form == THRONG_FORM_SPHERE) {
        return DISC_CORNERS;
    }
    return shape->form == THRONG_FORM_BOX ? 4 : shape->point_count;
}

corner outline_corner(const throng_shape *shape, size_t index) {
    const double *points = shape->points;
    index %= outline_corner_count(shape);
    if (shape->form == THRONG_FORM_SPHERE) {
        double angle = -2 * M_PI * (double)index / DISC_CORNERS;
        return (corner){points[0] + shape->radius * cos(angle),
                        points[1] + shape->radius * sin(angle)};
    }
    if (shape->form == THRONG_FORM_BOX) {
        bool right = index >= 2;
        bool top = index == 1 || index == 2;
        return (corner){points[right ? 3 : 0], points[top ? 4 : 1]};
    }
    return (corner){points[3 * index], points[3 * index + 1]};
}

bool is_wall(const throng_shape *shape) {
    return shape->role == THRONG_ROLE_WALKABLE || shape->role == THRONG_ROLE_OBSTACLE;
}

extent extent_of_nothing(void) {
    return (extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

void extent_include(extent *box, corner point) {
    box->low.x = point.x < box->low.x ? point.x : box->low.x;
    box->low.y = point.y < box->low.y ? point.y : box->low.y;
    box->high.x = point.x > box->high.x ? point.x : box->high.x;
    box->high.y = point.y > box->high.y ? point.y : box->high.y;
}

static extent extent_of_walkable(const throng_scene *scene) {
    extent box = extent_of_nothing();
    throng_shape shape = THRONG_INIT(throng_shape);
    for (size_t i = 0; throng_scene_get_shape(scene, i, &shape); i++) {
        for (size_t k = 0; shape.role == THRONG_ROLE_WALKABLE && k < shape.point_count; k++) {
            extent_include(&box, outline_corner(&shape, k));
        }
    }
    return box;
}

extent extent_of_floor(const throng_scene *scene, extent visited) {
    throng_scene_info info = THRONG_INIT(throng_scene_info);
    throng_scene_get_info(scene, &info);
    extent box = extent_of_walkable(scene);
    if (box.low.x > box.high.x) {
        extent_include(&visited, (corner){info.min[0], info.min[1]});
        extent_include(&visited, (corner){info.max[0], info.max[1]});
        box = (extent){{visited.low.x - OPEN_MARGIN, visited.low.y - OPEN_MARGIN},
                       {visited.high.x + OPEN_MARGIN, visited.high.y + OPEN_MARGIN}};
    }
    if (info.edges[0] != THRONG_EDGE_OPEN) {
        box.low.x = fmax(box.low.x, info.min[0]);
        box.high.x = fmin(box.high.x, info.max[0]);
    }
    if (info.edges[1] != THRONG_EDGE_OPEN) {
        box.low.y = fmax(box.low.y, info.min[1]);
        box.high.y = fmin(box.high.y, info.max[1]);
    }
    return box;
}
