#include "routing/journey.h"

#include "world/world.h"

#include <math.h>

throng_world *start_journey(const char *source) {
    throng_world_def def = {.size = sizeof def, .backend = THRONG_BACKEND_CPU, .threads = 1};
    return make_world_with(source, &def);
}

double length_left(const throng_world *world, const population *agents, uint32_t index) {
    const scene_group *group = &world->scene->groups[agents->agents[index].group];
    return memories_at(agents, index)[group->behaviours[0].memory].value[0];
}

void walk_to_targets(throng_world *world, double near, double limit, journey *journeys) {
    population before = read_agents(world);
    uint32_t under_way = before.count;
    for (uint32_t i = 0; i < before.count; i++) {
        journeys[i] = (journey){0, INFINITY};
    }
    double dt = world->scene->dt;
    for (uint32_t step = 0; under_way > 0 && step * dt < limit; step++) {
        step_world(world, 1);
        population now = read_agents(world);
        for (uint32_t i = 0; i < now.count; i++) {
            if (isfinite(journeys[i].time)) {
                continue;
            }
            double left = length_left(world, &now, i);
            if (left >= 0 && left < near) {
                journeys[i] = (journey){journeys[i].walked + left, step * dt};
                under_way--;
            } else {
                double stride[3];
                short_offset(world->scene, before.agents[i].position, now.agents[i].position,
                             stride);
                journeys[i].walked += length_of(stride);
            }
        }
        population_destroy(&before);
        before = now;
    }
    population_destroy(&before);
}

journey walk_alone(const char *source, double near, double limit) {
    throng_world *world = start_journey(source);
    assert_int_equal(world->scene->agent_count, 1);
    journey made = {0};
    walk_to_targets(world, near, limit, &made);
    throng_world_destroy(world);
    return made;
}
