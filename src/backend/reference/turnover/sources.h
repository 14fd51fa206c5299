/* Sources: see docs/mathematics/turnover.md. */
#ifndef THRONG_REFERENCE_SOURCES_H
#define THRONG_REFERENCE_SOURCES_H

#include "backend/reference/close_calls.h"
#include "backend/reference/turnover/accounts.h"

/* Whether more are due after that many steps, which may be infinite, than have entered. */
bool source_owes(const throng_scene *scene, const scene_source *source,
                 const source_account *account, double steps);

/* In one step. */
uint32_t most_entrants(const throng_scene *scene);

/* One try of a source, in a step. */
typedef struct entry {
    uint64_t step;
    uint32_t source;
    uint32_t id; /* that the agent would take */
    vec point;
    double grain;
} entry;

/* Lets an agent in, or does not, and says which. */
typedef bool gatekeeper(const entry *tried, void *context);

/* Takes the sources through their turns in the step that begins with `before`, and counts those
 * who are let in in `ledger`. */
void run_sources(const throng_scene *scene, const population *before, uint32_t *ledger,
                 gatekeeper *gate, void *context);

/* Among the agents who are present, and the doors. */
finding has_room(const throng_scene *scene, const entry *tried, const agent_state *present,
                 uint32_t count);

/* entrant.c: fills in the agent and all its memories. */
void make_entrant(close_calls *calls, const throng_scene *scene, const entry *tried,
                  agent_state *agent, agent_memory *memories);

#endif
