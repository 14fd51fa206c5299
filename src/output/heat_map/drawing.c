#include "output/heat_map/drawing.h"

#include <math.h>

/* Cairo's fixed-point coordinates end a little further out. */
#define FAR_OFF_THE_PAGE 1e6

static double within_reach(double coordinate) {
    return fmin(fmax(coordinate, -FAR_OFF_THE_PAGE), FAR_OFF_THE_PAGE);
}

corner project(const projection *onto, corner point) {
    return (corner){within_reach(onto->origin.x + (point.x - onto->floor.low.x) * onto->scale.x),
                    within_reach(onto->origin.y + (point.y - onto->floor.low.y) * onto->scale.y)};
}

void set_colour(cairo_t *pen, uint32_t rgb, double opacity) {
    cairo_set_source_rgba(pen, (rgb >> 16U) / 255.0, (rgb >> 8U & 0xFFU) / 255.0,
                          (rgb & 0xFFU) / 255.0, opacity);
}

void trace_shapes(cairo_t *pen, const projection *onto, const throng_scene *scene,
                  throng_shape_role role) {
    throng_shape shape = THRONG_INIT(throng_shape);
    for (size_t i = 0; throng_scene_get_shape(scene, i, &shape); i++) {
        if (shape.role != role) {
            continue;
        }
        cairo_new_sub_path(pen);
        for (size_t k = 0; k < outline_corner_count(&shape); k++) {
            corner point = project(onto, outline_corner(&shape, k));
            cairo_line_to(pen, point.x, point.y);
        }
        if (shape.form != THRONG_FORM_POLYLINE) {
            cairo_close_path(pen);
        }
    }
}

void trace_floor(cairo_t *pen, const projection *onto) {
    corner far = project(onto, onto->floor.high);
    cairo_rectangle(pen, onto->origin.x, onto->origin.y, far.x - onto->origin.x,
                    far.y - onto->origin.y);
}

void fill_walls(cairo_t *pen, const projection *onto, const throng_scene *scene) {
    trace_shapes(pen, onto, scene, THRONG_ROLE_WALKABLE);
    if (cairo_has_current_point(pen)) {
        trace_floor(pen, onto);
        cairo_set_fill_rule(pen, CAIRO_FILL_RULE_EVEN_ODD);
        cairo_fill(pen);
    }
    trace_shapes(pen, onto, scene, THRONG_ROLE_OBSTACLE);
    cairo_set_fill_rule(pen, CAIRO_FILL_RULE_WINDING);
    cairo_fill(pen);
}

double text_width(cairo_t *pen, const char *text) {
    cairo_text_extents_t size;
    cairo_text_extents(pen, text, &size);
    return size.x_advance;
}

void draw_text(cairo_t *pen, double x, double y, double anchor, const char *text) {
    cairo_text_extents_t capital;
    cairo_text_extents(pen, "H", &capital);
    cairo_move_to(pen, x - anchor * text_width(pen, text), y + capital.height / 2);
    cairo_show_text(pen, text);
    cairo_new_path(pen);
}
