/* Starting solid agents apart. A loose crowd is thrown in at random. A dense one, which that cannot
 * reach, starts on a shaken lattice. Whatever then overlaps is pushed apart. */
#ifndef THRONG_SCENE_SPAWN_PACKING_H
#define THRONG_SCENE_SPAWN_PACKING_H

#include "scene/spawn/relax.h"

/* For each body at most: its site on a lattice, and its share of the grid. */
#define PACKING_BYTES 50

typedef struct packing {
    const free_space *space;
    struct batch *batches; /* of groups that are packed together, in the order to pack them */
    uint32_t batch_count;
    uint32_t *next_in_batch; /* by group */
    allowance draws;
    body_grid grid;
    relaxation bodies;
    arena *scratch;
    throng_error *error;
} packing;

/* Refuses a count that is far too large before any memory is spent on its agents. */
throng_status packing_plan(const free_space *space, arena *scratch, packing *plan,
                           throng_error *error);

/* Sets the position of every solid agent that the scene does not list. */
throng_status packing_place(packing *plan, agent_state *agents);

#endif
