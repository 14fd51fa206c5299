/* Where edges meet, and with that a polygon that is given by its corners, which needs no GEOS. */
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

typedef struct crossing_search {
    const double *(*edges)[2];
    size_t edge, crossings, most;
} crossing_search;

static bounds bounds_of_edge(const void *context, size_t edge) {
    const crossing_search *search = context;
    return bounds_between(search->edges[edge][0], search->edges[edge][1]);
}

static bool is_split_by(const double *const edge[2], const double *const line[2]) {
    return side_of(line[0], line[1], edge[0]) * side_of(line[0], line[1], edge[1]) < 0;
}

static bool count_crossing(void *context, size_t other) {
    crossing_search *search = context;
    const double *const *a = search->edges[search->edge];
    const double *const *b = search->edges[other];
    search->crossings += other > search->edge && is_split_by(a, b) && is_split_by(b, a);
    return search->crossings > search->most;
}

bool outlines_count_crossings(const scene_outlines *outlines, size_t most, size_t *crossings) {
    arena scratch = {0};
    size_t count = 0;
    crossing_search search = {.most = most};
    search.edges = (const double *(*)[2])arena_allocate(&scratch, outlines_vertex_count(outlines),
                                                        sizeof *search.edges);
    for (size_t r = 0; search.edges && r < outlines->count; r++) {
        for (size_t i = 0; i < outlines->rings[r].count; i++, count++) {
            search.edges[count][0] = outlines->rings[r].at[i];
            search.edges[count][1] = ring_next(&outlines->rings[r], i);
        }
    }
    box_tree tree;
    bool has_room =
        search.edges && box_tree_create(count, bounds_of_edge, &search, &scratch, &tree);
    for (; has_room && search.edge < count && search.crossings <= most; search.edge++) {
        bounds box = bounds_of_edge(&search, search.edge);
        (void)box_tree_search(&tree, &box, count_crossing, &search);
    }
    arena_destroy(&scratch);
    *crossings = search.crossings;
    return has_room;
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
