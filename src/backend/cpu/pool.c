#include "backend/cpu/pool.h"

#include "support/clock.h"
#include "support/error.h"
#include "support/memory.h"

#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>

/* Waking a thread takes longer than most gaps between jobs, so one stays up this long. */
#define PATIENCE_SECONDS 300e-6

#define CACHE_LINE 64

/* Some systems give a thread less than the kernels need. */
#define LEAST_STACK ((size_t)2 << 20)

/* Each thread begins with the same part of every job, so the agents that it wrote in one stage are
 * still in its own cache for the next. Then it helps the others. */
typedef struct worker {
    alignas(CACHE_LINE) atomic_size_t unclaimed; /* of its own part */
    size_t end;                                  /* of that part */
    pool *owner;
    pthread_t thread;
} worker;

struct pool {
    /* The job. It is read only after claiming a batch, so it cannot change meanwhile. */
    batch_runner *run;
    const void *context;
    atomic_size_t unfinished;
    atomic_uint jobs; /* how many have begun */

    pthread_mutex_t lock;
    pthread_cond_t wake;
    atomic_uint sleepers;
    bool closing;
    uint32_t size;
    worker workers[]; /* the first is the caller */
};

static void take_batches(pool *self, size_t own) {
    for (size_t k = 0; k < self->size; k++) {
        worker *part = &self->workers[(own + k) % self->size];
        size_t done = 0;
        size_t left = atomic_load(&part->unclaimed);
        while (left > 0) {
            if (atomic_compare_exchange_weak(&part->unclaimed, &left, left - 1)) {
                self->run(self->context, part->end - left);
                done++;
                left--;
            }
        }
        if (done > 0) {
            atomic_fetch_sub(&self->unfinished, done);
        }
    }
}

/* False when the pool is closing. */
static bool wait_for_job(pool *self, unsigned last) {
    for (double start = clock_seconds(); clock_seconds() - start < PATIENCE_SECONDS;) {
        if (atomic_load(&self->jobs) != last) {
            return true;
        }
        sched_yield();
    }
    pthread_mutex_lock(&self->lock);
    atomic_fetch_add(&self->sleepers, 1);
    while (atomic_load(&self->jobs) == last && !self->closing) {
        pthread_cond_wait(&self->wake, &self->lock);
    }
    atomic_fetch_sub(&self->sleepers, 1);
    bool open = !self->closing;
    pthread_mutex_unlock(&self->lock);
    return open;
}

static void *work(void *argument) {
    worker *own = argument;
    pool *self = own->owner;
    (void)fesetenv(FE_DFL_ENV); /* a thread inherits its creator's modes */
    for (unsigned last = 0; wait_for_job(self, last);) {
        last = atomic_load(&self->jobs);
        take_batches(self, (size_t)(own - self->workers));
    }
    return NULL;
}

/* Stops at the first that the system refuses, and returns its error number. */
static int start_workers(pool *self, uint32_t threads) {
    pthread_attr_t attributes;
    int refusal = pthread_attr_init(&attributes);
    if (refusal != 0) {
        return refusal;
    }
    size_t stack = 0;
    if (pthread_attr_getstacksize(&attributes, &stack) != 0 || stack < LEAST_STACK) {
        refusal = pthread_attr_setstacksize(&attributes, LEAST_STACK);
    }

    /* Signals are for the host's own threads. */
    sigset_t all;
    sigset_t callers;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    while (refusal == 0 && self->size < threads) {
        worker *next = &self->workers[self->size];
        next->owner = self;
        refusal = pthread_create(&next->thread, &attributes, work, next);
        self->size += refusal == 0;
    }
    pthread_sigmask(SIG_SETMASK, &callers, NULL);
    pthread_attr_destroy(&attributes);
    return refusal;
}

throng_status pool_create(uint32_t fewest, uint32_t most, pool **out, throng_error *error) {
    size_t size = sizeof(pool) + most * sizeof(worker);
    pool *self = memory_in_cache_lines(size);
    if (!self) {
        return fail_memory(error);
    }
    memset(self, 0, size);
    self->size = 1;
    self->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    self->wake = (pthread_cond_t)PTHREAD_COND_INITIALIZER;

    int refusal = start_workers(self, most);
    uint32_t started = self->size;
    if (started < fewest) {
        pool_destroy(self);
        char reason[128] = "";
        (void)strerror_r(refusal, reason, sizeof reason);
        return FAIL(error, THRONG_ERROR_DEVICE, "only %u of %u threads could start: %s", started,
                    fewest, reason);
    }
    *out = self;
    return THRONG_OK;
}

uint32_t pool_size(const pool *self) {
    return self->size;
}

void pool_destroy(pool *self) {
    pthread_mutex_lock(&self->lock);
    self->closing = true;
    pthread_cond_broadcast(&self->wake);
    pthread_mutex_unlock(&self->lock);
    for (uint32_t k = 1; k < self->size; k++) {
        pthread_join(self->workers[k].thread, NULL);
    }
    pthread_cond_destroy(&self->wake);
    pthread_mutex_destroy(&self->lock);
    memory_release(self);
}

void pool_run(pool *self, batch_runner *run, const void *context, size_t batches) {
    if (batches == 1) {
        run(context, 0);
        return;
    }
    self->run = run;
    self->context = context;
    atomic_store(&self->unfinished, batches);
    for (size_t k = 0; k < self->size; k++) {
        worker *part = &self->workers[k];
        part->end = (k + 1) * batches / self->size;
        atomic_store(&part->unclaimed, part->end - k * batches / self->size);
    }
    atomic_fetch_add(&self->jobs, 1);
    if (atomic_load(&self->sleepers) > 0) {
        pthread_mutex_lock(&self->lock);
        pthread_cond_broadcast(&self->wake);
        pthread_mutex_unlock(&self->lock);
    }
    take_batches(self, 0);
    while (atomic_load(&self->unfinished) > 0) {
        sched_yield();
    }
}
