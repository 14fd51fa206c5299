/* What a checkpoint's sections hold. Each writer has its reader beside it. */
#ifndef THRONG_CHECKPOINT_SECTIONS_H
#define THRONG_CHECKPOINT_SECTIONS_H

#include "checkpoint/container.h"
#include "world/world.h"

/* Far beyond any length that a run can reach, and still short enough for a float to square. */
#define LONGEST_LENGTH 1e18

/* ---- scene_sections.c ------------------------------------------------------------------------ */

void write_scene_sections(byte_writer *out, const throng_scene *scene);

/* Gives `running` itself if that is the saved scene, and otherwise shares what it can with it.
 * `running` may be NULL. */
throng_status read_scene_sections(byte_reader *sections, const throng_scene *running,
                                  throng_scene **scene, throng_error *error);

/* ---- state_sections.c ------------------------------------------------------------------------ */

throng_status write_state_sections(byte_writer *out, throng_world *world, throng_error *error);

typedef struct saved_state {
    population agents; /* laid out for the scene */
    uint64_t clock_step;
    double clock_time;
    double overlap;
} saved_state;

/* Destroy the state's agents even if the call fails. */
throng_status read_state_sections(byte_reader *sections, const throng_scene *scene,
                                  saved_state *state, throng_error *error);

/* ---- agreement.c ----------------------------------------------------------------------------- */

/* Takes a state that is laid out for the scene. */
throng_status check_agreement(const throng_scene *scene, const population *agents,
                              throng_error *error);

#endif
