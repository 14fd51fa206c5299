/* A tree of boxes over pieces of wall, or over places. */
#ifndef THRONG_PIPELINE_PIECE_TREE_H
#define THRONG_PIPELINE_PIECE_TREE_H

#include "shared/layout.h"
#include "support/table.h"

/* Reorders the pieces from `first` on, and appends a tree over them to `boxes`. */
tree build_piece_tree(table *pieces, uint32_t first, table *boxes);

#endif
