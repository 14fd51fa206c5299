/* A tree of boxes over numbered items, to find those in a part of space. */
#ifndef THRONG_SCENE_GEOMETRY_BOX_TREE_H
#define THRONG_SCENE_GEOMETRY_BOX_TREE_H

#include "scene/geometry/space.h"
#include "support/arena.h"

#define ITEMS_IN_LEAF 4

/* All zero is a tree of nothing. */
typedef struct box_tree {
    bounds *boxes;   /* the root is at 1, and the children of k are at 2k and 2k + 1 */
    uint32_t *items; /* through the leaves in order; NULL if that is their own order */
    size_t count;
    size_t leaves; /* a power of two, so the last may be empty */
} box_tree;

typedef bounds item_bounder(const void *context, size_t item);

/* Both are false if memory has run out. A chain's items lie beside each other already. */
bool box_tree_create(size_t count, item_bounder *bound, const void *context, arena *storage,
                     box_tree *tree);
bool box_tree_of_chain(size_t count, item_bounder *bound, const void *context, arena *storage,
                       box_tree *tree);

/* The most bytes that a tree takes for each item, while it is made. */
#define TREE_BYTES_PER_ITEM 84

static inline bounds box_tree_bounds(const box_tree *tree) {
    return tree->count > 0 ? tree->boxes[1] : bounds_empty();
}

/* True ends the search. */
typedef bool item_visitor(void *context, size_t item);

/* Visits the items that meet `box`, and a few beside them. True if a visit ended it. */
bool box_tree_search(const box_tree *tree, const bounds *box, item_visitor *visit, void *context);

#endif
