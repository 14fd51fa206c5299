/* Finding cells, and what each of them touches. */
#include "routing/mesh.h"
#include "support/memory.h"

void mesh_visit_beside(const mesh *self, uint32_t branch, stretch line, double side,
                       stretch_visitor *visit, void *context) {
    while (!(branch & ROUTE_CELL)) {
        const split *cut = &self->splits.at[branch];
        double height = stretch_height(&cut->line, line.origin);
        double rate = xy_cross(cut->line.direction, line.direction);
        double lowest = lesser(height + line.low * rate, height + line.high * rate);
        double highest = greater(height + line.low * rate, height + line.high * rate);
        bool goes_left = highest > self->tolerance;
        bool goes_right = lowest < -self->tolerance;
        if (goes_left && goes_right) {
            stretch right = line;
            stretch_keep(&right, -height, -rate);
            stretch_keep(&line, height, rate);
            mesh_visit_beside(self, cut->branches[0], right, side, visit, context);
        } else if (!goes_left && !goes_right) {
            goes_left = side * xy_dot(cut->line.direction, line.direction) > 0;
        }
        branch = cut->branches[goes_left];
    }
    if (self->cells.at[branch & ~ROUTE_CELL].is_free) {
        visit(context, branch & ~ROUTE_CELL, line);
    }
}

static bool is_behind(const mesh *self, const cell *part, const corner *round) {
    xy sum = {0, 0};
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        sum = xy_add(sum, xy_subtract(self->vertices.at[part->first_vertex + i], round->at));
    }
    return xy_cross(round->right, sum) > 0 && xy_cross(sum, round->left) > 0;
}

static void visit_branch_at(const mesh *self, uint32_t branch, xy point, const corner *round,
                            cell_visitor *visit, void *context) {
    while (!(branch & ROUTE_CELL)) {
        const split *cut = &self->splits.at[branch];
        double height = stretch_height(&cut->line, point);
        if (fabs(height) <= self->tolerance) {
            visit_branch_at(self, cut->branches[height <= 0], point, round, visit, context);
        }
        branch = cut->branches[height > 0];
    }
    const cell *found = &self->cells.at[branch & ~ROUTE_CELL];
    if (found->is_free && !(round && is_behind(self, found, round))) {
        visit(context, branch & ~ROUTE_CELL);
    }
}

void mesh_visit_at(const mesh *self, xy point, const corner *round, cell_visitor *visit,
                   void *context) {
    visit_branch_at(self, self->top, point, round, visit, context);
}

typedef struct membership {
    uint32_t cell, item;
} membership;

typedef struct memberships {
    LIST(membership) all;
    uint32_t item;
    bool failed;
} memberships;

static void add_membership(void *context, uint32_t cell_number) {
    memberships *found = context;
    APPEND(found->all, ((membership){cell_number, found->item}), &found->failed);
}

/* Frees `found`. */
static bool sort_by_cell(memberships *found, uint32_t cell_count, cell_index *index) {
    index->starts = memory_zeroed((size_t)cell_count + 2, sizeof *index->starts);
    index->items = memory_zeroed((size_t)found->all.count + 1, sizeof *index->items);
    bool done = !found->failed && index->starts && index->items;
    if (done) {
        for (uint32_t i = 0; i < found->all.count; i++) {
            index->starts[found->all.at[i].cell + 2]++;
        }
        for (uint32_t c = 0; c < cell_count; c++) {
            index->starts[c + 2] += index->starts[c + 1];
        }
        for (uint32_t i = 0; i < found->all.count; i++) {
            index->items[index->starts[found->all.at[i].cell + 1]++] = found->all.at[i].item;
        }
    }
    memory_release(found->all.at);
    return done;
}

static bool index_portals(mesh *self) {
    memberships found = {0};
    for (; found.item < self->portals.count; found.item++) {
        add_membership(&found, self->portals.at[found.item].cells[0]);
        add_membership(&found, self->portals.at[found.item].cells[1]);
    }
    return sort_by_cell(&found, self->cells.count, &self->portals_of);
}

static bool index_corners(mesh *self) {
    memberships found = {0};
    for (; found.item < self->fences.corners.count; found.item++) {
        const corner *round = &self->fences.corners.at[found.item];
        mesh_visit_at(self, round->at, round, add_membership, &found);
    }
    return sort_by_cell(&found, self->cells.count, &self->corners_of);
}

bool mesh_create(const barriers *walls, double radius, double reach, mesh *out) {
    *out = (mesh){.tolerance = walls->tolerance};
    return fences_create(walls, radius, &out->fences) && mesh_divide(out, walls, reach) &&
           index_portals(out) && index_corners(out);
}

void mesh_destroy(mesh *self) {
    fences_destroy(&self->fences);
    memory_release(self->splits.at);
    memory_release(self->cells.at);
    memory_release(self->vertices.at);
    memory_release(self->near_posts.at);
    memory_release(self->portals.at);
    memory_release(self->portals_of.starts);
    memory_release(self->portals_of.items);
    memory_release(self->corners_of.starts);
    memory_release(self->corners_of.items);
}
