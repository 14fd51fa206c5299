/* Where a group's agents come from: a list, or a region to scatter them in. */
#ifndef THRONG_SCENE_GROUP_ORIGIN_H
#define THRONG_SCENE_GROUP_ORIGIN_H

#include "scene/geometry/space.h"

/* A normal distribution cut off at `low` and `high`, or a uniform one between them if `sd` is 0. */
typedef struct distribution {
    double low, high, sd;
} distribution;

typedef struct listed_agent {
    double position[3], velocity[3], facing[3];
    double target[3], offset[3];
    double radius, max_speed; /* 0 for the group's */
    /* Its table's columns of kernels' state: NAN if empty, INFINITY if no number. Or NULL. */
    const float *states;
    uint32_t line;
    bool has_facing, has_target, has_offset;
} listed_agent;

/* Where one of those columns goes, counting three numbers to each of an agent's memories. */
typedef struct listed_state {
    uint32_t column, number;
    uint32_t started; /* the number that says throng_start need not run, or NO_MEMORY */
} listed_state;

typedef enum region_kind {
    REGION_BOX,
    REGION_SPHERE,
    REGION_AREA
} region_kind;

typedef struct spawn_region {
    region_kind kind;
    bounds box; /* round any kind of region */
    double centre[3], radius;
    scene_outlines area;
} spawn_region;

typedef struct group_origin {
    distribution radius, max_speed, start_delay;
    listed_agent *listed; /* NULL if the agents are scattered */
    listed_state *states;
    uint32_t state_count;
    spawn_region region;
    double speed;
    const char *place; /* of `count`, for messages */
} group_origin;

#endif
