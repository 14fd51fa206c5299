/* A world's insides, for the other parts of the library. */
#ifndef THRONG_WORLD_WORLD_H
#define THRONG_WORLD_WORLD_H

#include "backend/backend.h"

struct throng_world {
    throng_scene *scene;
    backend *backend;
    uint64_t steps;
    /* When the scene was last set, since that may have changed dt. */
    uint64_t loaded_step;
    double loaded_time;
    double overlap_before_load;
};

/* Starts `scene` on `engine`, which the world takes over even if the call fails. */
throng_status world_create_on(backend *engine, const throng_scene *scene, throng_world **world,
                              throng_error *error);

/* Replaces the world's rules and state, or on failure neither. */
throng_status world_load(throng_world *world, const throng_scene *scene, const population *agents,
                         throng_error *error);

throng_status world_worst_overlap(throng_world *world, double *overlap, throng_error *error);
throng_status world_visit(throng_world *world, agent_visitor *visitor, void *context,
                          throng_error *error);

/* Copies the present state into `agents`, which population_create made for the world's scene. */
throng_status world_read_population(throng_world *world, population *agents, throng_error *error);

#endif
