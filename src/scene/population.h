/* Agents on the host, in id order: what a scene spawns, and what back ends load and read back. */
#ifndef THRONG_SCENE_POPULATION_H
#define THRONG_SCENE_POPULATION_H

#include "scene/scene.h"
#include "support/id_list.h"

typedef struct agent_state {
    double position[3];
    double velocity[3];
    double facing[3];
    double radius;
    double max_speed;
    uint32_t id;
    uint32_t group;
} agent_state;

/* What one behaviour remembers for one agent. docs/mathematics/steering.md says what the numbers
 * are. */
typedef struct agent_memory {
    double value[3];
} agent_memory;

/* The largest that any agent has had. Fixed-point scales come from these, so they are part of the
 * state. */
typedef struct extremes {
    double radius;
    double speed;
    double solid_radius, solid_speed;
} extremes;

static inline bool same_extremes(extremes a, extremes b) {
    return a.radius == b.radius && a.speed == b.speed && a.solid_radius == b.solid_radius &&
           a.solid_speed == b.solid_speed;
}

/* With its scene, the whole state of a world. */
typedef struct population {
    agent_state *agents;
    uint32_t count;
    agent_memory *memories; /* see memories_at */
    uint32_t memory_count;
    uint32_t *ledger; /* what steps keep about the world as a whole, which starts as zeros */
    uint32_t ledger_words;
    uint32_t next_id;
    uint64_t step; /* steps taken so far */
    extremes extremes;
} population;

/* Zeroed room for `count` agents of a scene, with `next_id` as if their ids had no gaps. */
throng_status population_create(const throng_scene *scene, uint32_t count, population *out,
                                throng_error *error);
void population_destroy(population *agents);
uint64_t population_size(const throng_scene *scene, uint32_t count); /* in bytes */

static inline agent_memory *memories_at(const population *agents, size_t index) {
    return agents->memories + index * agents->memory_count;
}

void population_set(population *agents, size_t index, const agent_state *agent,
                    const agent_memory *memories);

static inline id_list population_ids(const population *agents) {
    return (id_list){&agents->agents->id, sizeof *agents->agents, agents->count};
}

/* The index of the agent with an id, or NOT_FOUND. */
static inline uint32_t population_find(const population *agents, uint32_t id) {
    return id_list_find(population_ids(agents), id);
}

/* Widens the population's extremes to cover its agents, and any that sources may add. */
void population_measure(const throng_scene *scene, population *agents);

/* Those of the groups' distributions, whatever listed agents give themselves. */
extremes scene_usual_extremes(const throng_scene *scene);

/* An agent's own target is kept from the scene's origin, as the sum of two floats. */
void store_target(const throng_scene *scene, const double point[3], agent_memory memories[2]);
void load_target(const throng_scene *scene, const agent_memory memories[2], double point[3]);

struct listed_agent;

/* Fills in an agent whose id and group are set, and its zeroed memories. What `listed` leaves out
 * is drawn as for any agent of the group; if it is NULL, that is all but the position. */
void scene_make_agent(const throng_scene *scene, const struct listed_agent *listed,
                      agent_state *agent, agent_memory *memories);

/* Creates the scene's agents as they are before the first step. The result depends on the scene
 * alone, to the bit. */
throng_status scene_spawn(const throng_scene *scene, population *out, throng_error *error);

/* Only the first part of that, which refuses a solid crowd that is far too dense. */
throng_status scene_check_density(const throng_scene *scene, throng_error *error);

/* About how many bytes scene_spawn takes besides those of the population. */
uint64_t scene_spawning_size(const throng_scene *scene);

#endif
