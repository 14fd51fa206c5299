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
    const uint32_t count = before.count;
    uint32_t under_way = count;
    for (uint32_t i = 0; i < count; i++) {
        journeys[i] = (journey){0, INFINITY};
    }
    double dt = world->scene->dt;
    for (uint32_t step = 0; under_way > 0 && step * dt < limit; step++) {
        step_world(world, 1);
        population now = read_agents(world);
        assert_int_equal(now.count, count);
        for (uint32_t i = 0; i < count; i++) {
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

throng_outcome run_to_end(throng_world *world, double limit) {
    throng_outcome outcome = THRONG_INIT(throng_outcome);
    for (;;) {
        assert_ok(throng_world_get_outcome(world, &outcome, &error));
        if (outcome.state != THRONG_RUN_GOING) {
            return outcome;
        }
        assert_between((double)world->steps * world->scene->dt, 0, limit);
        step_world(world, (uint32_t)outcome.safe_steps);
    }
}

double time_to_empty(const char *source, double limit) {
    throng_world *world = start_journey(source);
    throng_outcome outcome = run_to_end(world, limit);
    assert_int_equal(outcome.state, THRONG_RUN_EMPTIED);
    assert_int_equal(outcome.exited, world->scene->agent_count);
    throng_world_destroy(world);
    return outcome.end_time;
}

uint64_t left_by(throng_world *world, uint32_t exit) {
    throng_tally tally = THRONG_INIT(throng_tally);
    assert_ok(throng_world_get_tally(world, THRONG_PLACE_EXIT, exit, &tally, &error));
    return tally.agents;
}

void assert_same_journey_on_opencl(throng_world *world) {
    if (throng_device_count(THRONG_BACKEND_OPENCL) == 0) {
        return;
    }
    throng_world_def def = {.size = sizeof def, .backend = THRONG_BACKEND_OPENCL};
    throng_world *twin = NULL;
    assert_ok(throng_world_create(world->scene, &def, &twin, &error));
    step_world(twin, (uint32_t)world->steps);
    assert_int_equal(summarise_world(twin).hash, summarise_world(world).hash);
    throng_world_destroy(twin);
}
