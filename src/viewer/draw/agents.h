/* Draws the agents from a GL buffer of throng_instance, with one call for each level of detail. */
#ifndef THRONG_VIEWER_AGENTS_H
#define THRONG_VIEWER_AGENTS_H

#include "viewer/draw/theme.h"
#include "viewer/gl/program.h"

typedef struct agent_style {
    viewer_colouring colouring;
    double most_neighbours; /* at the top of the density scale */
    double time;            /* simulated, for the wing beats */
    double pixel_scale;
} agent_style;

/* Start from {0}. */
typedef struct agent_painter {
    GLuint close; /* the instances that get their full shape */
    GLuint query; /* counts them */
    uint32_t capacity;
} agent_painter;

void agents_destroy(agent_painter *painter);

void agents_draw(agent_painter *painter, const programs *shaders, const throng_scene_info *scene,
                 const agent_style *style, GLuint instances, uint32_t count);

#endif
