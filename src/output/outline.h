/* The shapes of a 2D scene as lists of corners, and boxes round them. */
#ifndef THRONG_OUTPUT_OUTLINE_H
#define THRONG_OUTPUT_OUTLINE_H

#include "throng.h"

typedef struct corner {
    double x, y;
} corner;

typedef struct extent {
    corner low, high;
} extent;

/* A disc becomes a polygon just inside it. Discs and boxes run clockwise, like an obstacle's ring.
 * An index past the last corner starts again at the first. */
size_t outline_corner_count(const throng_shape *shape);
corner outline_corner(const throng_shape *shape, size_t index);

bool is_wall(const throng_shape *shape);

extent extent_of_nothing(void);
void extent_include(extent *box, corner point);

/* Where agents can be: the box round the walkable area, if there is one, and otherwise round the
 * scene and `visited` with a margin; in both cases cut off at the world's closed edges. */
extent extent_of_floor(const throng_scene *scene, extent visited);

#endif
