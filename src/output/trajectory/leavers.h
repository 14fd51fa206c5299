/* Further rows for those who cross a counting line just before they leave.
 *
 * PedPy finds a crossing between one row of an agent and its next, and only if a third follows. So
 * such an agent stays at the point where it left for the one or two frames that this takes. */
#ifndef THRONG_OUTPUT_LEAVERS_H
#define THRONG_OUTPUT_LEAVERS_H

#include "output/frame.h"

enum {
    MOST_FURTHER_ROWS = 2
};

typedef struct leaver_rows {
    track_point *points;
    size_t count, capacity;
} leaver_rows;

/* Start from all zeros. */
typedef struct leavers {
    throng_shape *lines;
    size_t line_count;
    frame before_last;
    leaver_rows coming[MOST_FURTHER_ROWS]; /* for the next frame, and the one after */
} leavers;

/* Both return false if memory has run out. `last` is the latest frame that was written. */
bool leavers_begin(leavers *gone, const throng_scene *scene);
bool leavers_note(leavers *gone, const frame *last, const throng_event *events, size_t count);

/* Call this before `last` is overwritten. It may take that frame, and leave an older one. */
void leavers_remember(leavers *gone, frame *last);

/* Drops the rows of the frame that has just been written. */
void leavers_advance(leavers *gone);

void leavers_destroy(leavers *gone);

#endif
