/* `avoidance: pedestrian`: see docs/mathematics/pedestrians.md. */
#ifndef THRONG_REFERENCE_PEDESTRIAN_H
#define THRONG_REFERENCE_PEDESTRIAN_H

#include "backend/reference/situation.h"

typedef struct gait {
    vec velocity;                 /* v⁰ */
    double swerve, usual_density; /* the next δ and ρ̄ */
} gait;

/* Reads every agent's wish from the surroundings' passages. */
gait walk_among_others(situation *at);

/* view.c */

typedef struct pedestrian_view {
    vec course;         /* e */
    double left, right; /* D_left and D_right */
    uint32_t count;     /* of neighbours, which are in the surroundings' `in_view` */
} pedestrian_view;

pedestrian_view look_along_course(situation *at, vec course);

#endif
