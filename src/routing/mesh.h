/* The plane cut into convex cells that no fence passes through, by a binary tree of lines. */
#ifndef THRONG_ROUTING_MESH_H
#define THRONG_ROUTING_MESH_H

#include "routing/fences.h"

/* branches[1] is to the left of the line. Each is a split, or ROUTE_CELL and a cell. */
typedef struct split {
    stretch line;
    uint32_t branches[2];
    uint32_t parent;
} split;

typedef struct cell {
    uint32_t parent;
    uint32_t first_vertex, vertex_count;
    uint32_t first_post, post_count;
    bool is_free;
} cell;

/* An opening between two free cells. cells[1] is to the left of the line. */
typedef struct portal {
    stretch line;
    uint32_t cells[2];
} portal;

/* The members of cell c are items[starts[c]] up to items[starts[c + 1]]. */
typedef struct cell_index {
    uint32_t *starts, *items;
} cell_index;

typedef struct mesh {
    fences fences;
    double tolerance;
    uint32_t top; /* the branch that is the whole plane */
    LIST(split) splits;
    LIST(cell) cells;
    LIST(xy) vertices;
    LIST(uint32_t) near_posts;
    LIST(portal) portals;
    cell_index portals_of, corners_of;
} mesh;

/* Each cell lists the posts within `reach`. False if memory has run out. Destroy it either way. */
bool mesh_create(const barriers *walls, double radius, double reach, mesh *out);
void mesh_destroy(mesh *self);

/* The part of mesh_create that makes the splits, cells and portals. */
bool mesh_divide(mesh *self, const barriers *walls, double reach);

/* Visits the free cells just beside a line, on its left if `side` is 1 and its right if -1. */
typedef void stretch_visitor(void *context, uint32_t cell_number, stretch part);
void mesh_visit_beside(const mesh *self, uint32_t branch, stretch line, double side,
                       stretch_visitor *visit, void *context);

/* Visits the free cells that touch a point. With a corner, only those on its open side. */
typedef void cell_visitor(void *context, uint32_t cell_number);
void mesh_visit_at(const mesh *self, xy point, const corner *round, cell_visitor *visit,
                   void *context);

#endif
