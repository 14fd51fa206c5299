#include "viewer/pace.h"

#include <math.h>

/* A longer gap is the program being suspended, not a slow frame. */
static const double longest_frame_seconds = 2;

uint64_t pace_steps_due(pace *clock, double seconds, double dt) {
    if (clock->paused) {
        return 0;
    }
    clock->owed += fmin(seconds, longest_frame_seconds) * clock->speed;
    return (uint64_t)fmin(clock->owed / dt, UINT32_MAX);
}

void pace_settle(pace *clock, uint64_t steps_due, double dt) {
    clock->owed = fmax(clock->owed - (double)steps_due * dt, 0);
}

double pace_seconds_to_next_step(const pace *clock, double dt) {
    return clock->paused ? INFINITY : (dt - clock->owed) / clock->speed;
}

void stopwatch_add(stopwatch *timer, double seconds, double repeats) {
    if (timer->timings++ <= 1) {
        *timer = (stopwatch){.timings = timer->timings, .recent = seconds / repeats};
    }
    timer->seconds += seconds;
    timer->repeats += repeats;
    timer->recent += 0.1 * (seconds / repeats - timer->recent);
}

double stopwatch_mean(const stopwatch *timer) {
    return timer->repeats > 0 ? timer->seconds / timer->repeats : 0;
}
