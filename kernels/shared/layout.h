/* What the host puts in buffers for the kernels, laid out alike in C and in OpenCL C. */
#ifndef THRONG_LAYOUT_H
#define THRONG_LAYOUT_H

#include "shared/groups.h"
#include "shared/records.h"
#include "shared/route_layout.h"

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
    uint contained_word;
    uint answer_size, fault_word; /* for users' kernels: see user/answer.cl */
    ulong groups, behaviours, passes, group_bits, path_nodes, pieces, boxes, rosters;
    ulong wall_lists, sightings; /* each point of the wall map has the place of its list */
    ulong turnover;
} rules;

#endif
