/* Builds the tree level by level, splitting each node's pieces across their widest spread. */
#include "backend/pipeline/plan/piece_tree.h"

#include "backend/pipeline/plan/plan.h"

#include <math.h>
#include <stdlib.h>

static const box EMPTY = {{INFINITY, INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, -INFINITY, 0}};

static float middle(const piece *part, int axis) {
    return (part->a.high[axis] + part->b.high[axis]) / 2;
}

static int compare_along(const piece *a, const piece *b, int axis) {
    return (middle(a, axis) > middle(b, axis)) - (middle(a, axis) < middle(b, axis));
}

static int compare_x(const void *a, const void *b) {
    return compare_along(a, b, 0);
}

static int compare_y(const void *a, const void *b) {
    return compare_along(a, b, 1);
}

static int compare_z(const void *a, const void *b) {
    return compare_along(a, b, 2);
}

static box bound_pieces(const piece *parts, size_t count) {
    box bounds = EMPTY;
    for (size_t k = 0; k < count; k++) {
        for (int axis = 0; axis < 3; axis++) {
            float a = parts[k].a.high[axis];
            float b = parts[k].b.high[axis];
            /* A piece's points are more precise than its box's. */
            float pad = parts[k].radius + 0x1p-22F * (fmaxf(fabsf(a), fabsf(b)) + parts[k].radius);
            bounds.low[axis] = fminf(bounds.low[axis], fminf(a, b) - pad);
            bounds.high[axis] = fmaxf(bounds.high[axis], fmaxf(a, b) + pad);
        }
    }
    return bounds;
}

static void sort_across_widest(piece *parts, size_t count) {
    static int (*const comparisons[3])(const void *, const void *) = {compare_x, compare_y,
                                                                      compare_z};
    box middles = EMPTY;
    for (size_t k = 0; k < count; k++) {
        for (int axis = 0; axis < 3; axis++) {
            middles.low[axis] = fminf(middles.low[axis], middle(&parts[k], axis));
            middles.high[axis] = fmaxf(middles.high[axis], middle(&parts[k], axis));
        }
    }
    vec spread = middles.high - middles.low;
    int widest = spread[1] > spread[0] ? 1 : 0;
    widest = spread[2] > spread[widest] ? 2 : widest;
    qsort(parts, count, sizeof *parts, comparisons[widest]);
}

tree build_piece_tree(table *pieces, uint32_t first, table *boxes) {
    if (pieces->failed || pieces->count == first) {
        return (tree){0};
    }
    tree shape = {.first_item = first, .item_count = pieces->count - first};
    shape.leaves = (uint)power_of_two_from((double)shape.item_count / LEAF_SIZE);
    shape.first_box = table_append(boxes, &EMPTY, sizeof EMPTY);

    piece *parts = (piece *)pieces->data + first;
    for (size_t width = 1; width <= shape.leaves; width *= 2) {
        size_t span = shape.leaves / width * LEAF_SIZE;
        for (size_t start = 0; start < width * span; start += span) {
            box bounds = EMPTY;
            if (start < shape.item_count) {
                size_t count = shape.item_count - start < span ? shape.item_count - start : span;
                sort_across_widest(parts + start, count);
                bounds = bound_pieces(parts + start, count);
            }
            table_append(boxes, &bounds, sizeof bounds);
        }
    }
    return shape;
}
