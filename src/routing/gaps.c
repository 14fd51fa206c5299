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
    search->failed |= !allowance_spend(search->walls->effort, EFFORT_OF_GAP);
    double width = span - vertex->radius - wall->radius;
    xy middle = xy_between(vertex->a, nearest, (vertex->radius + width / 2) / span);
    if (width < 64 * tolerance ||
        barriers_admit(search->walls, middle, width / 2 - 16 * tolerance)) {
        gap found = {
            {vertex->a, nearest, 0}, width, (uint32_t)(wall - search->walls->all.at), point};
        APPEND(*search->gaps, found, &search->failed);
    }
}

static int compare_places(const void *left, const void *right) {
    const gap *a = left;
    const gap *b = right;
    return a->wall != b->wall ? compare_numbers(a->wall, b->wall)
                              : compare_numbers(a->vertex, b->vertex);
}

bool find_gaps(const barriers *walls, double radius, gap_list *gaps) {
    gap_search search = {.walls = walls, .gaps = gaps};
    search.vertices = list_vertices(&walls->all, &search.failed);
    bool done = visit_near_pairs(&search.vertices, &walls->all, GAP_IN_RADII * radius,
                                 walls->effort, consider_gap, &search);
    memory_release(search.vertices.at);
    list_sort(gaps->at, gaps->count, sizeof *gaps->at, compare_places);
    return done && !search.failed;
}
