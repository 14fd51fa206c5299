/* Writing a step into the ledger: see docs/mathematics/turnover.md. `steps` is N. */
#ifndef THRONG_REFERENCE_ACCOUNTS_H
#define THRONG_REFERENCE_ACCOUNTS_H

#include "scene/places.h"
#include "scene/population.h"
#include "shared/ledger.h"

static inline void *account_in(const population *state, uint32_t word) {
    return state->ledger + word;
}

void add_passages(passage_account *account, uint32_t agents, uint64_t steps);
void add_crossings(line_account *account, uint32_t forward, uint32_t backward);
/* Returns whether the sum of speeds has gone round a lap. */
bool add_presence(const throng_scene *scene, const scene_area *area, area_account *account,
                  uint32_t present, uint64_t speeds, uint64_t steps);

/* How many of a gathering's agents have arrived. */
uint32_t count_gathered(const throng_scene *scene, const population *state, uint32_t gathering);

typedef struct happenings {
    bool left, entered;
    bool stirred; /* a traveller made progress, arrived or waited */
} happenings;

/* The run's account after a step, from the one before it. `after` has all else that the step did.
 */
run_account judge_run(const throng_scene *scene, run_account before, const population *after,
                      happenings step);

#endif
