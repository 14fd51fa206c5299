/* Keeping simulated time in step with the clock, whatever the frame rate. */
#ifndef THRONG_VIEWER_PACE_H
#define THRONG_VIEWER_PACE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct pace {
    double speed; /* simulated seconds in a second */
    bool paused;
    double owed; /* simulated seconds that are due and not yet stepped */
} pace;

/* Lets `seconds` of the clock pass, and gives the steps of `dt` that are then due. */
uint64_t pace_steps_due(pace *clock, double seconds, double dt);

/* Steps that the machine was too slow to take are forgiven, or it would never catch up. */
void pace_settle(pace *clock, uint64_t steps_due, double dt);

/* On the clock. */
double pace_seconds_to_next_step(const pace *clock, double dt);

/* A mean of timings for the summary, and a recent one for the readout. The first timing stands
 * only until there is another, since drivers finish compiling on first use. */
typedef struct stopwatch {
    uint64_t timings;
    double seconds, repeats;
    double recent;
} stopwatch;

void stopwatch_add(stopwatch *timer, double seconds, double repeats);
double stopwatch_mean(const stopwatch *timer);

#endif
