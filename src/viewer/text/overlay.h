/* Text and boxes over the picture. Places are in points from the top left: a point is one pixel
 * at a scale of 1. */
#ifndef THRONG_VIEWER_OVERLAY_H
#define THRONG_VIEWER_OVERLAY_H

#include "viewer/draw/theme.h"
#include "viewer/gl/batch.h"
#include "viewer/gl/program.h"
#include "viewer/text/font.h"

enum {
    OVERLAY_LINE_HEIGHT = 20
};

typedef struct rectangle {
    double x, y, width, height;
} rectangle;

typedef struct overlay {
    font *typeface;
    batch items;
    double scale;
    double width, height; /* in points */
} overlay;

throng_status overlay_create(overlay *layer, throng_error *error);
void overlay_destroy(overlay *layer);

/* Empties the overlay, for a picture of this many pixels. */
void overlay_begin(overlay *layer, int width, int height, double scale);

void overlay_box(overlay *layer, rectangle box, double rounding, colour fill);

/* Both stop at the end of the text or of its first line. `y` is the top of the line. */
double overlay_measure(overlay *layer, const char *text);

/* Writes as much as fits in `width`, and returns what is left. */
const char *overlay_text(overlay *layer, double x, double y, double width, colour ink,
                         const char *text);

void overlay_draw(overlay *layer, const programs *shaders);

#endif
