/* A world's insides, for the other parts of the library. */
#ifndef THRONG_WORLD_WORLD_H
#define THRONG_WORLD_WORLD_H

#include "backend/backend.h"
#include "scene/geometry/free_space.h"
#include "support/arguments.h"
#include "support/array.h"
#include "support/entry.h"
#include "support/error.h"

struct throng_world {
    throng_allocator allocator;
    throng_scene *scene;
    backend *backend;
    uint32_t spare_copies;
    uint64_t steps;
    bool is_disturbed; /* by the host since the last step, whose forecast no longer holds */
    double overlap_before_load;
    extremes extremes;
    /* For checking the host's positions. Its scene is NULL until it is first needed. */
    free_space ground;
    arena ground_storage;
    growing_array events;
    uint32_t *ledger; /* a copy, made when first asked for after `ledger_step` steps; or NULL */
    uint64_t ledger_step;
};

/* Fails once the world's device has, in a way that leaves its state unknown. */
throng_status world_check_not_lost(const throng_world *world, throng_error *error);

/* Begins a public call on a world. */
#define ENTER_WORLD(world)                                                                         \
    NEED(world);                                                                                   \
    TRY(world_check_not_lost(world, error));                                                       \
    ENTER_LIBRARY((world)->allocator)

/* Gives a new world its scene and its first state. */
typedef throng_status world_filler(throng_world *world, const void *source, throng_error *error);

/* Makes a world on a back end that can run `scene`, and fills it from `source`. If auto takes a GPU
 * and that fails, cpu takes over. */
throng_status world_create_from(const throng_scene *scene, const throng_world_def *def,
                                world_filler *fill, const void *source, throng_world **world,
                                throng_error *error);

/* Refuses, as bad input, a scene that an empty world has no room for. `made` holds its agents, or
 * is NULL if they are yet to be spawned. */
throng_status world_check_room(throng_world *world, const throng_scene *scene,
                               const population *made, throng_error *error);

/* Starts `scene` on `engine`, which the world takes over even if the call fails. */
throng_status world_create_on(backend *engine, const throng_scene *scene, throng_world **world,
                              throng_error *error);

/* Replaces the world's rules and state, or on failure neither. It widens the agents' extremes. */
throng_status world_load(throng_world *world, const throng_scene *scene, population *agents,
                         throng_error *error);

/* The same for a state that a world has been in, whose extremes must stay as they were. */
throng_status world_load_as_is(throng_world *world, const throng_scene *scene,
                               const population *agents, throng_error *error);

/* Replaces only the rules, by those of a scene with the same dimensions, origin, groups, memories
 * and ledger. The agents stay on the device. */
throng_status world_set_rules(throng_world *world, const throng_scene *scene, throng_error *error);

/* Refuses agents that could not reach their goals, and works out routes to new targets of their
 * own, which replaces the world's scene even if the call then fails. */
throng_status world_route_agents(throng_world *world, const population *some, throng_error *error);

/* Before the host changes agents: what the ledger said of them may no longer hold. */
void world_disturb(throng_world *world);

throng_status world_count(const throng_world *world, headcount *heads, throng_error *error);

/* Adds those of the step just taken, if the world keeps events. */
throng_status world_collect_events(throng_world *world, throng_error *error);

/* Refuses a host's array that is too short. */
throng_status check_room(size_t agents, size_t capacity, throng_error *error);

/* Brings `ledger` up to date. One reading serves every question until the world changes. */
throng_status world_copy_ledger(throng_world *world, throng_error *error);

throng_status world_worst_overlap(throng_world *world, double *overlap, throng_error *error);
throng_status world_visit(throng_world *world, agent_visitor *visitor, void *context,
                          throng_error *error);

/* Makes `agents` a copy of the whole present state. Destroy it even if the call fails. */
throng_status world_read_population(throng_world *world, population *agents, throng_error *error);

#endif
