/* The results of contests, as tables or as JSON. */
#ifndef THRONG_CLI_SCOREBOARD_H
#define THRONG_CLI_SCOREBOARD_H

#include "cli/bench/contest.h"
#include "cli/json.h"

typedef struct legend_entry {
    number_text label;
    throng_device_info device;
} legend_entry;

typedef struct scoreboard {
    cJSON *root, *results; /* NULL for tables */
    size_t contests;
    legend_entry legend[MOST_CONTESTANTS];
    size_t legend_count;
} scoreboard;

void scoreboard_begin(scoreboard *board, bool as_json);

/* A table is printed at once. */
void scoreboard_add(scoreboard *board, const contest *match);

/* Prints the JSON, or names the devices of the tables. After a failure that left no results, it
 * prints nothing. */
void scoreboard_end(scoreboard *board);

#endif
