/* Reading a world's outcome, tallies and events, failing the test on any error. */
#ifndef THRONG_TESTS_OUTCOMES_H
#define THRONG_TESTS_OUTCOMES_H

#include "support/worlds.h"

typedef struct event_list {
    const throng_event *at;
    size_t count;
} event_list;

/* A world on one thread that keeps its events. */
throng_world *make_eventful_world(const char *source, throng_backend kind);

throng_outcome outcome_of(throng_world *world);
throng_tally tally_of(throng_world *world, throng_place_kind kind, uint32_t index);
event_list events_of(throng_world *world);

/* Takes safe steps until the run ends, which must be on the last of them and within `most_time`. */
throng_outcome run_to_the_end(throng_world *world, double most_time);

#endif
