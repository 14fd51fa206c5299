/* What stays put in a scene: its floor or bounds, obstacles, paths, targets and places. */
#ifndef THRONG_VIEWER_SCENERY_H
#define THRONG_VIEWER_SCENERY_H

#include "viewer/camera/camera.h"
#include "viewer/draw/shapes.h"

enum {
    ZONE_KINDS = 3
};

typedef struct scenery {
    const theme *look;
    bool is_flat;
    sketch floor;    /* 2D: triangles that wind round the walkable area; none if it is endless */
    sketch polygons; /* 2D: the same for the polygon obstacles */
    sketch solids;   /* the other obstacles, and every outline */
    sketch guides;   /* paths and targets */
    sketch zones[ZONE_KINDS]; /* 2D: windings of the exits, the sources and the areas */
    sketch places;
    sketch scratch;
} scenery;

scenery scenery_create(void);
void scenery_destroy(scenery *set);
void scenery_build(scenery *set, const throng_scene *scene);

/* The side of a square of the 2D floor's grid. */
double scenery_grid_spacing(const camera *cam);

/* `origin` is the scene's, so that the grid falls on round coordinates. */
void scenery_draw(scenery *set, const programs *shaders, const camera *cam, vec3 origin,
                  bool with_guides);

#endif
