/* What the host and the kernels hand each other between steps. */
#ifndef THRONG_RECORDS_H
#define THRONG_RECORDS_H

#include "shared/columns.h"

/* An entry in a list of agents to find, which is in id order. */
typedef struct sought {
    uint id;
    uint slot;
} sought;

/* One agent's entries in the columns, on their way to or from the host. */
typedef struct agent_row {
    float4 body, motion;
    vec facing;
    identity identity;
} agent_row;

typedef struct steering_record {
    vec acceleration;
    vec aim; /* from the agent */
    vec look;
    uint has_aim, stops, tier;
} steering_record;

#define MOST_BEHAVIOURS 64

/* How one agent came to its acceleration. */
typedef struct agent_record {
    float4 body, motion, facing;
    identity identity;
    steering_record total;
    steering_record behaviours[MOST_BEHAVIOURS];
} agent_record;

/* The public throng_instance. */
typedef struct instance {
    float4 body;
    float4 heading; /* facing and speed */
    identity identity;
    uint neighbours;
    float max_speed;
} instance;

#endif
