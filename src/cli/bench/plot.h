/* The results of contests as an SVG picture: agent-steps per second against size, on log axes. */
#ifndef THRONG_CLI_PLOT_H
#define THRONG_CLI_PLOT_H

#include "cli/bench/contest.h"
#include "cli/destinations.h"

typedef struct plot_point plot_point;

/* All zeros draws nothing. */
typedef struct plot {
    output_file file;
    plot_point *points;
    size_t count;
    uint32_t first_step;
} plot;

/* Claims the file at once, so that a bad path shows before the timing. `path` may be NULL. */
exit_status plot_begin(plot *chart, destinations *outputs, const char *path);

/* The contest's source must outlive the plot. */
void plot_add(plot *chart, const contest *match);

/* Writes the picture, unless there is nothing in it, and frees the plot. */
exit_status plot_end(plot *chart, bool is_cut_short);

#endif
