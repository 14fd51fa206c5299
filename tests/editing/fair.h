/* A small fair that uses every kind of state and needs no GEOS, a host who meddles with it, and
 * checkpoints in memory. */
#ifndef THRONG_TESTS_DOCUMENT_FAIR_H
#define THRONG_TESTS_DOCUMENT_FAIR_H

#include "support/worlds.h"

enum {
    VISITORS,
    QUEUE,
    PIGEONS,
    STEWARDS,
    COURIERS,
    MAYOR,
    AIDE,
    FAIR_GROUPS
};

throng_world *open_fair(throng_backend kind);

/* Steps the world until it has taken `last` steps. The host's edits depend on the step alone. */
void run_fair(throng_world *world, uint64_t last);

/* What the kept checkpoint was made from. */
#define KEPT_STEPS 260

typedef struct checkpoint {
    unsigned char *bytes; /* free them */
    size_t size;
} checkpoint;

checkpoint save_world(throng_world *world);
throng_world *open_world(checkpoint saved, throng_backend kind);

/* Fails unless the world saves to just these bytes, which hold its whole state and its scene. */
void assert_saves_as(throng_world *world, checkpoint expected);

#endif
