#include "scene/geometry/shape_index.h"

#include "scene/geometry/outlines.h"
#include "support/error.h"

enum {
    LEAF_SIZE = 4
};

/* A sphere, a box, or one edge of an outline. */
typedef struct index_piece {
    const scene_obstacle *solid; /* NULL for an edge */
    const double *from, *to;
    double order; /* while sorting */
} index_piece;

static bounds piece_bounds(const index_piece *piece, uint32_t dims) {
    if (piece->solid && piece->solid->kind == OBSTACLE_SPHERE) {
        return bounds_of_ball(piece->solid->centre, piece->solid->radius, dims);
    }
    bounds box = bounds_empty();
    bounds_add(&box, piece->from);
    bounds_add(&box, piece->to);
    return box;
}

/* ---- Building -------------------------------------------------------------------------------- */

/* Moves the lower half of the pieces, by `order`, in front of the upper half. */
static void split_at_median(index_piece *pieces, size_t count) {
    ptrdiff_t middle = (ptrdiff_t)count / 2;
    ptrdiff_t low = 0;
    ptrdiff_t high = (ptrdiff_t)count - 1;
    while (low < high) {
        /* A scattered pivot, since outlines come in orders that defeat any fixed choice. */
        uint64_t scatter = ((uint64_t)(low * 31 + high) * 0x9E3779B97F4A7C15U) >> 32;
        double pivot = pieces[low + (ptrdiff_t)(scatter % (uint64_t)(high - low + 1))].order;
        ptrdiff_t up = low;
        ptrdiff_t down = high;
        while (up <= down) {
            if (pieces[up].order < pivot) {
                up++;
            } else if (pieces[down].order > pivot) {
                down--;
            } else {
                index_piece held = pieces[up];
                pieces[up++] = pieces[down];
                pieces[down--] = held;
            }
        }
        low = down < middle ? up : low;
        high = up > middle ? down : high;
    }
}

static void build_branch(shape_index *index, size_t branch, index_piece *pieces, size_t count) {
    bounds *box = &index->boxes[branch];
    bounds middles = bounds_empty();
    *box = bounds_empty();
    for (size_t i = 0; i < count; i++) {
        const double *from = pieces[i].from;
        const double *to = pieces[i].to;
        bounds own = piece_bounds(&pieces[i], index->dims);
        bounds_join(box, &own);
        bounds_add(&middles, (double[3]){from[0] + to[0], from[1] + to[1], from[2] + to[2]});
    }
    if (count <= LEAF_SIZE) {
        return;
    }
    int axis = bounds_longest_axis(&middles);
    for (size_t i = 0; i < count; i++) {
        pieces[i].order = pieces[i].from[axis] + pieces[i].to[axis];
    }
    split_at_median(pieces, count);
    build_branch(index, 2 * branch, pieces, count / 2);
    build_branch(index, 2 * branch + 1, pieces + count / 2, count - count / 2);
}

static void add_edges(shape_index *index, const scene_outlines *outlines) {
    for (size_t r = 0; r < outlines->count; r++) {
        const scene_points *ring = &outlines->rings[r];
        for (size_t i = 0; i < ring->count; i++) {
            index->pieces[index->count++] =
                (index_piece){.from = ring->at[i], .to = ring->at[(i + 1) % ring->count]};
        }
    }
}

size_t count_pieces(const scene_obstacle *obstacles, size_t count) {
    size_t pieces = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_polygon = obstacles[i].kind == OBSTACLE_POLYGON;
        pieces += is_polygon ? outlines_vertex_count(&obstacles[i].outlines) : 1;
    }
    return pieces;
}

uint64_t index_size(size_t pieces) {
    return (uint64_t)pieces * (sizeof(index_piece) + sizeof(bounds));
}

throng_status index_obstacles(const scene_obstacle *obstacles, size_t count, uint32_t dims,
                              arena *storage, shape_index *index, throng_error *error) {
    size_t room = count_pieces(obstacles, count);
    *index = (shape_index){
        .pieces = arena_allocate(storage, room, sizeof(index_piece)),
        .boxes = arena_allocate(storage, room + 2, sizeof(bounds)),
        .dims = dims,
    };
    if (!index->pieces || !index->boxes) {
        return fail_memory(error);
    }
    for (const scene_obstacle *shape = obstacles; count > 0; shape++, count--) {
        if (shape->kind == OBSTACLE_POLYGON) {
            add_edges(index, &shape->outlines);
            index->has_edges = true;
        } else if (shape->kind == OBSTACLE_SPHERE) {
            index->pieces[index->count++] = (index_piece){shape, shape->centre, shape->centre, 0};
        } else {
            index->pieces[index->count++] =
                (index_piece){shape, shape->corners[0], shape->corners[1], 0};
        }
    }
    build_branch(index, 1, index->pieces, index->count);
    return THRONG_OK;
}

