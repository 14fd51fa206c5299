/* Whether a plan fits its device and the host. It goes through the calls that would allocate the
 * buffers, so that the two cannot disagree. */
#include "backend/pipeline/simulation.h"

#include "support/error.h"
#include "support/memory_room.h"

/* About what a driver takes of the host's memory to build the program. */
#define COMPILER_BYTES ((uint64_t)512 << 20)

static throng_status tally_buffers(simulation *self, const plan *needs, size_t rules_size,
                                   buffer_tally *tally, throng_error *error) {
    self->buffers.tally = tally;
    throng_status status = simulation_allocate(self, needs, rules_size, error);
    self->buffers.tally = NULL;
    return status;
}

/* Too much at the start is the scene's fault. Later, it is a failure of the run. */
static throng_status refusal_for(const simulation *self) {
    return self->plan.scene ? THRONG_ERROR_MEMORY : THRONG_ERROR_INPUT;
}

static throng_status check_device(const simulation *self, const plan *needs, buffer_tally tally,
                                  throng_error *error) {
    const device *where = self->device;
    uint64_t total = buffers_size(&self->buffers) + tally.added;
    uint64_t largest = where->largest_buffer;
    if (needs->member_count > UINT32_MAX) {
        largest = UINT32_MAX * sizeof(member); /* kernels number them in 32 bits */
    }
    if (!where->buffers_are_pointers && total > where->info.memory) {
        return FAIL(error, refusal_for(self),
                    "with room for %u agents the scene needs %s of device memory, and %s has %s",
                    needs->survey->capacity, size_in_words(total).text, where->info.name,
                    size_in_words(where->info.memory).text);
    }
    if (largest > 0 && tally.largest > largest) {
        return FAIL(error, refusal_for(self),
                    "with room for %u agents the scene needs %s of device memory, %s of it in one "
                    "buffer, and %s allows %s in one",
                    needs->survey->capacity, size_in_words(total).text,
                    size_in_words(tally.largest).text, where->info.name,
                    size_in_words(largest).text);
    }
    return THRONG_OK;
}

throng_status simulation_check_room(simulation *self, const plan *needs, size_t rules_size,
                                    throng_error *error) {
    buffer_tally tally = {0};
    TRY(tally_buffers(self, needs, rules_size, &tally, error));
    TRY(check_device(self, needs, tally, error));
    /* A new world's host was asked before spawning, and will soon free its copy of the agents. */
    bool is_asked = self->plan.scene && !self->device->has_own_memory;
    shortage why;
    if (is_asked && memory_is_short(written_bytes(tally.added + tally.largest_replaced), &why)) {
        return FAIL(error, THRONG_ERROR_MEMORY, "room for %u agents needs a further %s",
                    needs->survey->capacity, why.text);
    }
    return THRONG_OK;
}

static throng_status measure_sketch(simulation *self, plan *sketch, host_share *share,
                                    throng_error *error) {
    size_t rules_size = 0;
    buffer_tally tally = {0};
    TRY(plan_lay_out(sketch, &rules_size, error));
    rules_size += plan_estimate_walls(sketch);
    TRY(tally_buffers(self, sketch, rules_size, &tally, error));
    TRY(check_device(self, sketch, tally, error));

    /* The host keeps the plan's tables, and lists the ids when it is asked for any state. */
    uint64_t roll_size = grown_capacity(sketch->survey->capacity) * sizeof(sought);
    *share = (host_share){.loading = rules_size, .running = rules_size + roll_size};
    if (self->device->compiles_at_first_launch) {
        /* A small scene is let through, since the driver may have its program already. */
        uint64_t compiler = tally.added < COMPILER_BYTES ? tally.added : COMPILER_BYTES;
        share->loading += compiler;
        share->running += compiler;
    }
    if (!self->device->has_own_memory) {
        share->loading += tally.written;
        share->running += tally.added + (sketch->most_entrants > 0 ? tally.largest : 0);
    }
    return THRONG_OK;
}

throng_status simulation_measure(device *where, bool keeps_events, const throng_scene *scene,
                                 uint32_t agents, host_share *share, throng_error *error) {
    survey *expected = survey_create(scene, agents);
    if (!expected) {
        return fail_memory(error);
    }
    survey_foresee(expected, scene, agents);
    plan sketch;
    plan_sketch(scene, expected, &sketch);
    if (sketch.most_entrants > 0) {
        /* The first step makes room for those who enter. */
        uint64_t wanted = room_with_arrivals(agents, sketch.most_entrants);
        plan_destroy(&sketch);
        survey_foresee(expected, scene, (uint32_t)grown_capacity(wanted));
        plan_sketch(scene, expected, &sketch);
    }
    sketch.keeps_events = keeps_events;
    simulation empty = {.device = where, .buffers.device = where};
    throng_status status = measure_sketch(&empty, &sketch, share, error);
    plan_destroy(&sketch);
    survey_destroy(expected);
    return status;
}
