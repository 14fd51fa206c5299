#include "support/outcomes.h"

throng_world *make_eventful_world(const char *source, throng_backend kind) {
    throng_world_def def = {sizeof def, kind, .threads = 1, .events = true};
    return make_world_with(source, &def);
}

throng_outcome outcome_of(throng_world *world) {
    throng_outcome outcome = THRONG_INIT(throng_outcome);
    assert_ok(throng_world_get_outcome(world, &outcome, &error));
    return outcome;
}

throng_tally tally_of(throng_world *world, throng_place_kind kind, uint32_t index) {
    throng_tally tally = THRONG_INIT(throng_tally);
    assert_ok(throng_world_get_tally(world, kind, index, &tally, &error));
    return tally;
}

event_list events_of(throng_world *world) {
    event_list events = {0};
    assert_ok(throng_world_get_events(world, &events.at, &events.count, &error));
    return events;
}

throng_outcome run_to_the_end(throng_world *world, double most_time) {
    throng_outcome outcome = outcome_of(world);
    while (outcome.state == THRONG_RUN_GOING) {
        assert_between(info_of(world).time, 0, most_time);
        assert_between((double)outcome.safe_steps, 1, 1e6);
        step_world(world, (uint32_t)outcome.safe_steps);
        outcome = outcome_of(world);
    }
    assert_int_equal(outcome.end_step, info_of(world).steps);
    assert_near(outcome.end_time, info_of(world).time, 1e-9);
    return outcome;
}
