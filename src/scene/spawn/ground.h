/* The ground that a group may start on: the part of its region that is free. */
#ifndef THRONG_SCENE_SPAWN_GROUND_H
#define THRONG_SCENE_SPAWN_GROUND_H

#include "scene/geometry/free_space.h"
#include "scene/population.h"
#include "scene/spawn/dice.h"
#include "support/allowance.h"

/* For the draws that miss their ground, in all the work on one scene. */
allowance allowance_for_draws(void);

typedef struct ground {
    const free_space *space;
    allowance *draws;
    const spawn_region *region;
    const struct route_set *routes; /* if not NULL, only places that they lead from count */
    shape_index area;
    bounds box;         /* the region's, cut down to the walls round the scene */
    bounds outer_walls; /* infinite where there are none */
    bool goes_round[3]; /* the box spans an axis that wraps */
    /* Equal cells that between them hold all of the ground, so that few draws miss it. */
    uint32_t (*cells)[3];
    size_t cell_count;
    uint32_t divisions[3];
} ground;

/* It takes more trouble over the cells for more `agents`. */
throng_status ground_survey(const free_space *space, const spawn_region *region, uint32_t agents,
                            allowance *draws, arena *storage, ground *out, throng_error *error);

double ground_cell_width(const ground *on, uint32_t axis);

/* The box that the centre of a body can be in. */
bounds ground_box_for(const ground *on, double radius);

/* Whether a point is in the region, walls aside. */
bool ground_holds(const ground *on, const double point[3]);

/* Whether a body may start at `wish`. If so, `position` is that point, wrapped and rounded. */
bool ground_admits(const ground *on, const double wish[3], double radius, double position[3]);

/* Finds a uniformly random position where a body fits. If it finds none, ground_fail says why. */
bool ground_place(const ground *on, dice *from, double radius, double position[3]);

/* `place` starts the message. */
throng_status ground_fail(const ground *on, const char *place, double radius, throng_error *error);

/* Whether an agent may shift, stopping at the sides of the box. If so, `position` is where to. */
bool ground_nudge(const ground *on, const agent_state *agent, const double shift[3],
                  double position[3]);

/* Roughly the share of draws that find a place. */
double ground_yield(const ground *on, double radius);

/* Roughly the area or volume that bodies of this radius could cover. */
double ground_volume(const ground *on, double radius, double yield);

/* False if placing `count` bodies would use up the allowance, which is then spent at once. */
bool ground_can_afford(const ground *on, double count, double yield);

#endif
