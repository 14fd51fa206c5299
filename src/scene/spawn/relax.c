#include "scene/spawn/relax.h"

#include <string.h>

enum {
    MOST_CONTACTS = 16,
    NUDGE_ATTEMPTS = 4,
    FEWEST_SWEEPS = 20,
    MOST_SWEEPS = 2000,
    VISITS_IN_TRIAL = 400000
};

/* Pushing further than needed spreads a squeeze faster, and the margin ends the last touches. */
#define OVERSHOOT 1.8
#define MARGIN 0.004

/* The share of the overlap that may be left after a trial, if the bodies are not to be jammed. */
#define LEAST_PROGRESS 0.85

/* A move that a wall or the region's rim refuses is tried again in other directions. */
static bool nudge(const relaxation *bodies, uint32_t id, const double direction[3], double distance,
                  dice *from) {
    const agent_state *agent = &bodies->grid->agents[id];
    const ground *on = bodies->grounds[agent->group];
    double swerve[3] = {0};
    for (int attempt = 0; on && attempt < NUDGE_ATTEMPTS; attempt++) {
        double shift[3];
        double position[3];
        for (int axis = 0; axis < 3; axis++) {
            shift[axis] = attempt == 0 ? distance * direction[axis]
                                       : distance * (direction[axis] / 4 + swerve[axis] / 2);
        }
        if (ground_nudge(on, agent, shift, position)) {
            body_grid_move(bodies->grid, id, position);
            bodies->unsettled[id] = true;
            return true;
        }
        roll_direction(from, bodies->grid->scene->dims, swerve);
    }
    return false;
}

/* Returns how deep the two overlapped, over the sum of their radii. */
static double push_apart(const relaxation *bodies, uint32_t id, uint32_t other, dice *from) {
    const throng_scene *scene = bodies->grid->scene;
    const agent_state *agents = bodies->grid->agents;
    double direction[3];
    short_offset(scene, agents[id].position, agents[other].position, direction);
    double distance = sqrt(squared_length(direction));
    double touching = agents[id].radius + agents[other].radius;
    double depth = touching * APART - distance;
    if (depth < 0) {
        return 0;
    }
    /* A little sideways as well, or bodies in a line could never leave it. */
    double sideways[3];
    roll_direction(from, scene->dims, sideways);
    for (int axis = 0; axis < 3; axis++) {
        direction[axis] =
            distance > 0 ? direction[axis] / distance + sideways[axis] / 16 : sideways[axis];
    }
    double push = OVERSHOOT * depth + MARGIN * touching;
    double others_part = push * agents[id].radius / touching;
    if (nudge(bodies, other, direction, others_part, from)) {
        push -= others_part;
    }
    (void)nudge(bodies, id, direction, -push, from);
    return depth / touching;
}

static uint32_t next_unsettled(const relaxation *bodies, uint32_t from) {
    const bool *found =
        memchr(bodies->unsettled + from, true, bodies->grid->scene->agent_count - from);
    return found ? (uint32_t)(found - bodies->unsettled) : NO_BODY;
}

/* Returns the sum of the overlaps that it met, and adds the bodies that it visited to `visits`. */
static double sweep(const relaxation *bodies, dice *from, size_t *visits) {
    const body_grid *grid = bodies->grid;
    double overlap = 0;
    for (uint32_t id = next_unsettled(bodies, 0); id != NO_BODY;
         id = next_unsettled(bodies, id + 1)) {
        const agent_state *agent = &grid->agents[id];
        uint32_t others[MOST_CONTACTS];
        size_t count =
            body_grid_overlaps(grid, agent->position, agent->radius, id, others, MOST_CONTACTS);
        bodies->unsettled[id] = count > 0;
        for (size_t i = 0; i < count; i++) {
            overlap += MARGIN + push_apart(bodies, id, others[i], from);
        }
        ++*visits;
    }
    return overlap;
}

/* It goes on while each trial, a run of sweeps that is longer for fewer bodies, makes progress. */
bool relax_bodies(const relaxation *bodies) {
    dice from = dice_for(bodies->grid->scene, 0, DICE_NUDGE);
    for (double before = INFINITY;;) {
        double least = INFINITY;
        size_t visits = 0;
        for (int i = 0; i < MOST_SWEEPS && (i < FEWEST_SWEEPS || visits < VISITS_IN_TRIAL); i++) {
            least = lesser(least, sweep(bodies, &from, &visits));
            if (least == 0) {
                return true;
            }
        }
        if (least > LEAST_PROGRESS * before) {
            return false;
        }
        before = least;
    }
}
