/* Where in a scene an agent may be: clear of obstacles, in the walkable area, within the edges. */
#ifndef THRONG_SCENE_GEOMETRY_FREE_SPACE_H
#define THRONG_SCENE_GEOMETRY_FREE_SPACE_H

#include "scene/geometry/shape_index.h"

typedef struct free_space {
    const throng_scene *scene;
    shape_index obstacles, walkable;
} free_space;

typedef enum hindrance {
    HINDRANCE_NONE,
    HINDRANCE_EDGE,
    HINDRANCE_OBSTACLE,
    HINDRANCE_WALKABLE
} hindrance;

throng_status free_space_create(const throng_scene *scene, arena *storage, free_space *space,
                                throng_error *error);

uint64_t free_space_size(const throng_scene *scene); /* in bytes */

/* What keeps a body from standing at a point. */
hindrance free_space_hindrance(const free_space *space, const double point[3], double radius);

/* Such as "inside an obstacle". */
const char *hindrance_text(hindrance found);

/* True only if no point within `reach` is free. */
bool free_space_rules_out(const free_space *space, const double point[3], double reach);

#endif
