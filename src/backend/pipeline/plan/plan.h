/* A scene translated for the kernels, and what the host must know to run them. */
#ifndef THRONG_PIPELINE_PLAN_H
#define THRONG_PIPELINE_PLAN_H

#include "backend/pipeline/device.h"
#include "backend/pipeline/plan/survey.h"
#include "backend/pipeline/user_kernels.h"
#include "scene/population.h"
#include "shared/layout.h"
#include "support/table.h"

/* A scan covers at least this many cells, so that its work-groups always have one size. */
#define FEWEST_CELLS 1024

/* A table of the scene's routes, and where it goes in the buffer of routes. */
typedef struct route_block {
    const void *bytes;
    size_t size, offset;
} route_block;

typedef struct door_piece {
    piece closed;
    uint32_t index; /* among the pieces */
    uint32_t door;
} door_piece;

typedef struct plan {
    rules rules;
    table groups, behaviours, passes, group_bits, path_nodes, pieces, boxes, rosters;
    table wall_lists, sightings;

    table turnover;

    table followed, roster_of_group;
    table route_maps, route_blocks, door_pieces;
    size_t route_bytes;
    user_passes user; /* made when the plan is given to a device */
    /* Walls are slow to plan, so a plan borrows their tables from the last if it can. */
    uint64_t walls_key;
    double wall_margin;
    bool borrows_walls;

    const throng_scene *scene;
    const survey *survey;
    extremes extremes;
    program_features features;
    size_t cells;
    uint32_t sensed_columns;
    bool has_unsorted_roster;
    bool has_turnover;      /* a step may remove or add agents */
    uint32_t most_entrants; /* in one step */
    uint32_t entry_tries;
    bool keeps_events;
    bool has_orca, has_pedestrians, has_solids, has_urges;
    uint64_t member_count, member_box_count;
} plan;

/* Whether the stages after steering read each other's wishes and strides. */
static inline bool has_avoidance(const plan *needs) {
    return needs->has_orca || needs->has_pedestrians;
}

static inline bool has_crowd(const plan *needs) {
    return has_avoidance(needs) || needs->has_solids;
}

/* Whether a step has its last stage. */
static inline bool reviews_moves(const plan *needs) {
    return needs->scene->has_accounts || needs->keeps_events;
}

/* If memory runs out, plan_lay_out says so. `earlier` is the plan that this one is to replace, or
 * NULL. */
void plan_create(const throng_scene *scene, const survey *agents, const plan *earlier, plan *out);

/* The same but for the walls, which are slow to plan, and about how many bytes they would add. */
void plan_sketch(const throng_scene *scene, const survey *agents, plan *out);
size_t plan_estimate_walls(plan *sketch);

/* Destroys `self` and moves `fresh`, which was made to replace it, into its place. */
void plan_replace(plan *self, const plan *fresh);
void plan_destroy(plan *self);

/* The rules and their tables lie in one buffer. The first gives each its place, and the size of it
 * all. The second fills the buffer, but for borrowed walls, which are in their place already. */
throng_status plan_lay_out(plan *self, size_t *size, throng_error *error);
throng_status plan_upload(plan *self, device *where, void *buffer, throng_error *error);

/* The parts of plan_create. */
void plan_grid(plan *self);
void plan_behaviours(plan *self, const scene_group *source, group *out);
void plan_senses(plan *self, const scene_group *source, group *out, behaviour *behaviours);
void plan_targets(plan *self);
uint32_t roster_of(const plan *self, uint32_t group_index); /* or NOBODY */
uint32_t place_among_followed(const plan *self, uint32_t id);
pedestrian_model plan_gait(plan *self, const scene_group *source);
void plan_turnover(plan *self);
void plan_walls(plan *self, const plan *earlier);
void plan_routes(plan *self);
void plan_route_maps(plan *self, const scene_behaviour *source, behaviour *out);
/* Notes the doors, which are the pieces in the tree of walls that are numbered from this on. */
void plan_doors(plan *self, uint32_t first_number);
/* Puts the doors as they are during a step. */
void plan_door_state(plan *self, uint64_t step);
/* Maps the pieces in the tree of walls, for queries that reach up to about `reach`. */
void plan_wall_map(plan *self, double reach);
size_t estimate_wall_map(size_t pieces); /* in bytes */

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
