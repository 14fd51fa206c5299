#include "backend/cpu/cpu.h"

#include "backend/cpu/pool.h"
#include "backend/cpu/processor.h"
#include "support/error.h"
#include "support/float_mode.h"
#include "support/memory.h"
#include "support/memory_room.h"

#include <stdio.h>
#include <string.h>

#define CACHE_LINE 64
#define MOST_THREADS 1024

typedef struct cpu_device {
    device base;
    const instruction_set *instructions;
    const kernel_set *kernels;
    pool *threads;
    throng_jobs_hook *hosts_jobs;
    void *jobs_context;
} cpu_device;

/* Units that a thread takes at a time: some tens of microseconds of work. */
static const size_t BATCH[] = {
    [SHAPE_LIGHT] = 8192,
    [SHAPE_HEAVY] = 1024,
    [SHAPE_BLOCK] = 2,
    [SHAPE_TILE] = 2,
};

static void destroy(device *self) {
    pool_destroy(((cpu_device *)self)->threads);
    memory_release(self);
}

static throng_status prepare(device *base, program_features features, throng_error *error) {
    (void)error;
    cpu_device *self = (cpu_device *)base;
    self->kernels = features.dims == 2 ? self->instructions->in_2d : self->instructions->in_3d;
    return THRONG_OK;
}

static throng_status allocate(device *self, size_t size, void **buffer, throng_error *error) {
    (void)self;
    *buffer = memory_in_cache_lines(size);
    return *buffer ? THRONG_OK
                   : FAIL(error, THRONG_ERROR_MEMORY, "out of memory for %zu more bytes", size);
}

static void release(device *self, void *buffer) {
    (void)self;
    memory_release(buffer);
}

static throng_status write_buffer(device *self, void *buffer, size_t offset, size_t size,
                                  const void *from, throng_error *error) {
    (void)self;
    (void)error;
    memcpy((char *)buffer + offset, from, size);
    return THRONG_OK;
}

static throng_status read_buffer(device *self, void *buffer, size_t offset, size_t size, void *to,
                                 throng_error *error) {
    (void)self;
    (void)error;
    memcpy(to, (const char *)buffer + offset, size);
    return THRONG_OK;
}

static throng_status clear(device *self, void *buffer, size_t size, throng_error *error) {
    (void)self;
    (void)error;
    memset(buffer, 0, size);
    return THRONG_OK;
}

static throng_status copy(device *self, void *from, void *to, size_t size, throng_error *error) {
    return write_buffer(self, to, 0, size, from, error);
}

typedef struct job {
    kernel_runner *run;
    const kernel_argument *arguments;
    size_t units, batch_size;
} job;

static void run_batch(const void *context, size_t batch) {
    const job *work = context;
    size_t first = batch * work->batch_size;
    size_t end = first + work->batch_size;
    work->run(work->arguments, first, end < work->units ? end : work->units);
}

static void run_batch_for_host(void *work, size_t batch) {
    fenv_t hosts_mode = float_mode_enter();
    run_batch(work, batch);
    float_mode_leave(&hosts_mode);
}

static throng_status launch(device *base, kernel_id id, size_t units,
                            const kernel_argument *arguments, throng_error *error) {
    (void)error;
    cpu_device *self = (cpu_device *)base;
    job work = {self->kernels->runners[id], arguments, units, BATCH[kernel_descriptions[id].shape]};
    size_t batches = (units - 1) / work.batch_size + 1;
    if (self->hosts_jobs && batches > 1) {
        self->hosts_jobs(self->jobs_context, run_batch_for_host, &work, batches);
    } else {
        pool_run(self->threads, run_batch, &work, batches);
    }
    return THRONG_OK;
}

static throng_status submit(device *self, bool wait, throng_error *error) {
    (void)self;
    (void)wait;
    (void)error;
    return THRONG_OK;
}

static const device_ops OPS = {
    .destroy = destroy,
    .prepare = prepare,
    .allocate = allocate,
    .release = release,
    .write = write_buffer,
    .read = read_buffer,
    .clear = clear,
    .copy = copy,
    .launch = launch,
    .submit = submit,
};

throng_status cpu_describe(const char *set_name, uint32_t threads, throng_device_info *info,
                           throng_error *error) {
    const instruction_set *instructions = NULL;
    TRY(find_instruction_set(set_name, &instructions, error));
    if (threads > MOST_THREADS) {
        return FAIL(error, THRONG_ERROR_INPUT, "threads: expected at most %d", MOST_THREADS);
    }
    *info = (throng_device_info){
        .size = sizeof *info,
        .backend = THRONG_BACKEND_CPU,
        .compute_units = threads > 0 ? threads : usable_cores(),
        .is_usable = true,
        .memory = physical_memory(),
    };
    processor_name(info->name, sizeof info->name);
    (void)snprintf(info->driver, sizeof info->driver, "%s", instructions->name);
    return THRONG_OK;
}

throng_status cpu_create(const char *set_name, const throng_world_def *def, device **out,
                         throng_error *error) {
    cpu_device made = {.base = {.ops = &OPS, .buffers_are_pointers = true},
                       .hosts_jobs = def->jobs,
                       .jobs_context = def->jobs_context};
    TRY(find_instruction_set(set_name, &made.instructions, error));
    TRY(cpu_describe(set_name, def->threads, &made.base.info, error));
    made.base.lanes = made.instructions->in_3d->lanes;
    if (def->jobs) {
        TRY(pool_create(1, 1, &made.threads, error));
    } else {
        /* A container may allow fewer threads than it shows cores. */
        TRY(pool_create(def->threads, made.base.info.compute_units, &made.threads, error));
        made.base.info.compute_units = pool_size(made.threads);
    }

    cpu_device *self = memory_allocate(sizeof *self);
    if (!self) {
        pool_destroy(made.threads);
        return fail_memory(error);
    }
    *self = made;
    *out = &self->base;
    return THRONG_OK;
}
