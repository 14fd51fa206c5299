/* --state-out, --trajectory, --every and --heat-map. */
#ifndef THRONG_CLI_RECORDING_H
#define THRONG_CLI_RECORDING_H

#include "cli/destinations.h"
#include "output/heat_map/density.h"
#include "output/trajectory/leavers.h"
#include "output/trajectory/trajectory.h"

extern const option state_out_option, trajectory_option, every_option, heat_map_option;

#define RECORDING_OPTIONS &state_out_option, &trajectory_option, &every_option, &heat_map_option

typedef struct recording {
    destinations outputs; /* the command's other files are claimed here too */
    output_file state;

    trajectory *trajectories;
    size_t trajectory_count;
    uint64_t every;
    frame frame; /* the last that they were given */
    leavers gone;
    bool has_failed; /* one of them could not be written, and has been set aside */

    output_file heat_map;
    density_map density;
    uint64_t sample_every;
    frame sample;
    const char *title;
} recording;

/* Claims the files. Call recording_destroy whatever the result. */
exit_status recording_open(recording *files, const throng_scene *scene, const arguments *given);

/* Refuses a picture whose name has another extension than .png. */
exit_status check_png_name(const arguments *given, const option *picture);

/* The world's `spare_copies` for this command line, its checkpoint included. */
uint32_t copies_for_files(const arguments *given);

/* Whether the world must keep events for this command line. `scene` is NULL if not yet known. */
bool recording_needs_events(const arguments *given, const throng_scene *scene);

/* Records the state that the run starts from. */
exit_status recording_begin(recording *files, const throng_scene *scene, throng_world *world);

/* How far a world at `step` may go before recording_update must see it. */
uint64_t recording_steps_allowed(const recording *files, uint64_t step);

/* Holds space on the disk for the files that come last, which trajectories might else use up. */
void recording_keep_room(recording *files, uint64_t agents);

/* Adds a frame if one is due. Call it after every call that steps the world, until it fails or
 * sets `has_failed`. The files can still be finished then. */
exit_status recording_update(recording *files, const throng_scene *scene, throng_world *world);

/* Writes the final state and the heat map, and puts the files in place. Those of a run that a
 * failure has cut short replace nothing. `world` is NULL if it can no longer be read. */
exit_status recording_finish(recording *files, const throng_scene *scene, throng_world *world,
                             bool is_cut_short);

/* Discards any file that was not finished. */
void recording_destroy(recording *files);

#endif
