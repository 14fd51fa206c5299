/* Doors: line segments that are walls while they are closed. */
#ifndef THRONG_SCENE_DOORS_H
#define THRONG_SCENE_DOORS_H

#include "scene/scene.h"

typedef struct scene_door {
    char *name;
    double ends[2][3];
} scene_door;

/* From the start of `step` on, the doors are in this layout. */
typedef struct door_change {
    uint64_t step;
    uint32_t layout;
} door_change;

/* A layout says which doors are closed. In layout 0 none is, whether or not that ever happens. */
typedef struct door_schedule {
    const bool *closed; /* by layout, then door */
    uint32_t layout_count;
    const door_change *changes; /* in order; the first is at step 0 */
    uint32_t change_count;
} door_schedule;

static inline uint32_t scene_layout_count(const throng_scene *scene) {
    return scene->door_count > 0 ? scene->schedule->layout_count : 1;
}

/* For each door, whether it is closed. NULL if the scene has none. */
static inline const bool *scene_closed_doors(const throng_scene *scene, uint32_t layout) {
    return scene->door_count > 0 ? scene->schedule->closed + (size_t)layout * scene->door_count
                                 : NULL;
}

/* The latest change that holds during a step. */
door_change scene_doors_at(const throng_scene *scene, uint64_t step);

bool scene_door_is_open(const throng_scene *scene, uint32_t door, uint64_t step);

/* The last step at whose start a door opens or closes, or 0. */
uint64_t scene_last_door_step(const throng_scene *scene);

#endif
