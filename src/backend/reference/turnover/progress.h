/* Progress and arrival: see docs/mathematics/turnover.md. */
#ifndef THRONG_REFERENCE_PROGRESS_H
#define THRONG_REFERENCE_PROGRESS_H

#include "backend/reference/turnover/places.h"

static inline bool is_traveller(const scene_group *group) {
    return group->journey.progress_memory != NO_MEMORY;
}

/* By its memories, which may be from before or after a step. */
static inline bool has_arrived(const scene_group *group, const agent_memory *memories) {
    return is_traveller(group) && memories[group->journey.progress_memory].value[0] < 0;
}

typedef struct progress {
    double best, last, fresh_starts; /* B, P and J */
    bool is_lively;                  /* it made progress, arrived or waited */
    bool arrives;
} progress;

/* For a traveller that does not leave. `moved` has its memories as contacts left them. */
progress review_progress(situation *at, const agent_move *move, const agent_memory *moved);

/* Whether an agent that does not navigate arrives at the goal that it had. */
bool comes_within_reach(situation *at, const agent_move *move, vec goal);

#endif
