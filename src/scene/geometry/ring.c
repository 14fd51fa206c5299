/* A polygon that is given by its corners, which needs no GEOS. */
#include "scene/geometry/outlines.h"

#include "scene/input/text.h"

/* Positive if `point` is on the left of the line from `from` to `to`. */
static double side_of(const double from[3], const double to[3], const double point[3]) {
    return (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
}

static bool straddles(const double *const edge[2], const double *const line[2]) {
    double first = side_of(line[0], line[1], edge[0]);
    double second = side_of(line[0], line[1], edge[1]);
    return lesser(first, second) <= 0 && greater(first, second) >= 0;
}

static bool edges_meet(const double *const a[2], const double *const b[2]) {
    for (int axis = 0; axis < 2; axis++) {
        if (greater(a[0][axis], a[1][axis]) < lesser(b[0][axis], b[1][axis]) ||
            greater(b[0][axis], b[1][axis]) < lesser(a[0][axis], a[1][axis])) {
            return false;
        }
    }
    return straddles(a, b) && straddles(b, a);
}

static throng_status check_simple(const scene_points *ring, throng_error *error) {
    for (size_t i = 0; i + 2 < ring->count; i++) {
        const double *const edge[2] = {ring->at[i], ring->at[i + 1]};
        for (size_t k = i + 2; k < ring->count - (i == 0); k++) {
            const double *const other[2] = {ring->at[k], ring->at[(k + 1) % ring->count]};
            if (edges_meet(edge, other)) {
                return FAIL_INPUT(error,
                                  "the polygon meets itself, on the edge from (%.12g, %.12g) to "
                                  "(%.12g, %.12g)",
                                  edge[0][0], edge[0][1], edge[1][0], edge[1][1]);
            }
        }
    }
    return THRONG_OK;
}

static double twice_area(const scene_points *ring) {
    double sum = 0;
    for (size_t i = 1; i + 1 < ring->count; i++) {
        sum += side_of(ring->at[0], ring->at[i], ring->at[i + 1]);
    }
    return sum;
}

throng_status outlines_from_ring(scene_points ring, arena *storage, scene_outlines *outlines,
                                 throng_error *error) {
    *outlines = (scene_outlines){arena_copy(storage, &ring, 1, sizeof ring), 1};
    if (!outlines->rings) {
        return fail_memory(error);
    }
    if (twice_area(&ring) < 0) {
        ring_reverse(outlines->rings);
    }
    outlines_normalise(outlines);
    if (outlines->count > 0) {
        TRY(check_simple(outlines->rings, error));
    }
    if (outlines->count == 0 || twice_area(outlines->rings) <= 0) {
        return FAIL_INPUT(error, "expected three or more corners that enclose an area");
    }
    return THRONG_OK;
}
