/* --state-out, --trajectory and --every. */
#ifndef THRONG_CLI_RECORDING_H
#define THRONG_CLI_RECORDING_H

#include "cli/options.h"
#include "output/trajectory.h"

extern const option state_out_option, trajectory_option, every_option;

#define RECORDING_OPTIONS &state_out_option, &trajectory_option, &every_option

typedef struct recording {
    output_file state;
    trajectory trajectory;
    frame frame;
    FILE *summary_stream; /* standard error if one of the files is standard output */
} recording;

/* Opens the files, so that a bad path shows before any work is done. The first operand is the
 * scene. Call recording_destroy whatever the result. */
exit_status recording_open(recording *files, const arguments *given);

/* Refuses an output that is the scene, or that is standard output while --json needs that. */
exit_status recording_check_destination(recording *files, const output_file *file,
                                        const arguments *given);

/* How far a world at `step` may go before recording_update must see it. */
uint64_t recording_steps_allowed(const recording *files, uint64_t step);

/* Adds a frame if one is due. Call it once before the first step, too. */
exit_status recording_update(recording *files, const throng_scene *scene, throng_world *world);

/* Writes the final state and puts the files in place. */
exit_status recording_finish(recording *files, const throng_scene *scene, throng_world *world);

/* Discards any file that was not finished. */
void recording_destroy(recording *files);

#endif
