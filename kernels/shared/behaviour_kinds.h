/* The behaviours and their numbers, as scenes and kernels both name them. Their defaults, ranges
 * and meanings are in src/scene/behaviour_table.c. */
#ifndef THRONG_BEHAVIOUR_KINDS_H
#define THRONG_BEHAVIOUR_KINDS_H

typedef enum behaviour_kind {
    /* Those that sense neighbours come first. */
    BEHAVIOUR_COHESION,
    BEHAVIOUR_SEPARATION,
    BEHAVIOUR_VELOCITY_MATCH,
    BEHAVIOUR_COLLISION_AVOIDANCE,
    BEHAVIOUR_SEEK,
    BEHAVIOUR_FLEE,
    BEHAVIOUR_ARRIVE,
    BEHAVIOUR_PURSUE,
    BEHAVIOUR_EVADE,
    BEHAVIOUR_INTERPOSE,
    BEHAVIOUR_OFFSET_PURSUIT,
    BEHAVIOUR_HIDE,
    BEHAVIOUR_FOLLOW_PATH,
    BEHAVIOUR_WALL_AVOIDANCE,
    BEHAVIOUR_WANDER_ANGLE,
    BEHAVIOUR_WANDER_JITTER,
    BEHAVIOUR_ANGLE_GATED_EVADE,
    BEHAVIOUR_ANGLE_GATED_PURSUIT,
    BEHAVIOUR_ZONED_ARRIVAL,
    BEHAVIOUR_MOVE,
    BEHAVIOUR_NAVIGATE,
    BEHAVIOUR_KERNEL, /* a user's own, which comes last */
    BEHAVIOUR_KIND_COUNT
} behaviour_kind;

#define BUILT_IN_KIND_COUNT BEHAVIOUR_KERNEL
#define SENSE_KIND_COUNT (BEHAVIOUR_COLLISION_AVOIDANCE + 1)

#define KIND_BIT(kind) (1U << (kind))

/* The behaviours that give an agent a goal, by which crowds tell a queue from a crossing. */
#define GOAL_KINDS                                                                                 \
    (KIND_BIT(BEHAVIOUR_SEEK) | KIND_BIT(BEHAVIOUR_ARRIVE) | KIND_BIT(BEHAVIOUR_PURSUE) |          \
     KIND_BIT(BEHAVIOUR_FOLLOW_PATH) | KIND_BIT(BEHAVIOUR_ANGLE_GATED_PURSUIT) |                   \
     KIND_BIT(BEHAVIOUR_ZONED_ARRIVAL) | KIND_BIT(BEHAVIOUR_NAVIGATE))

/* Lanes compare ids as signed numbers. */
#define FIRST_UNUSED_ID 0x80000000U

/* The most vectors that one agent can carry: one for each behaviour, and some for its group. */
#define MOST_MEMORIES 96

typedef enum target_kind {
    TARGET_NONE,
    TARGET_POINT,
    TARGET_OWN, /* the point that each agent brings with it */
    TARGET_AGENT,
    TARGET_NEAREST /* of a group, other than oneself */
} target_kind;

/* Where wall avoidance points its main whisker. */
typedef enum look_kind {
    LOOK_AHEAD,
    LOOK_ALONG_VECTOR,
    LOOK_AT_HIDING_SPOT /* that of the group's first `hide` */
} look_kind;

/* What a user's kernel made of an agent: see user/answer.cl. */
typedef enum answer_kind {
    ANSWER_ACCELERATE,
    ANSWER_STOP,
    ANSWER_NOT_FINITE
} answer_kind;

/* A longer acceleration is cut to this, so that no weight or dt can make it overflow. */
#define STRONGEST_ANSWER 1e12F

/* Stands for a `max_speed` or `whisker_radius` that comes from the agent. */
#define FROM_AGENT (-1)

/* Every scalar parameter, under its name in scene files; a switch is 0 or 1. A scene holds them as
 * doubles and a kernel as floats, in the same order, so one loop converts them all. */
#define BEHAVIOUR_PARAMETERS(real)                                                                 \
    real max_speed, max_accel, time_to_target;                                                     \
    real target_radius, slow_radius;                                                               \
    real panic_distance, decelerate_on_stop;                                                       \
    real max_prediction, face_leader_distance, distance_from_boundary;                             \
    real look_ahead, direction, loop, patrol, stop_radius;                                         \
    real range, half_angle_deg, distance_between;                                                  \
    real distance, main_whisker, side_whisker, side_whisker_angle_deg, whisker_radius;             \
    real radius, rate_deg, jitter;                                                                 \
    real congestion;                                                                               \
    real speed, arrival_distance, slowdown_distance

#endif
