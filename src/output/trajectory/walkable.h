/* A 2D scene's free floor as one polygon, which is all that PedPy and JuPedSim accept. */
#ifndef THRONG_OUTPUT_WALKABLE_H
#define THRONG_OUTPUT_WALKABLE_H

#include "output/outline.h"

/* The WKT of the walkable area within `floor`, less the obstacles. Separate parts are joined by
 * hairlines. Free it. NULL if GEOS fails or nothing is left. */
char *walkable_wkt(const throng_scene *scene, extent floor);

#endif
