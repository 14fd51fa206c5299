/* The polygons in a text of WKT, with the line that each point is on. GEOS has a reader too, but it
 * gives no lines, and it sets the locale of the whole process while it reads. */
#ifndef THRONG_SCENE_INPUT_WKT_TEXT_H
#define THRONG_SCENE_INPUT_WKT_TEXT_H

#include "scene/input/text.h"
#include "support/array.h"

/* It has at least three corners, and then its first point again. */
typedef struct wkt_ring {
    uint32_t first, count; /* of the points */
    bool is_hole;          /* in the last ring that was none */
} wkt_ring;

/* Start from the first two fields. */
typedef struct wkt_text {
    const char *name; /* of the file, or NULL if the text is part of the scene */
    throng_error *error;
    growing_array points; /* of double[2] */
    growing_array lines;  /* of uint32_t, for each point */
    growing_array rings;
} wkt_text;

/* Takes one geometry, or a table with a column of them, as a GIS exports it. Destroy `wkt` whatever
 * the result. */
throng_status wkt_text_parse(wkt_text *wkt, const char *text);
void wkt_text_destroy(wkt_text *wkt);

/* Sets THRONG_ERROR_INPUT. Line 0 stands for the text as a whole. */
__attribute__((format(printf, 3, 4))) void wkt_error(const wkt_text *wkt, uint32_t line,
                                                     const char *format, ...);

#define FAIL_WKT(wkt, line, ...) (wkt_error(wkt, line, __VA_ARGS__), THRONG_ERROR_INPUT)

#endif
