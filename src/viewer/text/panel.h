/* Strips and tables of text on a rounded backing, for the overlay. */
#ifndef THRONG_VIEWER_PANEL_H
#define THRONG_VIEWER_PANEL_H

#include "viewer/text/overlay.h"

enum {
    PANEL_MARGIN = 10,
    PANEL_STRIP_HEIGHT = 28,
    PANEL_CAPACITY = 32
};

/* Some text, after a swatch of colour or a ramp if it has one. */
typedef struct cell {
    char text[128];
    colour ink;
    colour swatch;
    const palette *ramp;
} cell;

/* Start from {0}. */
typedef struct panel {
    size_t count;
    cell cells[2 * PANEL_CAPACITY];
} panel;

typedef enum panel_place {
    PANEL_TOP_LEFT,
    PANEL_TOP_RIGHT,
    PANEL_BOTTOM_LEFT,
    PANEL_BOTTOM_RIGHT,
    PANEL_BELOW_TOP_LEFT,
    PANEL_CENTRE
} panel_place;

/* When the panel is full, the new cell takes the place of the last. */
__attribute__((format(printf, 3, 4))) cell *panel_add(panel *list, colour ink, const char *format,
                                                      ...);

/* As many of the cells as fit in `room`, side by side. Returns the width taken, with a margin. */
double panel_draw_strip(const panel *list, overlay *layer, const theme *look, panel_place place,
                        double room);

/* The cells in two columns, as far as the picture is high. */
void panel_draw_table(const panel *list, overlay *layer, const theme *look, panel_place place);

/* Above the bottom strips, wrapped to the picture's width. */
void panel_draw_message(const char *text, colour ink, overlay *layer, const theme *look);

#endif
