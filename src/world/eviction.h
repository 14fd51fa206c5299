/* Agents whom a change of scene leaves inside a wall, or outside the world. Walls do not hold
 * driven agents, so those stay. */
#ifndef THRONG_WORLD_EVICTION_H
#define THRONG_WORLD_EVICTION_H

#include "world/world.h"

/* Whether an obstacle that `fresh` adds covers anybody's centre. */
throng_status walls_catch_anyone(throng_world *world, const throng_scene *fresh, bool *catches,
                                 throng_error *error);

/* Moves each such agent to a free place nearby, as docs/c-api.md says. Fails if there is none. */
throng_status evict_from_walls(const throng_scene *old, const throng_scene *fresh,
                               population *agents, throng_error *error);

#endif
