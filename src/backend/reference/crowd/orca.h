/* ORCA and `unstick`. They read every agent's wish and goal from the surroundings' passages. */
#ifndef THRONG_REFERENCE_ORCA_H
#define THRONG_REFERENCE_ORCA_H

#include "backend/reference/crowd/linear_program.h"
#include "backend/reference/crowd/pair.h"

/* What an agent avoids. */
typedef struct outlook {
    half_space walls[WALL_SECTORS];
    uint32_t wall_count;
    double wall_horizon; /* T */
    pair neighbours[MAX_ORCA_NEIGHBOURS];
    uint32_t neighbour_count;
} outlook;

/* outlook.c */
void look_around(situation *at, outlook *seen);

/* The velocities and the horizon from which one neighbour's limit is made. */
typedef struct encounter {
    vec own, others; /* c and c_j */
    double horizon;
} encounter;

/* unstick.c: k, which is 1 to turn right, −1 to turn left and 0 if the agent is not blocked. */
int choose_turn(situation *at, const outlook *seen);
vec turned_wish(const body *agent, const agent_passage *passage, int turn);
void announce(situation *at, const outlook *seen, const pair *with, int turn, encounter *terms);
double closing_horizon(const situation *at, const pair *with);

/* orca.c: the problem whose answer is the agent's velocity. */
void pose_avoidance(situation *at, linear_program *program);

#endif
