/* How often the edges of outlines cross each other. */
#include "scene/geometry/outlines.h"

typedef struct crossing_search {
    const double *(*edges)[2];
    size_t edge, crossings, most;
} crossing_search;

static bounds bounds_of_edge(const void *context, size_t edge) {
    const crossing_search *search = context;
    return bounds_between(search->edges[edge][0], search->edges[edge][1]);
}

static bool is_split_by(const double *const edge[2], const double *const line[2]) {
    return leftness_of(line[0], line[1], edge[0]) * leftness_of(line[0], line[1], edge[1]) < 0;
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
