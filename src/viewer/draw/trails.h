/* Where the sampled agents have been. Points are kept at fixed steps, never at frames, so trails
 * are the same however fast the picture is drawn. */
#ifndef THRONG_VIEWER_TRAILS_H
#define THRONG_VIEWER_TRAILS_H

#include "viewer/draw/agents.h"
#include "viewer/draw/sketch.h"
#include "viewer/sample.h"

/* The sample as it was at one step. */
typedef struct trail_row {
    throng_instance *agents;
    uint32_t count;
} trail_row;

/* Start from {0}. */
typedef struct trails {
    trail_row *ring; /* of `length` rows, each with room for `width` agents */
    uint32_t length, width;
    uint64_t stride; /* steps from one row to the next */
    uint64_t rows;   /* recorded so far */
} trails;

/* Empties the trails, and sizes them to reach back `steps` steps among at most `agents` agents. */
throng_status trails_reset(trails *history, double steps, uint32_t agents, throng_error *error);
void trails_destroy(trails *history);

/* The first step from `step` on at which to record, in a run that is first seen at `seen_at`. */
uint64_t trails_next_step(const trails *history, uint64_t step, uint64_t seen_at);
void trails_record(trails *history, const sample *few);

/* The row that was recorded `age` rows before the latest, or NULL if none is kept. */
const trail_row *trails_row(const trails *history, uint64_t age);

/* Draws each trail up to where its agent is now, or was last seen. */
void trails_sketch(const trails *history, const sample *few, const throng_scene_info *scene,
                   const agent_style *style, sketch *drawing);

#endif
