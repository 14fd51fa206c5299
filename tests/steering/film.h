/* Whole runs of a scene, kept step by step, and measurements on them. */
#ifndef THRONG_TESTS_FILM_H
#define THRONG_TESTS_FILM_H

#include "support/worlds.h"

#define NEVER UINT32_MAX

/* Frame 0 is the start, and frame `steps` the end. */
typedef struct film {
    throng_scene_info scene;
    uint32_t steps;
    agent_state *frames;
} film;

/* Runs the scene for its own `steps`, and takes it over. */
film film_scene(throng_scene *scene, throng_backend kind);

/* A built-in scene on cpu, with `change` applied as by --set unless it is NULL. */
film film_builtin(const char *name, const char *change);
film film_builtin_seeded(const char *name, const char *change, uint64_t seed);
void film_destroy(film *run);

const agent_state *agent_at(const film *run, uint32_t step, uint32_t id);
double speed_at(const film *run, uint32_t step, uint32_t id);

/* These two take the short way round a world that wraps. */
void offset_in(const throng_scene_info *scene, const double from[3], const double to[3],
               double offset[3]);
double distance_in(const throng_scene_info *scene, const double from[3], const double to[3]);

/* Between the centres of two agents. */
double gap_at(const film *run, uint32_t step, uint32_t a, uint32_t b);
double least_gap(const film *run, uint32_t a, uint32_t b);

/* The first step at which the gap is under `gap`, or NEVER. */
uint32_t first_within(const film *run, uint32_t a, uint32_t b, double gap);

/* The first step from `start` on at which an agent is within `reach` of a point, or NEVER. */
uint32_t first_visit(const film *run, uint32_t id, uint32_t start, const double point[3],
                     double reach);

double dot_of(const double a[3], const double b[3]);
double distance_to_segment(const double point[3], const double from[3], const double to[3]);

#endif
