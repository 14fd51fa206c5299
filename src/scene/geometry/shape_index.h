/* A tree of boxes over obstacles or outlines, to ask what is at or near a point. */
#ifndef THRONG_SCENE_GEOMETRY_SHAPE_INDEX_H
#define THRONG_SCENE_GEOMETRY_SHAPE_INDEX_H

#include "scene/geometry/box_tree.h"

/* All zero is an index of nothing. */
typedef struct shape_index {
    struct index_shape *shapes;
    box_tree tree;
    size_t count;
    uint32_t dims;
    bool has_edges;
} shape_index;

throng_status index_obstacles(const scene_obstacle *obstacles, size_t count, uint32_t dims,
                              arena *storage, shape_index *index, throng_error *error);
throng_status index_outlines(const scene_outlines *outlines, arena *storage, shape_index *index,
                             throng_error *error);

/* About how many bytes an index takes. */
uint64_t index_size(size_t solids, size_t vertices);

bounds index_bounds(const shape_index *index);

/* Whether a sphere, a box or an outline's edge is nearer than `reach`. */
bool index_is_near(const shape_index *index, const double point[3], double reach);

/* Whether the point is inside a shape, at least `depth` from its surface. With a depth above 0,
 * it may say no where shapes overlap. */
bool index_encloses(const shape_index *index, const double point[3], double depth);

#endif
