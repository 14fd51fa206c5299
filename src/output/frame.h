/* A copy of a world at one step, for writing out. */
#ifndef THRONG_OUTPUT_FRAME_H
#define THRONG_OUTPUT_FRAME_H

#include "output/decimal.h"
#include "output/kernel_columns.h"
#include "throng.h"

/* As much of an agent as the formats for pedestrian analysis hold. */
typedef struct track_point {
    throng_id id;
    double position[3], facing[3];
} track_point;

/* Start from all zeros. */
typedef struct frame {
    const throng_scene *scene;
    uint64_t step;
    double time;
    size_t agents;
    throng_state state;
    kernel_columns kernels;
    precision precision;        /* what a file needs for a world to load the same state from it */
    const track_point *leavers; /* see leavers.h; not the frame's to free */
    size_t leaver_count;
} frame;

/* Grows the frame's arrays if it must. */
throng_status frame_capture(frame *copy, const throng_scene *scene, throng_world *world,
                            throng_error *error);
void frame_destroy(frame *copy);

/* The row of the agent with this id, if it is there. */
bool frame_find(const frame *copy, throng_id id, size_t *row);

/* The leavers' rows follow the agents'. */
track_point frame_track_point(const frame *copy, size_t row);

#endif
