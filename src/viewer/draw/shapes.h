/* Sketching a scene's shapes. */
#ifndef THRONG_VIEWER_SHAPES_H
#define THRONG_VIEWER_SHAPES_H

#include "viewer/draw/sketch.h"

/* Any point past the last is the first. */
vec3 shape_point(const throng_scene_info *info, const throng_shape *shape, size_t index);

void sketch_box_faces(sketch *drawing, uint32_t dims, vec3 low, vec3 high, colour fill);

/* `pens` has one for each axis, for the edges that bound it. */
void sketch_box_edges(sketch *drawing, uint32_t dims, vec3 low, vec3 high, const pen pens[3]);

void sketch_outline(sketch *drawing, const throng_scene_info *info, const throng_shape *shape,
                    pen line);

/* Triangles that wind round the inside of a ring, for the stencil buffer. */
void sketch_winding(sketch *drawing, const throng_scene_info *info, const throng_shape *ring);

/* Any shape. A ring is not filled: that takes its winding. */
void sketch_shape(sketch *drawing, const throng_scene_info *info, const throng_shape *shape,
                  colour fill, pen edge);

#endif
