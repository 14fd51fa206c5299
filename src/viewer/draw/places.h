/* A crowd's exits, sources, counting lines, areas and doors. */
#ifndef THRONG_VIEWER_PLACES_H
#define THRONG_VIEWER_PLACES_H

#include "viewer/draw/scenery.h"
#include "viewer/text/overlay.h"

/* Leaves out a door, which changes, and any shape that is no place's. */
void places_add(scenery *set, const throng_scene_info *info, const throng_shape *shape);

/* As they are now. */
void places_sketch_doors(sketch *drawing, const throng_scene *scene, const throng_scene_info *info,
                         const throng_world *world);

/* The colour of the floor in the places of one of the scenery's `zones`. */
colour places_tint(const theme *look, size_t zone);

/* Writes each place's name above it, as far as they do not cover each other. */
void places_label(overlay *layer, const throng_scene *scene, const throng_scene_info *info,
                  const camera *cam);

#endif
