/* A copy of a world at one step, for writing out. */
#ifndef THRONG_OUTPUT_FRAME_H
#define THRONG_OUTPUT_FRAME_H

#include "output/decimal.h"
#include "throng.h"

/* Start from all zeros. */
typedef struct frame {
    const throng_scene *scene;
    uint64_t step;
    double time;
    size_t agents;
    throng_state state;
    precision precision; /* what a file needs for a world to load the same state from it */
} frame;

/* Grows the frame's arrays if it must. */
throng_status frame_capture(frame *copy, const throng_scene *scene, throng_world *world,
                            throng_error *error);
void frame_destroy(frame *copy);

#endif
