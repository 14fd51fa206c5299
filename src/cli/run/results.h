/* What has come of a crowd: how its run stands, what its places counted, and who is stuck. */
#ifndef THRONG_CLI_RESULTS_H
#define THRONG_CLI_RESULTS_H

#include "cli/json.h"
#include "output/frame.h"

enum {
    PLACE_KINDS = THRONG_PLACE_AREA + 1
};

typedef struct crowd_results {
    const throng_scene *scene;
    throng_outcome outcome;
    throng_tally *tallies[PLACE_KINDS];
    uint32_t place_counts[PLACE_KINDS];
    throng_id *stalled;
    frame last; /* only after a stall */
} crowd_results;

/* Call results_destroy whatever the result. */
exit_status results_gather(crowd_results *results, const throng_scene *scene, throng_world *world);
void results_destroy(crowd_results *results);

/* Prints nothing for a scene that has no places and has not stalled. */
void print_results(FILE *stream, const crowd_results *results);
void add_results(cJSON *object, const crowd_results *results);

/* STATUS_STALLED, with a notice, after a stall. */
exit_status results_status(const crowd_results *results);

/* ---- What the text and the JSON share -------------------------------------------------------- */

enum {
    MOST_FIGURES = 6
};

typedef struct figure {
    const char *key, *heading;
    const char *unit; /* NULL for a count */
    double value;     /* NAN if there is none */
} figure;

/* It ends at the first with no key. */
typedef struct figures {
    figure at[MOST_FIGURES + 1];
} figures;

figures figures_of(throng_place_kind kind, const throng_tally *tally);

/* Such as "3 agents on the way". */
number_text who_is_stuck(const throng_outcome *outcome);

/* Where one of the stalled is in `last`. */
size_t row_of_stalled(const crowd_results *results, size_t index);

#endif
