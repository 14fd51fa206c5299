/* Those who cross a counting line and then leave, both between two frames.
 *
 * An analysis finds crossings between one row of an agent and its next, and would miss these. So
 * each gets one more row, in the next frame, at the point where it left. */
#ifndef THRONG_OUTPUT_LEAVERS_H
#define THRONG_OUTPUT_LEAVERS_H

#include "output/frame.h"

/* Start from all zeros. */
typedef struct leavers {
    throng_shape *lines;
    size_t line_count;
    track_point *points;
    size_t count, capacity;
} leavers;

/* Both return false if memory has run out. */
bool leavers_begin(leavers *gone, const throng_scene *scene);
bool leavers_note(leavers *gone, const frame *last, const throng_event *events, size_t count);

void leavers_destroy(leavers *gone);

#endif
