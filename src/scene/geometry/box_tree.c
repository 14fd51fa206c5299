#include "scene/geometry/box_tree.h"

#include "support/digest.h"
#include "support/memory.h"

typedef struct placed_item {
    double middle[3];
    uint32_t item;
} placed_item;

/* Moves the `lower` items that are least along an axis in front of the rest. */
static void split_along(placed_item *items, size_t count, size_t lower, int axis) {
    ptrdiff_t border = (ptrdiff_t)lower;
    ptrdiff_t low = 0;
    ptrdiff_t high = (ptrdiff_t)count - 1;
    while (low < high) {
        /* A scattered pivot, since outlines come in orders that defeat any fixed choice. */
        uint64_t scatter = scramble((uint64_t)(low * 31 + high));
        double pivot = items[low + (ptrdiff_t)(scatter % (uint64_t)(high - low + 1))].middle[axis];
        ptrdiff_t up = low;
        ptrdiff_t down = high;
        while (up <= down) {
            if (items[up].middle[axis] < pivot) {
                up++;
            } else if (items[down].middle[axis] > pivot) {
                down--;
            } else {
                placed_item held = items[up];
                items[up++] = items[down];
                items[down--] = held;
            }
        }
        low = down < border ? up : low;
        high = up > border ? down : high;
    }
}

/* Orders the items of a branch that has room for `span`, by splitting across their widest spread.
 */
static void order_branch(placed_item *items, size_t count, size_t span) {
    if (count <= ITEMS_IN_LEAF) {
        return;
    }
    size_t lower = span / 2;
    while (lower >= count) {
        lower /= 2;
    }
    bounds middles = bounds_empty();
    for (size_t i = 0; i < count; i++) {
        bounds_add(&middles, items[i].middle);
    }
    split_along(items, count, lower, bounds_longest_axis(&middles));
    order_branch(items, lower, lower);
    order_branch(items + lower, count - lower, lower);
}

static bool order_items(box_tree *tree, item_bounder *bound, const void *context, arena *storage) {
    tree->items = arena_allocate(storage, tree->count, sizeof *tree->items);
    placed_item *placed = tree->items ? memory_allocate(tree->count * sizeof *placed) : NULL;
    if (!placed) {
        return false;
    }
    for (size_t i = 0; i < tree->count; i++) {
        bounds box = bound(context, i);
        placed[i].item = (uint32_t)i;
        for (int axis = 0; axis < 3; axis++) {
            placed[i].middle[axis] = (box.min[axis] + box.max[axis]) / 2;
        }
    }
    order_branch(placed, tree->count, tree->leaves * ITEMS_IN_LEAF);
    for (size_t i = 0; i < tree->count; i++) {
        tree->items[i] = placed[i].item;
    }
    memory_release(placed);
    return true;
}

static size_t item_at(const box_tree *tree, size_t place) {
    return tree->items ? tree->items[place] : place;
}

static bool find_boxes(box_tree *tree, item_bounder *bound, const void *context, arena *storage) {
    tree->boxes = arena_allocate(storage, 2 * tree->leaves, sizeof *tree->boxes);
    if (!tree->boxes) {
        return false;
    }
    for (size_t branch = 0; branch < 2 * tree->leaves; branch++) {
        tree->boxes[branch] = bounds_empty();
    }
    for (size_t place = 0; place < tree->count; place++) {
        bounds own = bound(context, item_at(tree, place));
        bounds_join(&tree->boxes[tree->leaves + place / ITEMS_IN_LEAF], &own);
    }
    for (size_t branch = 2 * tree->leaves - 1; branch > 1; branch--) {
        bounds_join(&tree->boxes[branch / 2], &tree->boxes[branch]);
    }
    return true;
}

static box_tree bare_tree(size_t count) {
    box_tree tree = {.count = count, .leaves = 1};
    while (tree.leaves * ITEMS_IN_LEAF < count) {
        tree.leaves *= 2;
    }
    return tree;
}

bool box_tree_create(size_t count, item_bounder *bound, const void *context, arena *storage,
                     box_tree *tree) {
    *tree = bare_tree(count);
    return (count <= ITEMS_IN_LEAF || order_items(tree, bound, context, storage)) &&
           find_boxes(tree, bound, context, storage);
}

bool box_tree_of_chain(size_t count, item_bounder *bound, const void *context, arena *storage,
                       box_tree *tree) {
    *tree = bare_tree(count);
    return find_boxes(tree, bound, context, storage);
}

static bool visit_leaf(const box_tree *tree, size_t leaf, item_visitor *visit, void *context) {
    size_t end = (leaf + 1) * ITEMS_IN_LEAF;
    for (size_t place = leaf * ITEMS_IN_LEAF; place < end && place < tree->count; place++) {
        if (visit(context, item_at(tree, place))) {
            return true;
        }
    }
    return false;
}

bool box_tree_search(const box_tree *tree, const bounds *box, item_visitor *visit, void *context) {
    for (size_t branch = tree->count > 0; branch > 0;) {
        bool meets = bounds_meet(&tree->boxes[branch], box);
        if (meets && branch < tree->leaves) {
            branch *= 2;
            continue;
        }
        if (meets && visit_leaf(tree, branch - tree->leaves, visit, context)) {
            return true;
        }
        /* Up past every second child, and across. */
        while (branch % 2 == 1) {
            branch /= 2;
        }
        branch += branch > 0;
    }
    return false;
}
