#include "backend/cpu/pool.h"

#include "support/clock.h"
#include "support/error.h"

#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Waking a thread takes longer than most gaps between jobs, so one stays up this long. */
#define PATIENCE_SECONDS 300e-6

struct pool {
    /* The job. It is read only after claiming a batch, so it cannot change meanwhile. */
    batch_runner *run;
    const void *context;
    size_t batches;
    atomic_size_t unclaimed, unfinished;

    pthread_mutex_t lock;
    pthread_cond_t wake;
    atomic_uint sleepers;
    bool closing;
    uint32_t worker_count;
    pthread_t workers[];
};

static void take_batches(pool *self) {
    size_t left = atomic_load(&self->unclaimed);
    while (left > 0) {
        if (atomic_compare_exchange_weak(&self->unclaimed, &left, left - 1)) {
            self->run(self->context, self->batches - left);
            atomic_fetch_sub(&self->unfinished, 1);
            left = atomic_load(&self->unclaimed);
        }
    }
}

/* False when the pool is closing. */
static bool wait_for_job(pool *self) {
    for (double start = clock_seconds(); clock_seconds() - start < PATIENCE_SECONDS;) {
        if (atomic_load(&self->unclaimed) > 0) {
            return true;
        }
        sched_yield();
    }
    pthread_mutex_lock(&self->lock);
    atomic_fetch_add(&self->sleepers, 1);
    while (atomic_load(&self->unclaimed) == 0 && !self->closing) {
        pthread_cond_wait(&self->wake, &self->lock);
    }
    atomic_fetch_sub(&self->sleepers, 1);
    bool open = !self->closing;
    pthread_mutex_unlock(&self->lock);
    return open;
}

static void *work(void *self) {
    (void)fesetenv(FE_DFL_ENV); /* a thread inherits its creator's modes */
    while (wait_for_job(self)) {
        take_batches(self);
    }
    return NULL;
}

throng_status pool_create(uint32_t threads, pool **out, throng_error *error) {
    pool *self = calloc(1, sizeof *self + threads * sizeof *self->workers);
    if (!self) {
        return fail_memory(error);
    }
    pthread_mutex_init(&self->lock, NULL);
    pthread_cond_init(&self->wake, NULL);

    /* Signals are for the host's own threads. */
    sigset_t all;
    sigset_t callers;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    while (self->worker_count + 1 < threads &&
           pthread_create(&self->workers[self->worker_count], NULL, work, self) == 0) {
        self->worker_count++;
    }
    pthread_sigmask(SIG_SETMASK, &callers, NULL);

    if (self->worker_count + 1 < threads) {
        pool_destroy(self);
        return FAIL(error, THRONG_ERROR_DEVICE, "could not start %u threads", threads);
    }
    *out = self;
    return THRONG_OK;
}

void pool_destroy(pool *self) {
    pthread_mutex_lock(&self->lock);
    self->closing = true;
    pthread_cond_broadcast(&self->wake);
    pthread_mutex_unlock(&self->lock);
    for (uint32_t k = 0; k < self->worker_count; k++) {
        pthread_join(self->workers[k], NULL);
    }
    pthread_cond_destroy(&self->wake);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

void pool_run(pool *self, batch_runner *run, const void *context, size_t batches) {
    if (batches == 1) {
        run(context, 0);
        return;
    }
    self->run = run;
    self->context = context;
    self->batches = batches;
    atomic_store(&self->unfinished, batches);
    atomic_store(&self->unclaimed, batches);
    if (atomic_load(&self->sleepers) > 0) {
        pthread_mutex_lock(&self->lock);
        pthread_cond_broadcast(&self->wake);
        pthread_mutex_unlock(&self->lock);
    }
    take_batches(self);
    while (atomic_load(&self->unfinished) > 0) {
        sched_yield();
    }
}
