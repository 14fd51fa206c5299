/* --state-out, --trajectory, --every and --heat-map. */
#ifndef THRONG_CLI_RECORDING_H
#define THRONG_CLI_RECORDING_H

#include "cli/usage/options.h"
#include "output/heat_map/density.h"
#include "output/trajectory/leavers.h"
#include "output/trajectory/trajectory.h"

extern const option state_out_option, trajectory_option, every_option, heat_map_option;

#define RECORDING_OPTIONS &state_out_option, &trajectory_option, &every_option, &heat_map_option

typedef struct recording {
    output_file state;

    trajectory *trajectories;
    size_t trajectory_count;
    uint64_t every;
    frame frame; /* the last that they were given */
    leavers gone;

    output_file heat_map;
    density_map density;
    uint64_t sample_every;
    frame sample;
    const char *title;

    FILE *summary_stream; /* standard error if one of the files is standard output */
} recording;

/* Opens the files, so that a bad path shows before any work is done. The first operand is the
 * scene's file. Call recording_destroy whatever the result. */
exit_status recording_open(recording *files, const throng_scene *scene, const arguments *given);

/* Refuses an output that is the scene, or one of the recording's other files, or standard output
 * while --json needs that. */
exit_status recording_check_destination(recording *files, const output_file *file,
                                        const arguments *given);

/* Refuses a picture whose name has another extension than .png. */
exit_status check_png_name(const arguments *given, const option *picture);

/* Whether the world must keep events for this command line. `scene` is NULL if not yet known. */
bool recording_needs_events(const arguments *given, const throng_scene *scene);

/* Records the state that the run starts from. */
exit_status recording_begin(recording *files, const throng_scene *scene, throng_world *world);

/* How far a world at `step` may go before recording_update must see it. */
uint64_t recording_steps_allowed(const recording *files, uint64_t step);

/* Adds a frame if one is due. Call it after every call that steps the world. */
exit_status recording_update(recording *files, const throng_scene *scene, throng_world *world);

/* Writes the final state and the heat map, and puts the files in place. */
exit_status recording_finish(recording *files, const throng_scene *scene, throng_world *world);

/* Discards any file that was not finished. */
void recording_destroy(recording *files);

#endif
