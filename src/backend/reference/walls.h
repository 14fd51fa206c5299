/* Finding the walls round an agent, and sweeping a ball among them. */
#ifndef THRONG_REFERENCE_WALLS_H
#define THRONG_REFERENCE_WALLS_H

#include "backend/reference/pieces.h"

/* `shape` is the piece, or its image, measured from the agent. */
typedef void wall_visitor(situation *at, clearance wall, const piece *shape, void *context);

/* Visits, in order, the pieces that are further from the agent than TINY_LENGTH and no further
 * than about `range`. The visitor makes its own range test. */
void visit_walls(situation *at, double range, wall_visitor *visitor, void *context);

/* Open or closed. */
bool is_near_a_door(const situation *at, double range);

/* A ball carried along a straight line. */
typedef struct sweep {
    vec start;
    vec travel;
    double travel_blur; /* the error that it may carry beyond its own rounding */
    double radius;
    double grain;          /* the g of "Moving among walls"; 0 for a whisker */
    bool ignores_touching; /* as whiskers do */
} sweep;

typedef struct contact {
    double fraction; /* of the travel */
    vec point;       /* on the wall, measured from the sweep's start */
    vec normal;
    bool is_edge;
} contact;

/* False if the sweep meets nothing. */
bool first_contact(situation *at, const sweep *ball, contact *first);

/* The longest sweep that the scene allows. */
double longest_sweep(const throng_scene *scene);

#endif
