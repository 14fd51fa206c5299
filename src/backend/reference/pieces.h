/* Walls as convex pieces, and the distance to one. */
#ifndef THRONG_REFERENCE_PIECES_H
#define THRONG_REFERENCE_PIECES_H

#include "backend/reference/situation.h"

/* Writes the scene's pieces in order, unless `pieces` is NULL, and returns how many there are.
 * All doors are among them. */
size_t list_pieces(const throng_scene *scene, piece *pieces);

/* Inside a piece the distance is negative, and the normal points to the nearest way out. */
typedef struct clearance {
    double distance;
    vec normal;
} clearance;

clearance clear_of(uint32_t dims, const piece *wall, vec point);

#endif
