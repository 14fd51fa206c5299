/* Drawing a 2D scene's plan, and words, with cairo. */
#ifndef THRONG_OUTPUT_DRAWING_H
#define THRONG_OUTPUT_DRAWING_H

#include "output/outline.h"

#include <cairo.h>

/* From the scene to the page. Cairo's own numbers are too short for map coordinates. */
typedef struct projection {
    extent floor;
    corner origin; /* where the floor's lowest corner falls */
    corner scale;
} projection;

corner project(const projection *onto, corner point);

/* `rgb` is as in 0xFF8000. */
void set_colour(cairo_t *pen, uint32_t rgb, double opacity);

/* Adds the outline of every shape with this role to the path. */
void trace_shapes(cairo_t *pen, const projection *onto, const throng_scene *scene,
                  throng_shape_role role);
void trace_floor(cairo_t *pen, const projection *onto);

/* Fills whatever in the floor's box is not free. */
void fill_walls(cairo_t *pen, const projection *onto, const throng_scene *scene);

double text_width(cairo_t *pen, const char *text);

/* `y` is the middle of the letters. An `anchor` of 0 puts their left end at `x`, and 1 their right.
 */
void draw_text(cairo_t *pen, double x, double y, double anchor, const char *text);

#endif
