/* The host's changes to some of the agents, between steps. */
#include "backend/pipeline/launch.h"
#include "backend/pipeline/simulation.h"
#include "support/error.h"
#include "support/memory.h"

#define ROWS_AT_ONCE 8192

throng_status simulation_seek(simulation *self, id_list ids, throng_error *error) {
    sought *list = memory_allocate(ids.count * sizeof *list);
    if (!list) {
        return fail_memory(error);
    }
    for (uint32_t k = 0; k < ids.count; k++) {
        list[k] = (sought){id_list_at(ids, k), NOBODY};
    }
    throng_status status =
        fill_buffer(&self->buffers, &self->sought, list, ids.count * sizeof *list, error);
    memory_release(list);
    TRY(status);
    return simulation_locate(self, self->sought, ids.count, error);
}

/* Rows on the host, followed by their memories. */
typedef struct staging {
    agent_row *rows;
    vec *memories;
    size_t first, count; /* of the agents that it holds now */
} staging;

static throng_status exchange(simulation *self, bool inwards, const staging *host,
                              throng_error *error) {
    const columns *state = &self->now;
    return LAUNCH(self->device, KERNEL_EXCHANGE_AGENTS, host->count, error, buffer(self->rules),
                  number(inwards), number(host->first), number(host->count), buffer(self->sought),
                  buffer(self->rows), buffer(self->row_memories), buffer(state->bodies),
                  buffer(state->motions), buffer(state->facings), buffer(state->identities),
                  buffer(self->memories));
}

static throng_status fetch_rows(simulation *self, const staging *host, const population *some,
                                throng_error *error) {
    device *where = self->device;
    size_t memories = host->count * some->memory_count;
    TRY(exchange(self, false, host, error));
    TRY(where->ops->read(where, self->rows, 0, host->count * sizeof(agent_row), host->rows, error));
    if (memories > 0) {
        TRY(where->ops->read(where, self->row_memories, 0, memories * sizeof(vec), host->memories,
                             error));
    }
    for (size_t k = 0; k < host->count; k++) {
        some->agents[host->first + k] = state_from(self->plan.scene, host->rows[k]);
    }
    widen_memories(host->memories, memories, memories_at(some, host->first));
    return THRONG_OK;
}

/* The rules change only here, where nothing more can fail for want of memory. */
static throng_status store_rows(simulation *self, const staging *host, const population *some,
                                throng_error *error) {
    if (!same_extremes(some->extremes, self->survey->extremes)) {
        TRY(simulation_set_rules(self, self->plan.scene, some->extremes, error));
    }
    self->is_sorted = false;
    buffers *all = &self->buffers;
    size_t memories = host->count * some->memory_count;
    for (size_t k = 0; k < host->count; k++) {
        host->rows[k] = row_from(self->plan.scene, &some->agents[host->first + k]);
    }
    narrow_memories(memories_at(some, host->first), memories, host->memories);
    TRY(fill_buffer(all, &self->rows, host->rows, host->count * sizeof(agent_row), error));
    TRY(fill_buffer(all, &self->row_memories, host->memories, memories * sizeof(vec), error));
    return exchange(self, true, host, error);
}

typedef throng_status row_mover(simulation *self, const staging *host, const population *some,
                                throng_error *error);

static throng_status move_rows(simulation *self, const population *some, row_mover *move,
                               throng_error *error) {
    size_t room = some->count < ROWS_AT_ONCE ? some->count : ROWS_AT_ONCE;
    size_t memories = room * some->memory_count;
    TRY(need_buffer(&self->buffers, &self->rows, room, sizeof(agent_row), error));
    TRY(need_buffer(&self->buffers, &self->row_memories, memories, sizeof(vec), error));
    TRY(simulation_seek(self, population_ids(some), error));

    staging host = {.rows = memory_allocate(room * sizeof(agent_row) + memories * sizeof(vec))};
    if (!host.rows) {
        return fail_memory(error);
    }
    host.memories = (vec *)(host.rows + room);
    throng_status status = THRONG_OK;
    for (; host.first < some->count && status == THRONG_OK; host.first += room) {
        host.count = some->count - host.first < room ? some->count - host.first : room;
        status = move(self, &host, some, error);
    }
    memory_release(host.rows);
    return status;
}

throng_status simulation_fetch(simulation *self, population *some, throng_error *error) {
    return move_rows(self, some, fetch_rows, error);
}

throng_status simulation_store(simulation *self, const population *some, throng_error *error) {
    return move_rows(self, some, store_rows, error);
}

throng_status simulation_add(simulation *self, const population *some, throng_error *error) {
    TRY(simulation_count(self, error));
    /* Slots that are waiting to be dropped would otherwise pile up until the next step. */
    if (self->slots.gone > self->slots.used / 2) {
        TRY(simulation_sort(self, error));
        TRY(simulation_count(self, error));
    }
    TRY(simulation_append(self, some, error));
    slot_counts slots = self->slots;
    slots.used += some->count;
    slots.next_id += some->count;
    TRY(simulation_tell_slots(self, slots, error));
    self->most_slots = slots.used;
    self->is_sorted = false;
    roll_add(&self->roll, population_ids(some));
    return simulation_start_kernels(self, error);
}

throng_status simulation_remove(simulation *self, id_list ids, throng_error *error) {
    TRY(simulation_count(self, error));
    TRY(simulation_seek(self, ids, error));
    TRY(LAUNCH(self->device, KERNEL_DISMISS_AGENTS, ids.count, error, buffer(self->rules),
               number(ids.count), buffer(self->sought), buffer(self->now.identities)));
    self->slots.gone += ids.count;
    self->is_sorted = false;
    roll_remove(&self->roll, ids);
    return THRONG_OK;
}
