/* Recording frames to a file. A format is one `trajectory_format` and a row in trajectory.c. */
#ifndef THRONG_OUTPUT_TRAJECTORY_H
#define THRONG_OUTPUT_TRAJECTORY_H

#include "output/frame.h"
#include "output/partial.h"

typedef struct trajectory trajectory;

/* A format needs only `extension`, `begin` and `add_frame`. */
typedef struct trajectory_format {
    const char *extension;
    const char *missing; /* why this build cannot write it */
    bool only_2d;
    bool needs_real_file; /* not a pipe or a device */
    bool takes_leavers;   /* see leavers.h */
    bool (*begin)(trajectory *recorded, output_error *error);
    bool (*add_frame)(trajectory *recorded, const frame *agents, output_error *error);
    /* In place of committing `file`. After a failure of this or add_frame it is called once more,
     * with `is_set_aside`, to save the frames that are whole. */
    bool (*commit)(trajectory *recorded, output_error *error);
    void (*destroy)(void *writer); /* undoes whatever was not committed */
} trajectory_format;

/* All zeros is a trajectory that is not open. */
struct trajectory {
    const trajectory_format *format;
    output_file file;
    const throng_scene *scene;
    throng_scene_info info;
    uint64_t every;   /* steps from one frame to the next */
    void *writer;     /* the format's own state */
    uint64_t frames;  /* that are whole */
    off_t whole_size; /* of `file`, with those */
    bool is_set_aside;
};

extern const trajectory_format csv_trajectory, pedpy_trajectory, jupedsim_trajectory,
    paraview_trajectory;

/* The format that the extension names, or NULL if there is none that can record `scene`. A path
 * with no extension, such as /dev/stdout, is CSV. */
const trajectory_format *trajectory_format_for(const char *path, const throng_scene *scene,
                                               output_error *error);

/* Call this once `file` is open and postponed, and trajectory_discard whatever the result. */
bool trajectory_prepare(trajectory *recorded, const trajectory_format *format, uint64_t every,
                        output_error *error);

/* `scene` must outlive the trajectory. */
bool trajectory_begin(trajectory *recorded, const throng_scene *scene, output_error *error);
bool trajectory_add_frame(trajectory *recorded, const frame *agents, output_error *error);

/* If it fails, the trajectory can still be set aside. */
bool trajectory_commit(trajectory *recorded, output_error *error);

/* Whether it has frames beyond the first that are nowhere else yet. */
bool trajectory_is_worth_keeping(const trajectory *recorded);

/* Saves the whole frames under a partial name, and replaces nothing. */
bool trajectory_set_aside(trajectory *recorded, partial_name *name, output_error *error);
void trajectory_discard(trajectory *recorded);

/* Frames count from step 0, also in a resumed run, so a frame's time is its number over the rate.
 */
uint64_t trajectory_frame_number(const trajectory *recorded, const frame *agents);
double trajectory_frame_rate(const trajectory *recorded);

#endif
