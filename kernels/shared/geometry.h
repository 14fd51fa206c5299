/* Space, walls, and what finds things among them: the grid, trees of boxes and the wall map. */
#ifndef THRONG_GEOMETRY_H
#define THRONG_GEOMETRY_H

#include "shared/columns.h"

/* A point of the scene as the sum of two floats, so that offsets to it keep their precision. */
typedef struct landmark {
    vec high, low;
} landmark;

typedef struct box {
    vec low, high;
} box;

typedef struct space {
    vec low, high;   /* infinite on an axis that does not wrap */
    vec period;      /* the width of an axis that wraps, else 0 */
    vec half_period; /* infinite on an axis that does not wrap */
    box walls;       /* infinite on an axis that does not bounce */
    box range;       /* that no agent leaves: see containment.cl */
    vec finest;      /* see storable */
    float rounding;  /* more than a position can lose when it moves by a period */
    uint wraps;
} space;

/* Space is cut into cells without end, which fold onto a table whose sides are powers of two. */
typedef struct grid {
    vec corner;
    vec cells_per_unit;
    int4 mask; /* each side of the table, less one */
} grid;

typedef enum piece_kind {
    PIECE_EDGE,    /* the half-space behind point a, with normal b */
    PIECE_SPHERE,  /* round a */
    PIECE_BOX,     /* from a to b */
    PIECE_SEGMENT, /* from a to b, in 2D */
} piece_kind;

/* A convex part of a wall. */
typedef struct piece {
    landmark a, b;
    float radius;
    uint kind;
    uint number; /* breaks ties */
} piece;

#define LEAF_SIZE 4

/* One launch bounds this many levels of a tree. */
#define LEVELS_PER_LAUNCH 4

/* A complete binary tree of boxes over a list of items. The root is node 1, the children of n are
 * 2n and 2n + 1, and node leaves + k holds the LEAF_SIZE items from k * LEAF_SIZE on. */
typedef struct tree {
    uint first_item, item_count;
    uint first_box;
    uint leaves; /* a power of two, or 0 if there is no tree */
} tree;

/* A lattice of points, each with a list of the pieces of wall that are near it. */
typedef struct wall_map {
    vec corner; /* the first point */
    vec last;   /* the last point's place along each axis */
    uint row_size, layer_size;
    float spacing, points_per_unit;
} wall_map;

/* An entry in a point's list, which is in order of distance. The first and last entries name no
 * piece, and give the distance within which the list is complete. */
typedef struct sighting {
    float distance; /* less all that rounding could add */
    uint piece;
} sighting;

/* Trying each member of a group up to this size is quicker than a tree. */
#define LARGEST_PLAIN_ROSTER 24

/* A group whose nearest member somebody seeks. Its list has room for `members.item_count`. */
typedef struct roster {
    uint seekers;
    uint bits; /* its own grid has 2^bits cells along each axis; 0 to leave the list unsorted */
    uint first_recruit; /* where the list is before it is sorted */
    tree members;
} roster;

typedef struct member {
    vec position;
    uint id, slot;
} member;

#endif
