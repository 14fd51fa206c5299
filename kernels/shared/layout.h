/* What the host puts in buffers for the kernels, laid out alike in C and in OpenCL C.
 *
 * Agents live in four columns, which each step sorts by grid cell. An index into them is a "slot".
 *
 *     bodies      float4    position and radius
 *     motions     float4    velocity and top speed
 *     facings     float4
 *     identities  identity
 *
 * Whatever else an agent carries is in its memories, which move with it. Ids have gaps, so nothing
 * is indexed by them. */
#ifndef THRONG_LAYOUT_H
#define THRONG_LAYOUT_H

#include "shared/behaviour_kinds.h"
#include "shared/route_layout.h"

#ifndef __OPENCL_C_VERSION__
#include <stdint.h>
typedef uint32_t uint;
typedef uint64_t ulong;
typedef float float4 __attribute__((vector_size(16)));
typedef int int4 __attribute__((vector_size(16)));
#endif

/* A point or a direction, whose fourth component is zero. */
typedef float4 vec;

#define NOBODY 0xFFFFFFFFU

/* In the costly kernels, a work-item takes this many agents when it has more than one lane. */
#define BLOCK_SIZE 256

/* The column of bodies ends with this many zeroed entries, so that whole vectors can be read. */
#define MOST_LANES 16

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

#define LEAF_SIZE 4
#define LEVELS_PER_LAUNCH 4

typedef struct identity {
    uint id;
    uint group; /* NOBODY once the agent has gone; the next sort then drops it */
} identity;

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

/* Where a counting sort will put an item. */
typedef struct placing {
    uint cell;
    uint rank;
} placing;

/* A point of the scene as the sum of two floats, so that offsets to it keep their precision. */
typedef struct landmark {
    vec high, low;
} landmark;

typedef struct box {
    vec low, high;
} box;

typedef struct space {
    vec low, high;   /* infinite on an axis that does not wrap */
    vec period;      /* the width of an axis that wraps, else 0 */
    vec half_period; /* infinite on an axis that does not wrap */
    box walls;       /* infinite on an axis that does not bounce */
    vec finest;      /* see storable */
    float rounding;  /* more than a position can lose when it moves by a period */
    uint wraps;
} space;

/* Space is cut into cells without end, which fold onto a table whose sides are powers of two. */
typedef struct grid {
    vec corner;
    vec cells_per_unit;
    int4 mask; /* each side of the table, less one */
} grid;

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

typedef enum piece_kind {
    PIECE_EDGE,    /* the half-space behind point a, with normal b */
    PIECE_SPHERE,  /* round a */
    PIECE_BOX,     /* from a to b */
    PIECE_SEGMENT, /* from a to b, in 2D */
} piece_kind;

/* A convex part of a wall. */
typedef struct piece {
    landmark a, b;
    float radius;
    uint kind;
    uint number; /* breaks ties */
} piece;

/* A complete binary tree of boxes over a list of items. The root is node 1, the children of n are
 * 2n and 2n + 1, and node leaves + k holds the LEAF_SIZE items from k * LEAF_SIZE on. */
typedef struct tree {
    uint first_item, item_count;
    uint first_box;
    uint leaves; /* a power of two, or 0 if there is no tree */
} tree;

/* A lattice of points, each with a list of the pieces of wall that are near it. */
typedef struct wall_map {
    vec corner; /* the first point */
    vec last;   /* the last point's place along each axis */
    uint row_size, layer_size;
    float spacing, points_per_unit;
} wall_map;

/* An entry in a point's list, which is in order of distance. The first and last entries name no
 * piece, and give the distance within which the list is complete. */
typedef struct sighting {
    float distance; /* less all that rounding could add */
    uint piece;
} sighting;

/* Trying each member of a group up to this size is quicker than a tree. */
#define LARGEST_PLAIN_ROSTER 24

/* A group whose nearest member somebody seeks. Its list has room for `members.item_count`. */
typedef struct roster {
    uint seekers;
    uint bits; /* its own grid has 2^bits cells along each axis; 0 to leave the list unsorted */
    uint first_recruit; /* where the list is before it is sorted */
    tree members;
} roster;

typedef struct member {
    vec position;
    uint id, slot;
} member;

/* The scene. Its tables follow it in the same buffer, at these offsets in bytes. */
typedef struct rules {
    space space;
    grid grid;
    wall_map wall_map;
    vec origin;
    ulong seed;
    float dt;
    float longest_sweep;
    float largest_solid_radius, fastest_solid;
    /* These four are kept by the kernels, since agents come and go unseen by the host. */
    uint agent_count; /* slots in use */
    uint gone_count;  /* those of them whose agents have gone since the last sort */
    uint next_id;
    uint unsorted_count;
    uint memory_count;
    uint most_passes;
    uint tally_size;    /* 0 if one word of fixed point is too coarse for this scene's means */
    uint fine_pushes;   /* it is too coarse for separation */
    uint picks_groups;  /* some behaviour ignores some group */
    uint has_driven;    /* some group is driven */
    uint edge_count;    /* the first pieces are the bounce edges */
    tree walls;         /* over the other pieces, with their images in a wrapping world */
    tree hiding_places; /* over the spheres, listed once more */
    uint review_steps;  /* between choices of an exit: a power of two */
    uint jam_ledger;
    float jam_unit;
    uint door_layout; /* the host keeps this, and the step at which it began */
    ulong layout_step;
    ulong route_maps;
    uint answer_size, fault_word; /* for users' kernels: see user/answer.cl */
    ulong groups, behaviours, passes, group_bits, path_nodes, pieces, boxes, rosters;
    ulong wall_lists, sightings; /* each point of the wall map has the place of its list */
    ulong turnover;
} rules;

/* What an agent makes known before ORCA, in 2D: see "Unstick" in docs/mathematics/crowds.md. */
typedef struct intent {
    /* The radius has a minus sign if it is solid, and the slowness if it uses ORCA. */
    float4 position_radius_slowness;
    float4 expected_and_course; /* its velocity if nobody were in the way, and its unit course */
    float4 velocity_and_right;  /* now, and as announced for a turn to the right */
    float4 left_and_heading;    /* needed only beside walls; the heading is along its wish */
} intent;

/* The step that an agent would take but for contacts. Each contact reads one, so it is packed. */
typedef struct stride {
    float4 displacement; /* and its top speed: NaN unless it is solid, negated if it is driven */
    float4 heading;      /* along its wish; and the bits of its id, inverted if it is settled */
} stride;

/* How an agent would get out of a driven one's way. */
typedef struct way_out {
    vec urge;
    float4 displacement; /* in place of its stride's; and the urge's length, squared */
} way_out;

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
