/* The selected agent: its range, its neighbours, and what each behaviour asks of it. */
#ifndef THRONG_VIEWER_INSPECTOR_H
#define THRONG_VIEWER_INSPECTOR_H

#include "viewer/camera/camera.h"
#include "viewer/draw/sketch.h"
#include "viewer/sharing/sharing.h"

enum {
    MOST_MARKED_NEIGHBOURS = 512
};

typedef struct inspector {
    bool is_active;
    bool is_awaited; /* selected, but a source may have yet to bring it */
    uint32_t id;
    throng_explanation agent;
    vec3 position; /* from the scene's origin */
    double range;  /* the longest of its behaviours', or else the scene's usual one */
    uint32_t neighbour_count;
    vec3 neighbours[MOST_MARKED_NEIGHBOURS];
} inspector;

/* Selects the agent at a pixel, or nobody if none is near it. */
throng_status inspector_pick(inspector *lens, const sharing *share, const camera *cam, double x,
                             double y, throng_error *error);

/* `share` must hold the world's present state. */
throng_status inspector_update(inspector *lens, throng_world *world, const throng_scene_info *scene,
                               const sharing *share, throng_error *error);

colour inspector_force_colour(const theme *look, size_t force);

void inspector_sketch(const inspector *lens, const throng_scene_info *scene, const camera *cam,
                      sketch *drawing);

#endif
