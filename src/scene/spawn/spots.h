/* The spots at which a source's agents may enter. */
#ifndef THRONG_SCENE_SPAWN_SPOTS_H
#define THRONG_SCENE_SPAWN_SPOTS_H

#include "scene/geometry/free_space.h"
#include "scene/places.h"
#include "support/allowance.h"

/* Fills in source->spot_count of them. `place` starts any message. */
throng_status spots_draw(const free_space *space, const scene_source *source, const char *place,
                         allowance *draws, scene_spot *spots, throng_error *error);

#endif
