/* What an agent's move does at exits, lines and areas: see docs/mathematics/turnover.md. */
#ifndef THRONG_REFERENCE_PLACES_H
#define THRONG_REFERENCE_PLACES_H

#include "backend/reference/situation.h"
#include "scene/places.h"

#define NO_EXIT UINT32_MAX

typedef struct segment {
    vec from, to;
} segment;

typedef struct agent_move {
    vec end;   /* q */
    vec delta; /* Δ */
    segment parts[2];
    uint32_t part_count;
    double grain;
} agent_move;

/* The move from where the agent began the step. */
agent_move move_to(situation *at, vec end);

bool is_bound_for(const scene_group *group, uint32_t exit);
finding touches_zone(const throng_scene *scene, const scene_zone *zone, const agent_move *move);
finding ends_in_zone(const throng_scene *scene, const scene_zone *zone, const agent_move *move);

/* The exit by which the agent leaves, or NO_EXIT. */
uint32_t exit_taken(situation *at, const agent_move *move);

typedef struct crossing {
    finding forward, backward;
} crossing;

crossing cross_line(const scene_line *line, const agent_move *move);

/* Whether an agent's memories say that it has crossed a line, and making them say so. */
bool has_crossed(const scene_group *group, const agent_memory *memories, uint32_t line);
void note_crossed(const scene_group *group, agent_memory *memories, uint32_t line);

/* What a move this long adds to an area's sum of speeds. */
double speed_in_units(const throng_scene *scene, double distance);

#endif
