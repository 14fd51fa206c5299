/* Everything that one agent's step may depend on. The reference works on one agent at a time. */
#ifndef THRONG_REFERENCE_SITUATION_H
#define THRONG_REFERENCE_SITUATION_H

#include "backend/backend.h"
#include "backend/reference/close_calls.h"
#include "backend/reference/crowd/half_space.h"

/* The step length at which rates of turning and wandering are given. */
#define NOMINAL_DT 0.02

typedef struct body {
    vec position, velocity, facing;
    double radius, max_speed;
} body;

typedef enum piece_kind {
    PIECE_EDGE,
    PIECE_SPHERE,
    PIECE_BOX,
    PIECE_SEGMENT
} piece_kind;

/* A convex piece of wall. */
typedef struct piece {
    piece_kind kind;
    vec start; /* a point on an edge, a sphere's centre, a box's low corner, a segment's start */
    vec run;   /* an edge's inward normal; from `start` to the far end of a box or segment */
    double radius; /* of a sphere */
} piece;

/* A scene's walls, what each agent's stages hand on, and room to list one agent's neighbours. */
typedef struct surroundings {
    const throng_scene *scene;
    piece *pieces;
    size_t piece_count;
    agent_passage *passages;
    const agent_state **nearby;
    half_space *contact_limits;
    const agent_state **in_view; /* of a pedestrian */
} surroundings;

typedef struct situation {
    const throng_scene *scene;
    const surroundings *around;
    const population *everyone; /* as the step began */
    const scene_group *group;
    uint32_t id, index; /* in `everyone` */
    body self;
    vec memories[MOST_MEMORIES]; /* the agent's own copy, which behaviours update */
    uint32_t nearby_count;       /* others that may be in range, in id order */
    close_calls calls;
} situation;

/* With room for that many agents. */
throng_status surroundings_create(const throng_scene *scene, uint32_t room, surroundings *out,
                                  throng_error *error);
uint64_t surroundings_size(const throng_scene *scene, uint32_t room); /* in bytes */
void surroundings_destroy(surroundings *around);

/* Looks at every other agent. The result is good until the next call with the same `around`. */
void situate(situation *at, const surroundings *around, const population *everyone, uint32_t index);

/* The same without the list of others, for stages that need none. */
void situate_alone(situation *at, const surroundings *around, const population *everyone,
                   uint32_t index);

/* Puts other memories in the place of the agent's own copy. */
void recall(situation *at, const agent_memory *memories);

/* Whether the agent waits out a start delay in this step. */
static inline bool is_waiting(const situation *at) {
    uint32_t memory = at->group->journey.delay_memory;
    return memory != NO_MEMORY && memories_at(at->everyone, at->index)[memory].value[0] > 0;
}

/* The speed with which another agent counts as a contact. */
static inline double contact_speed(const situation *at, const agent_state *other) {
    bool is_driven = at->scene->groups[other->group].driven;
    return is_driven ? fmax(other->max_speed, length(vec_load(other->velocity))) : other->max_speed;
}

/* Two solid agents are contacts if their centres are nearer than this. */
static inline double contact_range(const situation *at, const agent_state *other) {
    return 1.2 * (at->self.radius + other->radius) +
           (at->self.max_speed + contact_speed(at, other)) * at->scene->dt;
}

body body_of(const agent_state *agent);

#endif
