/* Changes to a tree, by path, that can be taken back. A step of a path is a key, a name, an index,
 * "+" for a new last item or "-1" for the last. */
#ifndef THRONG_SCENE_INPUT_TREE_EDIT_H
#define THRONG_SCENE_INPUT_TREE_EDIT_H

#include "scene/input/tree.h"
#include "support/array.h"

/* Start from the first two fields, and end with tree_edit_keep or tree_edit_undo. */
typedef struct tree_edit {
    node *root;
    arena *storage; /* the tree's */
    growing_array history;
    /* The last item that was found in a long list, so that filling one takes linear time. */
    const node *long_list;
    node *item;
    size_t index;
} tree_edit;

/* Puts `value` at `path`, making what is missing on the way. An empty value removes what is there,
 * and an empty path is the root. The value's nodes must be in the tree's storage. */
throng_status tree_edit_set(tree_edit *edit, const char *path, const node *value,
                            throng_error *error);

/* Applies one "path=value", whose value is YAML. */
throng_status tree_edit_override(tree_edit *edit, const char *override, throng_error *error);

/* Takes `item` out of its parent. `before` is the sibling in front of it, or NULL. */
throng_status tree_edit_remove(tree_edit *edit, node *before, node *item, throng_error *error);

void tree_edit_keep(tree_edit *edit);
void tree_edit_undo(tree_edit *edit);

/* The node at `path`, or NULL if there is none. */
node *tree_find(node *root, const char *path);

#endif
