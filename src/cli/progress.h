/* A progress bar on standard error, drawn only if that is a terminal. */
#ifndef THRONG_CLI_PROGRESS_H
#define THRONG_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    bool visible;
    uint64_t total;
    uint64_t done; /* when last drawn */
    double began, drawn;
    double seconds_per_step; /* of late, since a flock slows down as it gathers */
} progress;

progress progress_begin(uint64_t total_steps);

/* Cheap enough to call after every step. Printing anything else removes the bar. */
void progress_update(progress *bar, uint64_t done);

#endif