throng_status index_outlines(const scene_outlines *outlines, arena *storage, shape_index *index,
                             throng_error *error) {
    scene_obstacle polygon = {.kind = OBSTACLE_POLYGON, .outlines = *outlines};
    return index_obstacles(&polygon, 1, 2, storage, index, error);
}

bounds index_bounds(const shape_index *index) {
    return index->count > 0 ? index->boxes[1] : bounds_empty();
}

/* ---- Asking ---------------------------------------------------------------------------------- */

typedef struct index_query {
    /* Called for the pieces that may meet `box`. True ends the search. */
    bool (*visit)(struct index_query *query, const index_piece *piece);
    bounds box;
    const double *point;
    double reach;
    uint32_t dims;
    int winding;
} index_query;

static bool search_branch(const shape_index *index, index_query *query, size_t branch,
                          const index_piece *pieces, size_t count) {
    if (!bounds_meet(&index->boxes[branch], &query->box)) {
        return false;
    }
    if (count > LEAF_SIZE) {
        return search_branch(index, query, 2 * branch, pieces, count / 2) ||
               search_branch(index, query, 2 * branch + 1, pieces + count / 2, count - count / 2);
    }
    for (size_t i = 0; i < count; i++) {
        if (query->visit(query, &pieces[i])) {
            return true;
        }
    }
    return false;
}

static bool search(const shape_index *index, index_query *query) {
    return index->count > 0 && search_branch(index, query, 1, index->pieces, index->count);
}

static double edge_distance(const index_piece *edge, const double point[3]) {
    const double along[3] = {edge->to[0] - edge->from[0], edge->to[1] - edge->from[1], 0};
    double offset[3] = {point[0] - edge->from[0], point[1] - edge->from[1], 0};
    double share = (offset[0] * along[0] + offset[1] * along[1]) / squared_length(along);
    share = clamped(share, 0, 1);
    offset[0] -= share * along[0];
    offset[1] -= share * along[1];
    return sqrt(squared_length(offset));
}

/* Negative inside a sphere or a box. */
static double piece_distance(const index_piece *piece, const double point[3], uint32_t dims) {
    if (!piece->solid) {
        return edge_distance(piece, point);
    }
    if (piece->solid->kind == OBSTACLE_SPHERE) {
        return sqrt(squared_distance(point, piece->solid->centre)) - piece->solid->radius;
    }
    double outside[3] = {0};
    double furthest = -INFINITY;
    for (uint32_t axis = 0; axis < dims; axis++) {
        double beyond = greater(piece->from[axis] - point[axis], point[axis] - piece->to[axis]);
        outside[axis] = greater(beyond, 0);
        furthest = greater(furthest, beyond);
    }
    return furthest <= 0 ? furthest : sqrt(squared_length(outside));
}

static bool piece_is_near(index_query *query, const index_piece *piece) {
    return piece_distance(piece, query->point, query->dims) < query->reach;
}

bool index_is_near(const shape_index *index, const double point[3], double reach) {
    index_query query = {.visit = piece_is_near,
                         .box = bounds_of_ball(point, reach, index->dims),
                         .point = point,
                         .reach = reach,
                         .dims = index->dims};
    return search(index, &query);
}

/* Sums the edges that cross a ray along +x, by their direction. */
static bool piece_encloses(index_query *query, const index_piece *piece) {
    const double *point = query->point;
    if (piece->solid) {
        return piece_distance(piece, point, query->dims) < -query->reach;
    }
    const double *from = piece->from;
    const double *to = piece->to;
    bool rises = to[1] > point[1];
    if ((from[1] > point[1]) != rises) {
        double leftness =
            (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
        query->winding += rises ? leftness > 0 : -(leftness < 0);
    }
    return false;
}

bool index_encloses(const shape_index *index, const double point[3], double depth) {
    index_query query = {.visit = piece_encloses,
                         .box = bounds_of_ball(point, 0, index->dims),
                         .point = point,
                         .reach = depth,
                         .dims = index->dims};
    query.box.max[0] = index->has_edges ? INFINITY : point[0];
    if (search(index, &query)) {
        return true;
    }
    return query.winding != 0 && !(depth > 0 && index_is_near(index, point, depth));
}
