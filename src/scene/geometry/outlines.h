/* Outlines from WKT and from grid maps, in one canonical form. */
#ifndef THRONG_SCENE_GEOMETRY_OUTLINES_H
#define THRONG_SCENE_GEOMETRY_OUTLINES_H

#include "scene/geometry/box_tree.h"

/* Both give the outlines of an area, with its inside on the left. `name` is the file's, for
 * messages, or NULL if the text is part of the scene. */
throng_status outlines_from_wkt(const char *text, const char *name, arena *storage,
                                scene_outlines *outlines, throng_error *error);
throng_status outlines_from_map(const char *text, const char *name, arena *storage,
                                scene_outlines *outlines, throng_error *error);

/* The same for one ring, of either winding, whose points it takes over. It must not touch itself.
 */
throng_status outlines_from_ring(scene_points ring, arena *storage, scene_outlines *outlines,
                                 throng_error *error);

/* False if memory has run out. */
bool outlines_copy(const scene_outlines *outlines, arena *storage, scene_outlines *copy);
uint64_t outlines_digest(uint64_t digest, const scene_outlines *outlines);

void ring_reverse(scene_points *ring);

/* Where an edge ends. Each has the number of its first corner. */
static inline const double *ring_next(const scene_points *ring, size_t edge) {
    return ring->at[edge + 1 < ring->count ? edge + 1 : 0];
}

/* Positive if `point` is on the left of the line from `from` to `to`. */
static inline double leftness_of(const double from[3], const double to[3], const double point[3]) {
    return (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0]);
}

/* A tree over its edges. False if memory has run out. */
bool ring_tree_create(const scene_points *ring, arena *storage, box_tree *edges);

/* Where edges cross, counted up to just past `most`. False if memory has run out. */
bool outlines_count_crossings(const scene_outlines *outlines, size_t most, size_t *crossings);

/* Drops repeated points and those in the middle of a straight edge, starts each ring at its least
 * point and sorts the rings. So one shape gives the same outlines however it was written. */
void outlines_normalise(scene_outlines *outlines);

/* Drops the edges that floats measured from `origin` cannot resolve, and rings that this leaves
 * without an inside. */
void outlines_drop_short_edges(scene_outlines *outlines, const double origin[3]);

size_t outlines_vertex_count(const scene_outlines *outlines);
bounds outlines_bounds(const scene_outlines *outlines);

/* It looks at every edge; shape_index.h is for many questions. */
bool outlines_enclose(const scene_outlines *outlines, const double point[3]);

#endif
