/* Every public call that can fail, as short errands that are quick to run again and again. */
#ifndef THRONG_TESTS_ERRANDS_H
#define THRONG_TESTS_ERRANDS_H

#include "support/worlds.h"

/* What an errand works with. Whoever sends it destroys all this, and fills in the first four. */
typedef struct workplace {
    throng_world_def def;
    const throng_scene *scene;
    throng_world *world; /* new, if the errand needs one */
    const char *file;    /* may be written */
    throng_draft *draft;
    throng_scene *other_scene;
    throng_world *other_world;
    throng_validation *validation;
    size_t saved_size;
    uint64_t answer; /* a digest of what the calls gave */
} workplace;

typedef throng_status errand_call(workplace *at, throng_error *error);

typedef enum errand_needs {
    NEEDS_NO_WORLD, /* and so is the same on every back end */
    NEEDS_BACK_END,
    NEEDS_WORLD,
    NEEDS_ANY_WORLD, /* for it asks no more of a back end than another errand does */
    NEEDS_OPENCL_WORLD
} errand_needs;

typedef enum setting {
    MEADOW,  /* a few grazers */
    STATION, /* something for every stage of a step */
    KERNEL_OF_ITS_OWN,
    SETTING_COUNT
} setting;

typedef struct errand {
    const char *name;
    errand_call *run; /* changes the world in at most one call */
    errand_needs needs;
    setting where;
    errand_call *prepare; /* or NULL; nothing fails meanwhile */
} errand;

/* Ends with a NULL name. */
extern const errand errands[];

throng_status build_setting(setting which, workplace *at, throng_error *error);

/* A digest of all that a checkpoint holds. */
throng_status digest_world(throng_world *world, uint64_t *digest, throng_error *error);

#endif
