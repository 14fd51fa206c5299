#include "output/trajectory/leavers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* PedPy takes a step that ends this near to a line as not yet across, and counts the next. */
#define ON_THE_LINE 1e-4

bool leavers_begin(leavers *gone, const throng_scene *scene) {
    throng_shape shape = THRONG_INIT(throng_shape);
    size_t count = 0;
    for (size_t i = 0; throng_scene_get_shape(scene, i, &shape); i++) {
        count += shape.role == THRONG_ROLE_LINE;
    }
    gone->lines = calloc(count + 1, sizeof *gone->lines);
    for (size_t i = 0; gone->lines && throng_scene_get_shape(scene, i, &shape); i++) {
        if (shape.role == THRONG_ROLE_LINE) {
            gone->lines[gone->line_count++] = shape;
        }
    }
    return gone->lines != NULL;
}

/* How far `point` is to the left of the line from `a` through `b`. */
static double offset_from(const double *a, const double *b, const double *point) {
    double along_x = b[0] - a[0];
    double along_y = b[1] - a[1];
    return (along_x * (point[1] - a[1]) - along_y * (point[0] - a[0])) / hypot(along_x, along_y);
}

static bool straddles(const double *a, const double *b, const double *from, const double *to) {
    double before = offset_from(a, b, from);
    double after = offset_from(a, b, to);
    return fmin(before, after) <= ON_THE_LINE && fmax(before, after) >= -ON_THE_LINE;
}

static bool crosses_a_line(const leavers *gone, const double *from, const double *to) {
    for (size_t i = 0; i < gone->line_count; i++) {
        const throng_shape *line = &gone->lines[i];
        for (size_t k = 1; k < line->point_count; k++) {
            const double *a = &line->points[3 * (k - 1)];
            const double *b = &line->points[3 * k];
            if (straddles(a, b, from, to) && straddles(from, to, a, b)) {
                return true;
            }
        }
    }
    return false;
}

static bool keep(leaver_rows *rows, const track_point *point) {
    if (rows->count == rows->capacity) {
        size_t capacity = 2 * rows->capacity + 16;
        track_point *points = realloc(rows->points, capacity * sizeof *points);
        if (!points) {
            return false;
        }
        rows->points = points;
        rows->capacity = capacity;
    }
    rows->points[rows->count++] = *point;
    return true;
}

static size_t rows_needed(const leavers *gone, const track_point *last, const double *left_at) {
    if (crosses_a_line(gone, last->position, left_at)) {
        return 2;
    }
    size_t row = 0;
    return frame_find(&gone->before_last, last->id, &row) &&
           crosses_a_line(gone, &gone->before_last.state.positions[3 * row], last->position);
}

bool leavers_note(leavers *gone, const frame *last, const throng_event *events, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t row = 0;
        if (events[i].kind != THRONG_EVENT_EXITED || !frame_find(last, events[i].agent, &row)) {
            continue;
        }
        track_point point = frame_track_point(last, row);
        size_t needed = rows_needed(gone, &point, events[i].position);
        memcpy(point.position, events[i].position, sizeof point.position);
        for (size_t later = 0; later < needed; later++) {
            if (!keep(&gone->coming[later], &point)) {
                return false;
            }
        }
    }
    return true;
}

void leavers_remember(leavers *gone, frame *last) {
    if (gone->line_count > 0) {
        frame spare = gone->before_last;
        gone->before_last = *last;
        *last = spare;
    }
}

void leavers_advance(leavers *gone) {
    leaver_rows written = gone->coming[0];
    gone->coming[0] = gone->coming[1];
    gone->coming[1] = written;
    gone->coming[1].count = 0;
}

void leavers_destroy(leavers *gone) {
    free(gone->lines);
    frame_destroy(&gone->before_last);
    free(gone->coming[0].points);
    free(gone->coming[1].points);
    *gone = (leavers){0};
}
