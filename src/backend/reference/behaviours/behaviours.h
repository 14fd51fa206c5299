/* The behaviours of docs/behaviours.md, one function each. */
#ifndef THRONG_REFERENCE_BEHAVIOURS_H
#define THRONG_REFERENCE_BEHAVIOURS_H

#include "backend/reference/space.h"

/* What a behaviour asks for, before its weight. All zero is "nothing". */
typedef struct steering {
    vec acceleration;
    bool stops;
    vec look; /* a heading to turn to, or zero */
    bool has_aim;
    vec aim;
} steering;

typedef steering behaviour_function(situation *at, const scene_behaviour *behaviour);

/* neighbours.c */
bool is_among(const scene_behaviour *behaviour, uint32_t group);
behaviour_function steer_cohesion, steer_separation, steer_velocity_match,
    steer_collision_avoidance;

/* by_target.c */
behaviour_function steer_seek, steer_flee, steer_arrive, steer_pursue, steer_evade, steer_interpose,
    steer_offset_pursuit, steer_hide, steer_angle_gated_evade, steer_angle_gated_pursuit,
    steer_zoned_arrival, steer_move;

/* follow_path.c, navigate.c, wall_avoidance.c and wander.c */
behaviour_function steer_follow_path, steer_navigate, steer_wall_avoidance, steer_wander_angle,
    steer_wander_jitter;

/* The two that others end in. `offset` runs from the agent to the point that it steers by. */
steering seek_offset(situation *at, const scene_parameters *with, vec offset);
steering arrive_offset(situation *at, const scene_parameters *with, vec offset);

/* The behaviour's `max_speed`, or the agent's. */
double top_speed(const situation *at, const scene_parameters *with);

/* False if it has gone, or its group is empty. */
bool find_target(situation *at, const scene_target *target, body *found);

/* From the agent to a target that is a point, or its own. */
vec towards_target(situation *at, const scene_behaviour *behaviour);

/* limit((velocity − v)/τ, max_accel) */
vec accelerate_to(const situation *at, const scene_parameters *with, vec velocity);

/* The offset to the spot that `hide` would choose. False if there is no threat or no sphere. */
bool find_hiding_spot(situation *at, const scene_behaviour *hide, vec *offset);

/* The offset to a behaviour's goal, once it has been evaluated. False if it has none. */
bool find_target_goal(situation *at, const scene_behaviour *behaviour, vec *offset);
bool find_route_goal(situation *at, const scene_behaviour *navigate, vec *offset);
vec path_goal(situation *at, const scene_behaviour *follow_path);

#endif
