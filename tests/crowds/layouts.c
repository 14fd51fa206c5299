#include "crowds/layouts.h"

#include <math.h>
#include <stdlib.h>

double tightest_ring(uint32_t count) {
    return fmax(10 * RADIUS, 2 * RADIUS / sin(M_PI / count));
}

/* Rounded, so that agents on an axis are exactly on it. */
static double to_the_nanometre(double length) {
    return round(length * 1e9) / 1e9;
}

watch start_ring(ring layout) {
    text_builder scene = {0};
    append(&scene, "{dt: %g, groups: [{name: ring, %s, agents: [", layout.dt, layout.keys);
    for (uint32_t i = 0; i < layout.count; i++) {
        double x = to_the_nanometre(layout.radius * cos(2 * M_PI * i / layout.count));
        double y = to_the_nanometre(layout.radius * sin(2 * M_PI * i / layout.count));
        append(&scene, "{position: [%.9f, %.9f], target: [%.9f, %.9f]},", x, y, -x, -y);
    }
    append(&scene, "]}]}");
    watch run = start_watch(scene.data, NULL);
    free(scene.data);
    return run;
}

static bool all_are_opposite(const population *start, const population *now) {
    for (uint32_t i = 0; i < now->count; i++) {
        const double *from = start->agents[i].position;
        if (distance_to(&now->agents[i], -from[0], -from[1]) > now->agents[i].radius) {
            return false;
        }
    }
    return true;
}

double time_to_swap(watch *run, double limit) {
    population start = read_agents(run->world);
    double free_time = 2 * length_of(start.agents[0].position) / start.agents[0].max_speed;
    while (!all_are_opposite(&start, &run->now) && run->time <= limit * free_time) {
        watch_step(run);
    }
    population_destroy(&start);
    return run->time <= limit * free_time ? run->time / free_time : INFINITY;
}
