/* Draws one frame, from back to front. */
#ifndef THRONG_VIEWER_RENDERER_H
#define THRONG_VIEWER_RENDERER_H

#include "viewer/draw/agents.h"
#include "viewer/draw/scenery.h"
#include "viewer/gl/canvas.h"
#include "viewer/text/overlay.h"

typedef struct frame {
    const throng_scene_info *scene;
    const camera *cam;
    agent_style style;
    GLuint instances;
    uint32_t agents;
    bool with_guides;
} frame;

typedef struct renderer {
    GLuint vertex_array;
    programs shaders;
    canvas picture;
    canvas sky;        /* kept until the camera turns, as it is costly to draw in software */
    camera sky_camera; /* the one that it was drawn for */
    agent_painter painter;
    /* The caller fills these four. */
    scenery set;
    sketch under_agents, over_agents;
    overlay layer;
} renderer;

/* Call renderer_destroy even if this fails. */
throng_status renderer_create(renderer *artist, throng_error *error);
void renderer_destroy(renderer *artist);

/* Draws into `picture`, at the camera's size. Fails if OpenGL has reported any error. */
throng_status renderer_draw(renderer *artist, const frame *content, throng_error *error);

#endif
