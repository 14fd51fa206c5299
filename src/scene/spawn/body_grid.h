/* Finds the solid bodies that a new or moved one would overlap. */
#ifndef THRONG_SCENE_SPAWN_BODY_GRID_H
#define THRONG_SCENE_SPAWN_BODY_GRID_H

#include "scene/population.h"
#include "support/arena.h"

#define GRID_LAYERS 8
#define NO_BODY UINT32_MAX

/* Bodies must be this much further apart than touching, so that floats too find them apart. */
#define APART (1 + 0x1p-16)

/* A hashed grid of bodies of similar size, so that a giant does not crowd everyone's cells. */
typedef struct grid_layer {
    uint32_t *first; /* the first body of each bucket */
    uint32_t bucket_count, body_count;
    bool is_used; /* a body has been added */
    double largest_radius;
    double cell[3];
    int64_t cells_round[3]; /* on an axis that wraps, else 0 */
} grid_layer;

typedef struct body_grid {
    const throng_scene *scene;
    agent_state *agents;
    uint32_t *next; /* by id, within a bucket */
    double smallest_radius;
    grid_layer layers[GRID_LAYERS];
} body_grid;

/* Empty, with room for every solid agent. Their radii must be set. */
throng_status body_grid_create(const throng_scene *scene, agent_state *agents, arena *storage,
                               body_grid *grid, throng_error *error);

void body_grid_add(body_grid *grid, uint32_t id);
void body_grid_move(body_grid *grid, uint32_t id, const double position[3]);

/* Lists up to `room` bodies other than `self` that a ball overlaps. One may come twice. */
size_t body_grid_overlaps(const body_grid *grid, const double centre[3], double radius,
                          uint32_t self, uint32_t *found, size_t room);

static inline bool body_grid_is_clear(const body_grid *grid, const double centre[3],
                                      double radius) {
    uint32_t found = NO_BODY;
    return body_grid_overlaps(grid, centre, radius, NO_BODY, &found, 1) == 0;
}

#endif
