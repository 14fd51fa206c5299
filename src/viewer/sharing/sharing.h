/* The GL buffer of agents, filled by the best path that works here. */
#ifndef THRONG_VIEWER_SHARING_H
#define THRONG_VIEWER_SHARING_H

#include "viewer/sharing/interop.h"
#include "viewer/viewer.h"

#include <glad/gl.h>

typedef struct sharing {
    viewer_sharing path;
    throng_world_def def; /* makes worlds that can write by this path */
    interop link;
    GLuint buffer;
    throng_instance *memory; /* the mapping, or the host's copy */
    uint32_t count, capacity;
    const viewer_options *options;
    throng_error setback; /* why a better path was given up, until the user has been told */
} sharing;

/* Chooses the path and makes the first world. Call sharing_close whatever the result. */
throng_status sharing_open(sharing *share, const viewer_options *options, const throng_scene *scene,
                           throng_world **world, throng_error *error);

/* Another world like the first. */
throng_status sharing_make_world(const sharing *share, const throng_scene *scene,
                                 throng_world **world, throng_error *error);

/* After the worlds are destroyed, and before the GL context is. */
void sharing_close(sharing *share);

/* Puts the world's present state in `buffer`. If the path fails, the copy takes over. */
throng_status sharing_update(sharing *share, throng_world *world, double neighbour_range,
                             throng_error *error);

/* A copy of all `count` instances for the caller to free, or NULL if memory runs out. */
throng_instance *sharing_read(const sharing *share);

#endif
