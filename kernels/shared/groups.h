/* How a group behaves: its behaviours, its passes over neighbours, and its way of avoiding. */
#ifndef THRONG_GROUPS_H
#define THRONG_GROUPS_H

#include "shared/behaviour_kinds.h"
#include "shared/geometry.h"

/* A fixed-point term is at most 2^TERM_BITS in size. */
#define TERM_BITS 22

/* The float just below 1. */
#define ALL_BUT_ONE 0x1.fffffep-1F

/* The most terms that a mean adds up in a float before it moves them into integers. */
#define LONGEST_TALLY 8

/* Separation divides by the range less both radii, or by this if it is more. */
#define LEAST_ROOM 0.001F

/* Solid bodies are in contact when nearer than this many times their radii, plus a step of each. */
#define CONTACT_REACH 1.2F

/* ORCA heeds walls at least this far from a body. */
#define RADII_TO_WATCH_WALLS 6.0F

/* A pedestrian takes this many seconds to follow a change of mind. */
#define RESPONSE_TIME 0.1F

/* ORCA's private arrays have one of two sizes, since on a GPU every thread pays for them. */
#define FEW_NEIGHBOURS 16
#define MANY_NEIGHBOURS 128

typedef struct parameters {
    BEHAVIOUR_PARAMETERS(float);
} parameters;

typedef struct target {
    landmark point;
    uint kind;
    uint index; /* a place among the followed agents, a roster, or the first of two memories */
} target;

typedef struct behaviour {
    target targets[2];
    vec vector;
    parameters parameters; /* times are at least dt */
    parameters evade;
    float weight;
    uint kind;
    uint tier;
    uint memory;
    uint memory_count;  /* of a user's kernel */
    uint sensed;        /* the column that the neighbour pass fills for it, or a kernel's answer */
    uint vector_memory; /* holds each agent's own in place of `vector`; or NOBODY */
    uint look;
    uint hide; /* the behaviour whose spot it looks at */
    uint first_node, node_count;
    /* Its route maps, by layout of the doors, then size of body, then destination. */
    uint first_map, size_count, destination_count;
} behaviour;

/* How one group runs a user's kernel. */
typedef struct kernel_use {
    uint place;  /* in the group's list, or NOBODY if it does not */
    uint memory; /* or NOBODY */
    uint answer;
    uint first_param, first_among;
    uint among_count; /* 0 for every group */
    float range;
} kernel_use;

/* One behaviour's needs in the neighbour pass. */
typedef struct sensor {
    float range;  /* 0 where the pass has no behaviour of this kind */
    float view;   /* cos(half angle) times its own size */
    float scale;  /* from a term to fixed point: a power of two */
    float margin; /* collision avoidance's distance_between */
    uint among;   /* the first of its words in `group_bits` */
    uint sensed;
} sensor;

/* A pass over neighbours serves one behaviour of each kind. A group that lists a kind twice takes
 * two passes. */
typedef struct sense_pass {
    sensor sensors[SENSE_KIND_COUNT];
} sense_pass;

typedef struct avoidance {
    float range; /* 0 without ORCA */
    float time_horizon;
    float wall_time_horizon; /* at least dt */
    uint max_neighbours;
    uint unstick;
} avoidance;

/* The pedestrian model. All is 0 in a group without it. */
typedef struct pedestrian_model {
    float range, time_gap, jam_spacing, comfort_time;
    float relief, acceleration, creep_speed;
    float keep_side;       /* 1 for the right, -1 for the left */
    float steps_to_desire; /* how many times its wished-for change the agent really wants */
    uint memory;
} pedestrian_model;

typedef struct group {
    uint roster; /* or NOBODY */
    uint first_behaviour, behaviour_count;
    uint first_pass, pass_count;
    uint solid, driven;
    uint settled_memory; /* or NOBODY */
    uint urge_memory;    /* or NOBODY */
    uint delay_memory;   /* or NOBODY */
    avoidance orca;
    pedestrian_model gait;
    float turn_blend;
    float accel_limit;
} group;

typedef struct path_node {
    landmark point;
    float arc; /* the path's length up to here */
} path_node;

/* The routes to one destination. Its tables are at these offsets in the buffer of routes. */
typedef struct route_map {
    uint top, splits, posts, first_near_post, near_posts;
    uint first_window, windows, roots;
    float reach;
    float size; /* the largest radius that it is for */
    float point[2];
    uint exit; /* or NOBODY */
} route_map;

#endif
