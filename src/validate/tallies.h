/* Judging counts, which close calls may leave open between two numbers. */
#ifndef THRONG_VALIDATE_TALLIES_H
#define THRONG_VALIDATE_TALLIES_H

#include "shared/ledger.h"
#include "validate/trial.h"

typedef struct span {
    double least, most;
} span;

static inline span span_of(finding found) {
    return (span){found.holds && !found.is_close, found.holds || found.is_close};
}

static inline void add_span(span *sum, span more) {
    sum->least += more.least;
    sum->most += more.most;
}

/* The count to expect: the back end's own if it is within the span, and else the nearer end. */
static inline uint32_t settle(comparison *all, span open, double found) {
    all->on_boundary |= open.least != open.most;
    return (uint32_t)clamp(found, open.least, open.most);
}

/* A place has no agent to name, so its number goes beside each count. */
static inline void compare_count(comparison *all, const char *name, uint32_t place, double expected,
                                 double found) {
    compare(all, name, vec_of(expected, place, 0), vec_of(found, place, 0), 1);
}

static inline void compare_wide(comparison *all, const char *name, uint32_t place, wide expected,
                                wide found) {
    compare_count(all, name, place, (double)wide_value(expected), (double)wide_value(found));
}

static inline void compare_passages(comparison *all, uint32_t place, passage_account expected,
                                    passage_account found) {
    compare_count(all, "agents counted", place, expected.agents, found.agents);
    compare_wide(all, "first step", place, expected.first, found.first);
    compare_wide(all, "last step", place, expected.last, found.last);
}

/* How much a word of the ledger grew, even if it went round a lap. */
static inline double growth(wide before, wide after) {
    return (double)((wide_value(after) - wide_value(before)) % SPEEDS_IN_A_LAP);
}

#endif
