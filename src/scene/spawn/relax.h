/* Pushes overlapping bodies apart, each within its own ground. */
#ifndef THRONG_SCENE_SPAWN_RELAX_H
#define THRONG_SCENE_SPAWN_RELAX_H

#include "scene/spawn/body_grid.h"
#include "scene/spawn/ground.h"

typedef struct relaxation {
    body_grid *grid;
    const ground **grounds; /* by group; NULL for one whose agents must not move */
    bool *unsettled;        /* by id; true for at least one body of every pair that overlaps */
} relaxation;

/* False if the bodies jam. Those that may still overlap then stay marked as unsettled. */
bool relax_bodies(const relaxation *bodies);

#endif
