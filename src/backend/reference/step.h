/* One agent's step, in the stages that the validator checks one by one. */
#ifndef THRONG_REFERENCE_STEP_H
#define THRONG_REFERENCE_STEP_H

#include "backend/reference/behaviours/behaviours.h"

/* Evaluates the behaviour at `place` in the agent's group, and updates its memory in `at`. */
steering evaluate_behaviour(situation *at, uint32_t place);

/* What all of an agent's behaviours come to. */
typedef struct decision {
    uint32_t tier;
    vec acceleration;
    bool stops;
    vec look;
} decision;

/* Gives the value of the behaviour at `place`. It is asked only for those that are needed. */
typedef steering steering_source(situation *at, uint32_t place, void *context);

decision combine_behaviours(situation *at, steering_source *source, void *context);

/* The offset to the goal of a tier that has been evaluated. False if it has none. */
bool find_goal(situation *at, uint32_t tier, vec *offset);

/* Whether the wish is too long to be had, and so is contained. */
bool is_overwhelmed(const situation *at, const decision *decided);
vec wish(const situation *at, const decision *decided);

static inline bool avoids_others(const scene_group *group) {
    return group->orca.enabled || group->pedestrian.enabled;
}

/* v⁰, for an agent that avoids nobody. */
static inline vec limited_wish(const situation *at, vec wished) {
    return at->group->driven ? wished : limit(wished, at->self.max_speed);
}

/* The next facing. `look` is a heading to look along, or zero. */
vec turn_facing(situation *at, vec velocity, vec look);

typedef struct motion {
    vec displacement;
    vec velocity;
    bool met_wall;
    bool contained;
} motion;

/* Moves by `travel` as far as walls allow, which may also change the velocity. */
motion move_among_walls(situation *at, vec travel, double travel_blur, vec velocity);

/* Whether a move must be contained. */
bool goes_out_of_range(situation *at, vec displacement, vec velocity);

/* The whole move at a chosen velocity. */
motion move_at(situation *at, vec velocity);

static inline vec position_after(situation *at, vec displacement) {
    note_size(&at->calls, size_from_origin(at->scene, at->self.position));
    return wrap_position(at, add(at->self.position, displacement));
}

#endif
