/* Worlds that are kept from one scene to the next, since starting OpenCL afresh for each of
 * hundreds of tiny scenes would take minutes. */
#ifndef THRONG_TESTS_KEPT_WORLDS_H
#define THRONG_TESTS_KEPT_WORLDS_H

#include "support/worlds.h"

/* A world at step 0 of the scene `source`, good until the next call for the same back end. */
throng_world *start_world(const char *source, throng_backend kind);

/* A cmocka group teardown. */
int release_kept_worlds(void **cmocka_state);

#endif
