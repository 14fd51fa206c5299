/* What follows from a scene's contents: its origin, its shapes for drawing and its size. */
#ifndef THRONG_SCENE_EXTENT_H
#define THRONG_SCENE_EXTENT_H

#include "scene/scene.h"

throng_status scene_choose_origin(throng_scene *scene, throng_error *error);
throng_status scene_list_shapes(throng_scene *scene, throng_error *error);

/* Sets `min` and `max` of a scene without a world, from its shapes and agents. */
void scene_measure(throng_scene *scene);

#endif
