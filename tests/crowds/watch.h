/* A world on cpu that is measured from its agents' positions after every step. */
#ifndef THRONG_TESTS_WATCH_H
#define THRONG_TESTS_WATCH_H

#include "crowds/floor_plan.h"
#include "support/worlds.h"

typedef struct watch {
    throng_world *world;
    throng_scene_info scene;
    population now;
    double time;
    double overlap;       /* of two solid bodies now, over the sum of their radii */
    double worst_overlap; /* in any state so far */
    double longest_step;  /* the furthest that any agent has moved, over max_speed * dt */
    double drift;         /* the mean distance moved in the last step, over dt */
    const floor_plan *plan;
    double deepest_in_wall; /* radius less clearance, at worst; negative if nobody has touched */
    uint32_t crossings;     /* steps whose two ends have a wall between them */
    uint32_t *by_x;
} watch;

/* `source` is as for make_scene. With a `plan`, the test fails once an agent is outside it. */
watch start_watch(const char *source, const floor_plan *plan);
watch start_watch_of(const throng_scene *scene, const floor_plan *plan);

void watch_step(watch *run);
void watch_until(watch *run, double time);

/* Checks that the summary gives the worst overlap that was measured, and frees everything. */
void end_watch(watch *run);

/* Runs the scene on opencl for as many steps as have been watched, and compares the hashes. */
void assert_same_on_opencl(watch *run);

double distance_to(const agent_state *agent, double x, double y);

#endif
