/* Puts pieces in the order of a tree of boxes, and lays that out for the kernels. */
#include "scene/geometry/box_tree.h"

#include "backend/pipeline/plan/piece_tree.h"

_Static_assert(ITEMS_IN_LEAF == LEAF_SIZE, "the kernels walk the same tree");

static bounds piece_bounds(const void *context, size_t item) {
    const piece *part = (const piece *)context + item;
    bounds round;
    for (int axis = 0; axis < 3; axis++) {
        float a = part->a.high[axis];
        float b = part->b.high[axis];
        /* A piece's points are more precise than its box's. */
        float pad = part->radius + 0x1p-22F * (fmaxf(fabsf(a), fabsf(b)) + part->radius);
        round.min[axis] = fminf(a, b) - pad;
        round.max[axis] = fmaxf(a, b) + pad;
    }
    return round;
}

/* Follows each cycle of the order, so that it needs no second copy. It uses the order up. */
static void reorder(piece *parts, uint32_t *order, size_t count) {
    for (uint32_t start = 0; order && start < count; start++) {
        piece held = parts[start];
        uint32_t place = start;
        while (order[place] != start) {
            uint32_t next = order[place];
            parts[place] = parts[next];
            order[place] = place;
            place = next;
        }
        parts[place] = held;
        order[place] = place;
    }
}

static void append_boxes(const box_tree *made, table *boxes) {
    for (size_t branch = 0; branch < 2 * made->leaves; branch++) {
        box narrowed = {{0}, {0}};
        for (int axis = 0; axis < 3; axis++) {
            narrowed.low[axis] = (float)made->boxes[branch].min[axis];
            narrowed.high[axis] = (float)made->boxes[branch].max[axis];
        }
        table_append(boxes, &narrowed, sizeof narrowed);
    }
}

tree build_piece_tree(table *pieces, uint32_t first, table *boxes) {
    if (pieces->failed || pieces->count == first) {
        return (tree){0};
    }
    piece *parts = (piece *)pieces->data + first;
    tree shape = {
        .first_item = first, .item_count = pieces->count - first, .first_box = boxes->count};
    arena scratch = {0};
    box_tree made;
    if (box_tree_create(shape.item_count, piece_bounds, parts, &scratch, &made)) {
        shape.leaves = (uint)made.leaves;
        reorder(parts, made.items, made.count);
        append_boxes(&made, boxes);
    } else {
        boxes->failed = true;
    }
    arena_destroy(&scratch);
    return shape;
}
