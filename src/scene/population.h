/* Agents on the host, in id order: what a scene spawns, and what back ends load and read back. */
#ifndef THRONG_SCENE_POPULATION_H
#define THRONG_SCENE_POPULATION_H

#include "scene/scene.h"

typedef struct agent_state {
    double position[3];
    double velocity[3];
    double facing[3];
    double radius;
    double max_speed;
    uint32_t id;
    uint32_t group;
} agent_state;

/* What one behaviour remembers for one agent. docs/mathematics.md says what the numbers are. */
typedef struct agent_memory {
    double value[3];
} agent_memory;

typedef struct population {
    agent_state *agents;
    uint32_t count;
    agent_memory *memories; /* those of agent i start at i * memory_count */
    uint32_t memory_count;
    uint64_t step; /* steps taken so far */
} population;

/* Zeroed room for all of a scene's agents. */
throng_status population_create(const throng_scene *scene, population *out, throng_error *error);
void population_destroy(population *agents);

/* Creates the scene's agents as they are before the first step. The result depends on the scene
 * alone, to the bit. */
throng_status scene_spawn(const throng_scene *scene, population *out, throng_error *error);

#endif
