/* Threads that share out the batches of a job.
 *
 * A step is several short jobs. OpenMP ends each with a barrier that every thread must reach, so on
 * a busy machine, such as one that also runs a game, a thread without a core stalls them all. Here
 * the caller works too, and waits only for batches that somebody has begun. */
#ifndef THRONG_CPU_POOL_H
#define THRONG_CPU_POOL_H

#include "throng.h"

typedef struct pool pool;
typedef void batch_runner(const void *context, size_t batch);

/* Starts as many threads as the system allows, up to `most`. Counts include the caller's. */
throng_status pool_create(uint32_t fewest, uint32_t most, pool **out, throng_error *error);
uint32_t pool_size(const pool *self);
void pool_destroy(pool *self);

/* Returns when every batch is done. */
void pool_run(pool *self, batch_runner *run, const void *context, size_t batches);

#endif
