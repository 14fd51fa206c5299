/* A polygon that is given by its corners, which needs no GEOS. */
#include "scene/geometry/outlines.h"

#include "scene/input/messages.h"

static bool straddles(const double *const edge[2], const double *const line[2]) {
    double first = leftness_of(line[0], line[1], edge[0]);
    double second = leftness_of(line[0], line[1], edge[1]);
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

typedef struct edge_search {
    const scene_points *ring;
    size_t edge;
} edge_search;

/* Neighbours always share a corner, and each other pair is tried once. */
static bool meets_later_edge(void *context, size_t other) {
    const edge_search *search = context;
    const scene_points *ring = search->ring;
    const double *const ends[2] = {ring->at[search->edge], ring->at[search->edge + 1]};
    const double *const others[2] = {ring->at[other], ring_next(ring, other)};
    return other >= search->edge + 2 && other < ring->count - (search->edge == 0) &&
           edges_meet(ends, others);
}

static throng_status check_edges(const scene_points *ring, const box_tree *edges,
                                 throng_error *error) {
    for (edge_search search = {ring, 0}; search.edge + 2 < ring->count; search.edge++) {
        const double *from = ring->at[search.edge];
        const double *to = ring->at[search.edge + 1];
        bounds box = bounds_between(from, to);
        if (box_tree_search(edges, &box, meets_later_edge, &search)) {
            return FAIL_INPUT(error,
                              "the polygon meets itself, on the edge from (%.12g, %.12g) to "
                              "(%.12g, %.12g)",
                              from[0], from[1], to[0], to[1]);
        }
    }
    return THRONG_OK;
}

static throng_status check_simple(const scene_points *ring, throng_error *error) {
    arena scratch = {0};
    box_tree edges;
    throng_status status = ring_tree_create(ring, &scratch, &edges)
                               ? check_edges(ring, &edges, error)
                               : fail_memory(error);
    arena_destroy(&scratch);
    return status;
}

static double twice_area(const scene_points *ring) {
    double sum = 0;
    for (size_t i = 1; i + 1 < ring->count; i++) {
        sum += leftness_of(ring->at[0], ring->at[i], ring->at[i + 1]);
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
