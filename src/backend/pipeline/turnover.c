/* The last stage of a step: its buffers, its launches and its events. */
#include "shared/turnover.h"
#include "backend/pipeline/launch.h"
#include "backend/pipeline/simulation.h"
#include "support/array.h"
#include "support/error.h"

#define EVENTS_AT_ONCE 512

_Static_assert(EVENT_ARRIVED == THRONG_EVENT_ARRIVED && EVENT_LEFT == THRONG_EVENT_EXITED &&
                   EVENT_ENTERED == THRONG_EVENT_ENTERED,
               "the kernels write the public values");

throng_status allocate_for_turnover(simulation *self, const plan *needs, throng_error *error) {
    if (!reviews_moves(needs)) {
        return THRONG_OK;
    }
    buffers *all = &self->buffers;
    size_t counters = (size_t)needs->scene->area_count + needs->scene->gathering_count;
    TRY(extend_buffer(all, &self->gauges, sizeof(gauges) + counters * sizeof(uint), 1, error));
    TRY(extend_buffer(all, &self->tries, needs->entry_tries, sizeof(entry_try), error));
    if (!needs->keeps_events) {
        return THRONG_OK;
    }
    /* An agent can both arrive and leave in one step. */
    size_t count = needs->survey->capacity;
    TRY(need_buffer(all, &self->events, 2 * count, sizeof(event), error));
    return need_buffer(all, &self->goals, count, sizeof(float4), error);
}

throng_status simulation_turn_over(simulation *self, throng_error *error) {
    device *where = self->device;
    const columns *next = &self->next;
    kernel_argument scene = buffer(self->rules);
    kernel_argument step = number(self->step);
    kernel_argument ledger = buffer(self->ledger);
    kernel_argument tries = buffer(self->tries);
    TRY(LAUNCH(where, KERNEL_PROPOSE_ENTRIES, self->plan.entry_tries, error, scene, step, ledger,
               tries));
    TRY(LAUNCH(where, KERNEL_REVIEW_MOVES, self->most_slots, error, scene, step,
               buffer(self->now.bodies), buffer(self->now.motions), buffer(self->goals),
               buffer(next->bodies), buffer(next->identities), buffer(self->memories), ledger,
               buffer(self->gauges), tries, buffer(self->events)));
    return LAUNCH(where, KERNEL_CLOSE_STEP, self->plan.scene->has_accounts ? 1 : 0, error, scene,
                  step, buffer(next->bodies), buffer(next->motions), buffer(next->facings),
                  buffer(next->identities), buffer(self->memories), ledger, buffer(self->gauges),
                  tries, buffer(self->events));
}

static throng_status keep_event(const simulation *self, const event *noted, growing_array *events,
                                throng_error *error) {
    throng_event *kept = array_push(events, sizeof *kept);
    if (!kept) {
        return fail_memory(error);
    }
    *kept = (throng_event){.step = self->step,
                           .agent = noted->who.id,
                           .kind = (throng_event_kind)noted->kind,
                           .group = noted->who.group,
                           .place = noted->place};
    for (int axis = 0; axis < 3; axis++) {
        kept->position[axis] = self->plan.scene->origin[axis] + (double)noted->position[axis];
    }
    return THRONG_OK;
}

throng_status simulation_take_events(simulation *self, growing_array *events, throng_error *error) {
    device *where = self->device;
    uint count = 0;
    TRY(where->ops->read(where, self->gauges, offsetof(gauges, events), sizeof count, &count,
                         error));
    if (count > 0) {
        TRY(where->ops->clear(where, self->gauges, sizeof(gauges), error));
    }
    for (size_t first = 0; first < count; first += EVENTS_AT_ONCE) {
        event some[EVENTS_AT_ONCE];
        size_t size = count - first < EVENTS_AT_ONCE ? count - first : EVENTS_AT_ONCE;
        TRY(where->ops->read(where, self->events, first * sizeof *some, size * sizeof *some, some,
                             error));
        for (size_t k = 0; k < size; k++) {
            TRY(keep_event(self, &some[k], events, error));
        }
    }
    return THRONG_OK;
}
