/* What one cell of a table says: a heading with its unit, or a number in any country's style. */
#ifndef THRONG_SCENE_INPUT_CELLS_H
#define THRONG_SCENE_INPUT_CELLS_H

#include <stdbool.h>

typedef enum heading_match {
    HEADING_OTHER,
    HEADING_WITH_SUFFIX, /* as "x_mm", which gives way to a plain "x" */
    HEADING_PLAIN        /* as "X", "x (mm)" or "x/mm" */
} heading_match;

/* Ignores case, spaces and punctuation. On a match, `*unit` is the rest of the heading. */
heading_match match_heading(const char *heading, const char *name, const char **unit);

/* The unit of length that a text such as "(cm/s)" starts with, or NULL. Equal units are the same
 * pointer. */
const char *length_unit_in(const char *text);

/* For a unit of speed, such as "km/h", "KM_H" or "mph". */
bool is_per_hour_or_minute(const char *text);

typedef struct cell_number {
    double value;
    char mark;        /* the decimal mark that it shows or implies, or 0 */
    bool is_doubtful; /* the mark may part thousands instead */
} cell_number;

/* Takes either decimal mark, and digits in groups of three. */
bool parse_cell(const char *text, cell_number *number);

#endif
