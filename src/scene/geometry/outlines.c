#include "scene/geometry/outlines.h"

#include "support/digest.h"

#include <stdlib.h>
#include <string.h>

static void reverse_points(double (*points)[3], size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        double held[3];
        memcpy(held, points[i], sizeof held);
        memcpy(points[i], points[count - 1 - i], sizeof held);
        memcpy(points[count - 1 - i], held, sizeof held);
    }
}

void ring_reverse(scene_points *ring) {
    reverse_points(ring->at, ring->count);
}

static bounds edge_bounds(const void *context, size_t edge) {
    const scene_points *ring = context;
    return bounds_between(ring->at[edge], ring_next(ring, edge));
}

bool ring_tree_create(const scene_points *ring, arena *storage, box_tree *edges) {
    return box_tree_of_chain(ring->count, edge_bounds, ring, storage, edges);
}

static int compare_points(const double a[3], const double b[3]) {
    int axis = a[0] == b[0] ? 1 : 0;
    return (a[axis] > b[axis]) - (a[axis] < b[axis]);
}

static void start_at_least_point(scene_points *ring) {
    size_t least = 0;
    for (size_t i = 1; i < ring->count; i++) {
        if (compare_points(ring->at[i], ring->at[least]) < 0) {
            least = i;
        }
    }
    reverse_points(ring->at, least);
    reverse_points(ring->at + least, ring->count - least);
    reverse_points(ring->at, ring->count);
}

/* Whether `middle` repeats a neighbour or lies on the straight way between them. */
static bool is_needless(const double before[3], const double middle[3], const double after[3]) {
    const double in[2] = {middle[0] - before[0], middle[1] - before[1]};
    const double out[2] = {after[0] - middle[0], after[1] - middle[1]};
    return in[0] * out[1] == in[1] * out[0] && in[0] * out[0] + in[1] * out[1] >= 0;
}

/* The least point is a true corner, so a ring that starts there keeps its first point. */
static void drop_needless_points(scene_points *ring) {
    size_t kept = 1;
    for (size_t i = 1; i < ring->count; i++) {
        if (!is_needless(ring->at[kept - 1], ring->at[i], ring->at[(i + 1) % ring->count])) {
            memmove(ring->at[kept++], ring->at[i], sizeof ring->at[i]);
        }
    }
    ring->count = kept;
}

static void drop_flat_rings(scene_outlines *outlines) {
    size_t kept = 0;
    for (size_t i = 0; i < outlines->count; i++) {
        if (outlines->rings[i].count >= 3) {
            outlines->rings[kept++] = outlines->rings[i];
        }
    }
    outlines->count = kept;
}

/* Rings may share a point but never an edge. */
static int compare_rings(const void *left, const void *right) {
    const scene_points *a = left;
    const scene_points *b = right;
    int order = compare_points(a->at[0], b->at[0]);
    return order ? order : compare_points(a->at[1], b->at[1]);
}

void outlines_normalise(scene_outlines *outlines) {
    for (size_t i = 0; i < outlines->count; i++) {
        start_at_least_point(&outlines->rings[i]);
        drop_needless_points(&outlines->rings[i]);
    }
    drop_flat_rings(outlines);
    qsort(outlines->rings, outlines->count, sizeof *outlines->rings, compare_rings);
}

static bool is_too_short(const double a[3], const double b[3], const double origin[3]) {
    double size = greater(fabs(a[0] - origin[0]), fabs(a[1] - origin[1]));
    /* Near the origin a float is finer than the kernels' test for a zero vector needs. */
    double shortest = greater(size, 4) * 0x1p-22;
    return squared_distance(a, b) < shortest * shortest;
}

void outlines_drop_short_edges(scene_outlines *outlines, const double origin[3]) {
    for (size_t r = 0; r < outlines->count; r++) {
        scene_points *ring = &outlines->rings[r];
        size_t kept = 1;
        for (size_t i = 1; i < ring->count; i++) {
            if (!is_too_short(ring->at[kept - 1], ring->at[i], origin)) {
                memmove(ring->at[kept++], ring->at[i], sizeof ring->at[i]);
            }
        }
        while (kept > 1 && is_too_short(ring->at[kept - 1], ring->at[0], origin)) {
            kept--;
        }
        ring->count = kept;
    }
    drop_flat_rings(outlines);
}

size_t outlines_vertex_count(const scene_outlines *outlines) {
    size_t count = 0;
    for (size_t r = 0; r < outlines->count; r++) {
        count += outlines->rings[r].count;
    }
    return count;
}

bounds outlines_bounds(const scene_outlines *outlines) {
    bounds box = bounds_empty();
    for (size_t r = 0; r < outlines->count; r++) {
        for (size_t i = 0; i < outlines->rings[r].count; i++) {
            bounds_add(&box, outlines->rings[r].at[i]);
        }
    }
    return box;
}

bool outlines_enclose(const scene_outlines *outlines, const double point[3]) {
    bool is_inside = false;
    for (size_t r = 0; r < outlines->count; r++) {
        const scene_points *ring = &outlines->rings[r];
        for (size_t i = 0; i < ring->count; i++) {
            const double *a = ring->at[i];
            const double *b = ring->at[(i + 1) % ring->count];
            if ((a[1] > point[1]) != (b[1] > point[1])) {
                is_inside ^= point[0] < a[0] + (point[1] - a[1]) / (b[1] - a[1]) * (b[0] - a[0]);
            }
        }
    }
    return is_inside;
}

bool outlines_copy(const scene_outlines *outlines, arena *storage, scene_outlines *copy) {
    scene_points *rings = arena_copy(storage, outlines->rings, outlines->count, sizeof *rings);
    if (!rings) {
        return false;
    }
    for (size_t r = 0; r < outlines->count; r++) {
        rings[r].at = arena_copy(storage, rings[r].at, rings[r].count, sizeof *rings[r].at);
        if (!rings[r].at) {
            return false;
        }
    }
    *copy = (scene_outlines){rings, outlines->count};
    return true;
}

uint64_t outlines_digest(uint64_t digest, const scene_outlines *outlines) {
    for (size_t r = 0; r < outlines->count; r++) {
        const scene_points *ring = &outlines->rings[r];
        digest = digest_bytes(digest, ring->at, ring->count * sizeof *ring->at);
    }
    return digest;
}
