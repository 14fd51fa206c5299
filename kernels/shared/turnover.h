/* What the host and the kernels share for the last stage: see docs/mathematics/turnover.md. */
#ifndef THRONG_TURNOVER_H
#define THRONG_TURNOVER_H

#include "shared/layout.h"
#include "shared/ledger.h"

/* ---- Rules ----------------------------------------------------------------------------------- */

/* A group's part in turnover. Whatever it lacks is NOBODY. */
typedef struct itinerary {
    uint exit_bits; /* the first of its words, with a bit for each exit that it is bound for */
    uint route_memory, progress_memory, line_memory;
    uint gathering;
    float reach;
} itinerary;

typedef struct zone_edge {
    landmark a, b;
} zone_edge;

/* An exit, a line or an area. Its piece in a tree is its shape or, if it has edges, their box. */
typedef struct place_rules {
    ulong start, end; /* an area's window, in steps */
    uint first_edge, edge_count;
    uint account;
    uint archive; /* of an area */
} place_rules;

/* A normal distribution cut off at `low` and `high`, or a uniform one if `sd` is 0. */
typedef struct trait {
    float low, high, sd;
} trait;

typedef struct spot {
    vec centre, half_sides;
} spot;

typedef struct source_rules {
    vec velocity;
    timetable when;
    uint group;
    uint has_velocity;
    float speed;
    trait radius, max_speed, delay; /* the delay is in steps */
    uint first_spot, spot_count;
    uint first_try, try_count;
    uint account;
} source_rules;

/* The tables follow it, at these offsets in bytes. */
typedef struct turnover {
    tree exit_tree, line_tree, area_tree, source_tree;
    ulong stall_steps, last_door_change;
    float stall_time;
    uint review_period; /* in steps, for travellers that do not navigate: a power of two */
    uint account;
    uint gathering_count;
    uint try_count;
    uint most_agents;
    ulong itineraries, exit_bits, exits, lines, areas, edges, gatherings, sources, spots,
        try_owners;
    ulong pieces, boxes;
} turnover;

/* ---- Within a step --------------------------------------------------------------------------- */

/* What the agents report to the end of the stage, which clears it. A count for each area follows,
 * and then one for each gathering. */
typedef struct gauges {
    uint events; /* cleared by the host as it takes them */
    uint under_way, departed, lively, horizon;
} gauges;

/* Where a source would put an agent. */
typedef struct entry_try {
    vec position;
    uint has_room;
} entry_try;

/* As throng_event_kind. */
#define EVENT_ARRIVED 0U
#define EVENT_LEFT 1U
#define EVENT_ENTERED 2U

typedef struct event {
    vec position;
    identity who;
    uint kind, place;
} event;

#endif
