#include "routing/gaps.h"

#include "support/memory.h"

typedef struct gap_search {
    const barriers *walls;
    barrier_list vertices;
    gap_list *gaps;
    bool failed;
} gap_search;

/* Where a third wall reaches in between two, the gaps on either side of it are barred instead. */
static void consider_gap(void *context, uint32_t point, const barrier *wall, xy nearest) {
    gap_search *search = context;
    const barrier *vertex = &search->vertices.at[point];
    double tolerance = search->walls->tolerance;
    double span = xy_distance(vertex->a, nearest);
    if (span <= tolerance) {
        return;
    }
    double width = span - vertex->radius - wall->radius;
    xy middle = xy_between(vertex->a, nearest, (vertex->radius + width / 2) / span);
    if (width < 64 * tolerance ||
        barriers_admit(search->walls, middle, width / 2 - 16 * tolerance)) {
        APPEND(*search->gaps, ((gap){{vertex->a, nearest, 0}, width}), &search->failed);
    }
}

bool find_gaps(const barriers *walls, double radius, gap_list *gaps) {
    gap_search search = {.walls = walls, .gaps = gaps};
    search.vertices = list_vertices(&walls->all, &search.failed);
    visit_near_pairs(&search.vertices, &walls->all, GAP_IN_RADII * radius, consider_gap, &search);
    memory_release(search.vertices.at);
    return !search.failed;
}
