/* Running a scene of pedestrians on cpu, and what is recorded on the way. */
#ifndef THRONG_TESTS_PEDESTRIANS_TRIAL_H
#define THRONG_TESTS_PEDESTRIANS_TRIAL_H

#include "support/outcomes.h"
#include "support/worlds.h"

enum {
    MOST_OVERRIDES = 12,
    MOST_PLACES = 4,
    MOST_PEOPLE = 1500,
    MOST_SECONDS = 600
};

/* Changes to a scene, each as --set takes it. Start from {0}. */
typedef struct conditions {
    char overrides[MOST_OVERRIDES][128];
    size_t count;
} conditions;

__attribute__((format(printf, 2, 3))) conditions also(conditions given, const char *format, ...);

/* `source` is YAML if it holds a colon, and otherwise a built-in scene's name. */
throng_world *begin_trial(const char *source, conditions given);
double time_of(const throng_world *world);
void run_for(throng_world *world, double seconds);

/* When each person passed a place. */
typedef struct passages {
    double times[MOST_PEOPLE];
    size_t count;
} passages;

/* People a second, from the first to the last; and the same without the first and last tenth. */
double flow_of(const passages *passed);
double middle_flow_of(const passages *passed);
double last_of(const passages *passed);

typedef struct evacuation {
    passages exits[MOST_PLACES], lines[MOST_PLACES];
    unsigned present[MOST_PLACES][MOST_SECONDS]; /* in each area, at each whole second */
    double time;
    double max_overlap;
} evacuation;

typedef void step_watcher(throng_world *world, void *context);

/* Fails unless everyone leaves. `watch` may be NULL; it sees the world before each step. */
evacuation evacuate(const char *source, conditions given, step_watcher *watch, void *context);

#endif
