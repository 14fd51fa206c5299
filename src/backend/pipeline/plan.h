/* A scene translated for the kernels, and what the host must know to run them. */
#ifndef THRONG_PIPELINE_PLAN_H
#define THRONG_PIPELINE_PLAN_H

#include "backend/pipeline/device.h"
#include "backend/pipeline/table.h"
#include "scene/population.h"
#include "shared/layout.h"

/* A scan covers at least this many cells, so that its work-groups always have one size. */
#define FEWEST_CELLS 1024

/* The largest that any agent has. */
typedef struct extremes {
    double radius;
    double speed;
    double solid_radius, solid_speed;
} extremes;

typedef struct plan {
    rules rules;
    table groups, behaviours, passes, group_bits, landmarks, path_nodes, pieces, boxes, rosters;
    table wall_lists, sightings;

    const throng_scene *scene;
    extremes extremes;
    program_features features;
    size_t cells;
    uint32_t sensed_columns;
    bool follows_agents; /* some target is an agent, to be found by its id */
    bool has_roster_in_slot_order;
    bool has_orca, has_solids;
    uint32_t member_count, member_box_count;
} plan;

/* If memory runs out, plan_pack says so. */
void plan_create(const throng_scene *scene, const population *agents, plan *out);
void plan_destroy(plan *self);

/* Joins the rules and their tables into the bytes of one buffer. */
throng_status plan_pack(plan *self, table *packed, throng_error *error);

/* The parts of plan_create. */
void plan_grid(plan *self, const population *agents);
void plan_behaviours(plan *self, const scene_group *source, group *out);
void plan_senses(plan *self, const scene_group *source, group *out, behaviour *behaviours);
uint32_t plan_roster(plan *self, const scene_group *members, uint32_t seekers);
void plan_roster_trees(plan *self);
void plan_walls(plan *self);
/* Maps the pieces in the tree of walls, for queries that reach up to about `reach`. */
void plan_wall_map(plan *self, double reach);

vec vec_from(const double vector[3]);
vec position_from(const throng_scene *scene, const double point[3]);
landmark landmark_from(const throng_scene *scene, const double point[3]);

static inline size_t power_of_two_from(double least) {
    size_t power = 1;
    while ((double)power < least && power < (size_t)1 << 30) {
        power *= 2;
    }
    return power;
}

#endif
