#include "scene/geometry/shape_index.h"

#include "scene/geometry/outlines.h"
#include "support/error.h"

enum {
    LONGEST_PLAIN_RING = 8
};

/* A sphere, a box, or one ring of an outline. */
typedef struct index_shape {
    const scene_obstacle *solid; /* NULL for a ring */
    const scene_points *ring;
    box_tree *edges; /* NULL if the ring is short */
} index_shape;

/* ---- Building -------------------------------------------------------------------------------- */

static bounds shape_bounds(const void *context, size_t item) {
    const shape_index *index = context;
    const index_shape *shape = &index->shapes[item];
    if (!shape->solid) {
        return outlines_bounds(&(scene_outlines){(scene_points *)shape->ring, 1});
    }
    if (shape->solid->kind == OBSTACLE_SPHERE) {
        return bounds_of_ball(shape->solid->centre, shape->solid->radius, index->dims);
    }
    return bounds_between(shape->solid->corners[0], shape->solid->corners[1]);
}

static bool add_ring(shape_index *index, const scene_points *ring, arena *storage) {
    index_shape *shape = &index->shapes[index->count++];
    shape->ring = ring;
    index->has_edges = true;
    if (ring->count <= LONGEST_PLAIN_RING) {
        return true;
    }
    shape->edges = arena_allocate(storage, 1, sizeof *shape->edges);
    return shape->edges && ring_tree_create(ring, storage, shape->edges);
}

throng_status index_obstacles(const scene_obstacle *obstacles, size_t count, uint32_t dims,
                              arena *storage, shape_index *index, throng_error *error) {
    size_t room = 0;
    for (size_t i = 0; i < count; i++) {
        room += obstacles[i].kind == OBSTACLE_POLYGON ? obstacles[i].outlines.count : 1;
    }
    *index =
        (shape_index){.shapes = arena_allocate(storage, room, sizeof(index_shape)), .dims = dims};
    bool has_room = index->shapes != NULL;
    for (size_t i = 0; has_room && i < count; i++) {
        const scene_outlines *outlines = &obstacles[i].outlines;
        if (obstacles[i].kind != OBSTACLE_POLYGON) {
            index->shapes[index->count++].solid = &obstacles[i];
        }
        for (size_t r = 0; has_room && r < outlines->count; r++) {
            has_room = add_ring(index, &outlines->rings[r], storage);
        }
    }
    if (!has_room || !box_tree_create(index->count, shape_bounds, index, storage, &index->tree)) {
        return fail_memory(error);
    }
    return THRONG_OK;
}

throng_status index_outlines(const scene_outlines *outlines, arena *storage, shape_index *index,
                             throng_error *error) {
    scene_obstacle polygon = {.kind = OBSTACLE_POLYGON, .outlines = *outlines};
    return index_obstacles(&polygon, 1, 2, storage, index, error);
}

uint64_t index_size(size_t solids, size_t vertices) {
    return (uint64_t)solids * (sizeof(index_shape) + TREE_BYTES_PER_ITEM) +
           (uint64_t)vertices * sizeof(bounds);
}

bounds index_bounds(const shape_index *index) {
    return box_tree_bounds(&index->tree);
}

/* ---- Asking ---------------------------------------------------------------------------------- */

typedef struct index_query {
    const shape_index *index;
    const double *point;
    double reach;
    const scene_points *ring; /* whose edges are being visited */
    int winding;
} index_query;

static bool search_ring(index_query *query, const index_shape *shape, const bounds *box,
                        item_visitor *visit) {
    query->ring = shape->ring;
    if (shape->edges) {
        return box_tree_search(shape->edges, box, visit, query);
    }
    for (size_t edge = 0; edge < shape->ring->count; edge++) {
        if (visit(query, edge)) {
            return true;
        }
    }
    return false;
}

/* Negative inside. */
static double solid_distance(const scene_obstacle *solid, const double point[3], uint32_t dims) {
    if (solid->kind == OBSTACLE_SPHERE) {
        return sqrt(squared_distance(point, solid->centre)) - solid->radius;
    }
    double outside[3] = {0};
    double furthest = -INFINITY;
    for (uint32_t axis = 0; axis < dims; axis++) {
        double beyond =
            greater(solid->corners[0][axis] - point[axis], point[axis] - solid->corners[1][axis]);
        outside[axis] = greater(beyond, 0);
        furthest = greater(furthest, beyond);
    }
    return furthest <= 0 ? furthest : sqrt(squared_length(outside));
}

static bool edge_is_near(void *context, size_t edge) {
    const index_query *query = context;
    const double *from = query->ring->at[edge];
    const double *to = ring_next(query->ring, edge);
    const double along[3] = {to[0] - from[0], to[1] - from[1], 0};
    double offset[3] = {query->point[0] - from[0], query->point[1] - from[1], 0};
    double share = (offset[0] * along[0] + offset[1] * along[1]) / squared_length(along);
    share = clamped(share, 0, 1);
    offset[0] -= share * along[0];
    offset[1] -= share * along[1];
    return sqrt(squared_length(offset)) < query->reach;
}

static bool shape_is_near(void *context, size_t item) {
    index_query *query = context;
    const index_shape *shape = &query->index->shapes[item];
    if (shape->solid) {
        return solid_distance(shape->solid, query->point, query->index->dims) < query->reach;
    }
    bounds ball = bounds_of_ball(query->point, query->reach, 2);
    return search_ring(query, shape, &ball, edge_is_near);
}

bool index_is_near(const shape_index *index, const double point[3], double reach) {
    index_query query = {.index = index, .point = point, .reach = reach};
    bounds ball = bounds_of_ball(point, reach, index->dims);
    return box_tree_search(&index->tree, &ball, shape_is_near, &query);
}

/* Sums the edges that cross a ray along +x, by their direction. */
static bool wind_round_edge(void *context, size_t edge) {
    index_query *query = context;
    const double *point = query->point;
    const double *from = query->ring->at[edge];
    const double *to = ring_next(query->ring, edge);
    bool rises = to[1] > point[1];
    if ((from[1] > point[1]) != rises) {
        double leftness = leftness_of(from, to, point);
        query->winding += rises ? leftness > 0 : -(leftness < 0);
    }
    return false;
}

static bool shape_encloses(void *context, size_t item) {
    index_query *query = context;
    const index_shape *shape = &query->index->shapes[item];
    if (shape->solid) {
        return solid_distance(shape->solid, query->point, query->index->dims) < -query->reach;
    }
    bounds ray = bounds_of_ball(query->point, 0, 2);
    ray.max[0] = INFINITY;
    return search_ring(query, shape, &ray, wind_round_edge);
}

/* Only a ring whose box holds the point can wind round it. */
bool index_encloses(const shape_index *index, const double point[3], double depth) {
    index_query query = {.index = index, .point = point, .reach = depth};
    bounds spot = bounds_of_ball(point, 0, index->dims);
    if (box_tree_search(&index->tree, &spot, shape_encloses, &query)) {
        return true;
    }
    return query.winding != 0 && !(depth > 0 && index_is_near(index, point, depth));
}
