#include "output/leavers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* PedPy takes a step that ends this near to a line as not yet across, and counts the next. */
#define ON_THE_LINE 1e-4

bool leavers_begin(leavers *gone, const throng_scene *scene) {
    throng_shape shape = THRONG_INIT(throng_shape);
    size_t count = 0;
    for (size_t i = 0; throng_scene_get_shape(scene, i, &shape); i++) {
        count += shape.role == THRONG_SHAPE_COUNTING_LINE;
    }
    gone->lines = calloc(count + 1, sizeof *gone->lines);
    for (size_t i = 0; gone->lines && throng_scene_get_shape(scene, i, &shape); i++) {
        if (shape.role == THRONG_SHAPE_COUNTING_LINE) {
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

static bool keep(leavers *gone, const track_point *point) {
    if (gone->count == gone->capacity) {
        size_t capacity = 2 * gone->capacity + 16;
        track_point *points = realloc(gone->points, capacity * sizeof *points);
        if (!points) {
            return false;
        }
        gone->points = points;
        gone->capacity = capacity;
    }
    gone->points[gone->count++] = *point;
    return true;
}

bool leavers_note(leavers *gone, const frame *last, const throng_event *events, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t row = 0;
        if (events[i].kind != THRONG_EVENT_LEFT || !frame_find(last, events[i].agent, &row)) {
            continue;
        }
        track_point point = frame_track_point(last, row);
        if (crosses_a_line(gone, point.position, events[i].position)) {
            memcpy(point.position, events[i].position, sizeof point.position);
            if (!keep(gone, &point)) {
                return false;
            }
        }
    }
    return true;
}

void leavers_destroy(leavers *gone) {
    free(gone->lines);
    free(gone->points);
    *gone = (leavers){0};
}
