/* Recording frames to a file. A format is one `trajectory_format` and a row in trajectory.c. */
#ifndef THRONG_OUTPUT_TRAJECTORY_H
#define THRONG_OUTPUT_TRAJECTORY_H

#include "output/file.h"
#include "output/frame.h"

typedef struct trajectory trajectory;

typedef struct trajectory_format {
    const char *extension;
    /* The first frame brings the scene, for a format's header. */
    bool (*add_frame)(trajectory *recorded, const frame *agents, output_error *error);
} trajectory_format;

/* All zeros is a trajectory that is not open. */
struct trajectory {
    const trajectory_format *format;
    output_file file;
    uint64_t every; /* steps from one frame to the next */
    uint64_t frames;
};

/* The format that the extension names, or NULL. A path with none, such as /dev/stdout, is CSV. */
const trajectory_format *trajectory_format_for(const char *path, output_error *error);

bool trajectory_open(trajectory *recorded, const trajectory_format *format, const char *path,
                     uint64_t every, output_error *error);
bool trajectory_add_frame(trajectory *recorded, const frame *agents, output_error *error);

/* As for output_file. */
bool trajectory_commit(trajectory *recorded, output_error *error);
void trajectory_discard(trajectory *recorded);

#endif
