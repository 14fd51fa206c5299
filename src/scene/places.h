/* A scene's sources, counting lines and measured areas. An `account` is the first of a place's
 * words in the ledger: see kernels/shared/ledger.h. */
#ifndef THRONG_SCENE_PLACES_H
#define THRONG_SCENE_PLACES_H

#include "scene/group_origin.h"

typedef struct scene_line {
    char *name;
    double ends[2][3];
    uint32_t account;
} scene_line;

typedef struct scene_area {
    scene_zone zone;
    double start, end; /* in seconds; `end` may be infinite */
    double size;       /* its area, or its volume in 3D */
    uint32_t archive;  /* the first word of its area_archive */
} scene_area;

/* A box, anywhere in which the centre of a source's largest body may stand. */
typedef struct scene_spot {
    double centre[3], half_sides[3];
} scene_spot;

typedef struct scene_source {
    char *name;
    uint32_t group;
    spawn_region region;
    double rate;       /* agents a second */
    double start, end; /* in seconds; `end` may be infinite */
    uint32_t total;
    uint32_t tries; /* in a step, and so the most agents that it can add in one */
    double speed;   /* in a random direction, unless it has a velocity */
    double velocity[3];
    bool has_velocity;
    const scene_spot *spots;
    uint32_t spot_count;
    uint32_t account;
} scene_source;

/* A point that agents navigate to, and come to rest round. */
typedef struct scene_gathering {
    const double *point;
    uint32_t account;
} scene_gathering;

/* The nearest whole number of steps to a length of time, which may be infinite. */
static inline uint64_t scene_steps_in(const throng_scene *scene, double time) {
    return (uint64_t)lesser(floor(time / scene->dt + 0.5), 0x1p62);
}

/* The steps taken by a moment, which may be infinite. Once dt has shrunk, a moment long past may
 * lie before step 0. */
static inline int64_t scene_step_at(const throng_scene *scene, double time) {
    double from_clock = floor((time - scene->clock.time) / scene->dt + 0.5);
    return (int64_t)scene->clock.step + (int64_t)clamped(from_clock, -0x1p62, 0x1p62);
}

static inline uint64_t scene_stall_steps(const throng_scene *scene) {
    return scene_steps_in(scene, greater(scene->stall_time, scene->dt));
}

#endif
