/* What has come of a run: how it stands, what its places have counted, and its events. */
#include "world/world.h"

#include "support/error.h"

static throng_status fail_unsupported(throng_error *error) {
    return FAIL(error, THRONG_ERROR_INPUT, "not supported by this version of Throng");
}

throng_status throng_world_get_outcome(throng_world *world, throng_outcome *outcome,
                                       throng_error *error) {
    (void)world, (void)outcome;
    return fail_unsupported(error);
}

throng_status throng_world_read_stalled(throng_world *world, uint64_t *ids, size_t capacity,
                                        throng_error *error) {
    (void)world, (void)ids, (void)capacity;
    return fail_unsupported(error);
}

throng_status throng_world_get_tally(throng_world *world, throng_place_kind kind, uint32_t index,
                                     throng_tally *tally, throng_error *error) {
    (void)world, (void)kind, (void)index, (void)tally;
    return fail_unsupported(error);
}

throng_status throng_world_get_events(throng_world *world, const throng_event **events,
                                      size_t *count, throng_error *error) {
    (void)world, (void)events, (void)count;
    return fail_unsupported(error);
}
