/* Random numbers for spawning. Only operations that IEEE 754 rounds exactly are used, so every
 * machine gets the same bits. */
#ifndef THRONG_SCENE_SPAWN_DICE_H
#define THRONG_SCENE_SPAWN_DICE_H

#include "scene/group_origin.h"
#include "shared/random.h"

typedef struct dice {
    uint64_t seed;
    uint32_t id;
    uint32_t use;
    uint64_t rolls;
} dice;

static inline dice dice_for(const throng_scene *scene, uint32_t id, uint32_t use) {
    return (dice){.seed = scene->seed, .id = id, .use = use};
}

/* Four numbers, uniform on [0, 1). */
void roll_uniform(dice *from, double numbers[4]);
void roll_direction(dice *from, uint32_t dims, double direction[3]);
double roll_value(dice *from, const distribution *values);

#endif
