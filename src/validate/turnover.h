/* The checks of docs/mathematics/turnover.md. They start from where the back end moved each agent,
 * and cover all agents, since the ledger counts all. */
#ifndef THRONG_VALIDATE_TURNOVER_H
#define THRONG_VALIDATE_TURNOVER_H

#include "backend/reference/turnover/sources.h"
#include "validate/checks.h"
#include "validate/tallies.h"

#include "backend/reference/turnover/places.h"

typedef struct audit {
    const observed_step *step;
    const throng_scene *scene;
    throng_check *checks;
    uint64_t steps;    /* N */
    agent_move *moves; /* in the order of `before` */
    /* For each entrant, the source that is taken to have let it in, or NOT_FOUND. */
    uint32_t *origins;
    uint32_t first_entrant; /* in `after` */
} audit;

/* place_checks.c */
throng_status check_exits(const audit *review, throng_error *error);
void check_lines(const audit *review);
void check_areas(const audit *review);

/* source_checks.c: fills in the origins. */
throng_status check_sources(const audit *review, throng_error *error);

/* event_checks.c */
void check_events(const audit *review);

#endif
