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
    uint64_t exited, present;
    double time;
} progress;

/* A total of UINT64_MAX is a run that lasts until its crowd has left. */
progress progress_begin(uint64_t total_steps);

/* Cheap enough to call after every step. Printing anything else removes the bar. */
void progress_update(progress *bar, uint64_t done);

/* For a run with exits: how many have left and how many have not, `time` simulated seconds in. */
void progress_set_crowd(progress *bar, uint64_t exited, uint64_t present, double time);

#endif
