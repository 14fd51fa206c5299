/* The events of the last call that stepped a world. */
#include "world/world.h"

#include "support/error.h"

#include <stdlib.h>

static int compare_events(const void *left, const void *right) {
    const throng_event *a = left;
    const throng_event *b = right;
    if (a->agent != b->agent) {
        return a->agent < b->agent ? -1 : 1;
    }
    return (a->kind > b->kind) - (a->kind < b->kind);
}

throng_status world_collect_events(throng_world *world, throng_error *error) {
    if (!world->backend->keeps_events) {
        return THRONG_OK;
    }
    growing_array *kept = &world->events;
    size_t first = kept->count;
    TRY(world->backend->ops->take_events(world->backend, kept, error));
    if (kept->count > first) {
        qsort((throng_event *)kept->items + first, kept->count - first, sizeof(throng_event),
              compare_events);
    }
    return THRONG_OK;
}

throng_status throng_world_get_events(throng_world *world, const throng_event **events,
                                      size_t *count, throng_error *error) {
    ENTER_WORLD(world);
    NEED(events);
    NEED(count);
    if (!world->backend->keeps_events) {
        return FAIL(error, THRONG_ERROR_INPUT,
                    "this world keeps no events; set `events` in its throng_world_def");
    }
    *events = world->events.items;
    *count = world->events.count;
    return THRONG_OK;
}
