#include "steering/film.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

film film_scene(throng_scene *scene, throng_backend kind) {
    film run = {.scene = THRONG_INIT(throng_scene_info)};
    throng_scene_get_info(scene, &run.scene);
    assert_true(run.scene.has_steps);
    run.steps = (uint32_t)run.scene.steps;
    size_t count = run.scene.agents;
    run.frames = calloc((run.steps + 1) * count, sizeof *run.frames);
    assert_non_null(run.frames);

    throng_world_def def = THRONG_INIT(throng_world_def);
    def.backend = kind;
    def.threads = 1;
    throng_world *world = NULL;
    assert_ok(throng_world_create(scene, &def, &world, &error));
    for (uint32_t step = 0; step <= run.steps; step++) {
        step_world(world, step > 0 ? 1 : 0);
        population agents = read_agents(world);
        memcpy(run.frames + step * count, agents.agents, count * sizeof *run.frames);
        population_destroy(&agents);
    }
    throng_world_destroy(world);
    throng_scene_destroy(scene);
    return run;
}

static film film_changed(const char *name, const char *change, const uint64_t *seed) {
    throng_scene_options options = THRONG_INIT(throng_scene_options);
    options.seed = seed;
    options.overrides = &change;
    options.override_count = change ? 1 : 0;
    throng_scene *scene = NULL;
    assert_ok(throng_scene_load(name, &options, &scene, &error));
    return film_scene(scene, THRONG_BACKEND_CPU);
}

film film_builtin(const char *name, const char *change) {
    return film_changed(name, change, NULL);
}

film film_builtin_seeded(const char *name, const char *change, uint64_t seed) {
    return film_changed(name, change, &seed);
}

void film_destroy(film *run) {
    free(run->frames);
}

const agent_state *agent_at(const film *run, uint32_t step, uint32_t id) {
    assert_true(step <= run->steps && id < run->scene.agents);
    return &run->frames[(size_t)step * run->scene.agents + id];
}

double speed_at(const film *run, uint32_t step, uint32_t id) {
    return length_of(agent_at(run, step, id)->velocity);
}

void offset_in(const throng_scene_info *scene, const double from[3], const double to[3],
               double offset[3]) {
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = to[axis] - from[axis];
        double width = scene->max[axis] - scene->min[axis];
        if (scene->edges[axis] == THRONG_EDGE_WRAP && fabs(offset[axis]) > width / 2) {
            offset[axis] -= width * round(offset[axis] / width);
        }
    }
}

double distance_in(const throng_scene_info *scene, const double from[3], const double to[3]) {
    double offset[3];
    offset_in(scene, from, to, offset);
    return length_of(offset);
}

double gap_at(const film *run, uint32_t step, uint32_t a, uint32_t b) {
    return distance_in(&run->scene, agent_at(run, step, a)->position,
                       agent_at(run, step, b)->position);
}

double least_gap(const film *run, uint32_t a, uint32_t b) {
    double least = INFINITY;
    for (uint32_t step = 0; step <= run->steps; step++) {
        least = fmin(least, gap_at(run, step, a, b));
    }
    return least;
}

uint32_t first_within(const film *run, uint32_t a, uint32_t b, double gap) {
    for (uint32_t step = 0; step <= run->steps; step++) {
        if (gap_at(run, step, a, b) < gap) {
            return step;
        }
    }
    return NEVER;
}

uint32_t first_visit(const film *run, uint32_t id, uint32_t start, const double point[3],
                     double reach) {
    for (uint32_t step = start; step <= run->steps; step++) {
        if (distance_in(&run->scene, agent_at(run, step, id)->position, point) < reach) {
            return step;
        }
    }
    return NEVER;
}

double dot_of(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

double distance_to_segment(const double point[3], const double from[3], const double to[3]) {
    const double span[3] = {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
    const double offset[3] = {point[0] - from[0], point[1] - from[1], point[2] - from[2]};
    double along = fmin(fmax(dot_of(offset, span) / dot_of(span, span), 0), 1);
    const double nearest[3] = {along * span[0], along * span[1], along * span[2]};
    return distance_between(offset, nearest);
}
