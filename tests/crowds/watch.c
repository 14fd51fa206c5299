#include "crowds/watch.h"

#include "world/world.h"

#include <math.h>
#include <stdlib.h>

static double short_distance(const throng_scene_info *scene, const double a[3], const double b[3]) {
    double offset[3];
    for (int axis = 0; axis < 3; axis++) {
        offset[axis] = a[axis] - b[axis];
        if (scene->edges[axis] == THRONG_EDGE_WRAP) {
            offset[axis] = remainder(offset[axis], scene->max[axis] - scene->min[axis]);
        }
    }
    return length_of(offset);
}

static bool is_solid(const watch *run, const agent_state *agent) {
    return run->world->scene->groups[agent->group].solid;
}

/* Insertion sort, since the order changes little in a step. */
static void sort_by_x(watch *run) {
    const agent_state *agents = run->now.agents;
    for (uint32_t k = 1; k < run->now.count; k++) {
        uint32_t moving = run->by_x[k];
        uint32_t place = k;
        while (place > 0 && agents[run->by_x[place - 1]].position[0] > agents[moving].position[0]) {
            run->by_x[place] = run->by_x[place - 1];
            place--;
        }
        run->by_x[place] = moving;
    }
}

/* How far apart along an axis two bodies can be and still overlap. */
static double reach_along(const watch *run, int axis) {
    if (run->scene.edges[axis] == THRONG_EDGE_WRAP) {
        return INFINITY;
    }
    double largest = 0;
    for (uint32_t i = 0; i < run->now.count; i++) {
        largest = run->now.agents[i].radius > largest ? run->now.agents[i].radius : largest;
    }
    return 2 * largest;
}

static void measure_overlap(watch *run) {
    sort_by_x(run);
    double reach_x = reach_along(run, 0);
    double reach_y = reach_along(run, 1);
    run->overlap = 0;
    for (uint32_t i = 0; i < run->now.count; i++) {
        const agent_state *a = &run->now.agents[run->by_x[i]];
        for (uint32_t j = i + 1; j < run->now.count && is_solid(run, a); j++) {
            const agent_state *b = &run->now.agents[run->by_x[j]];
            if (b->position[0] - a->position[0] > reach_x) {
                break;
            }
            if (fabs(b->position[1] - a->position[1]) < reach_y && is_solid(run, b)) {
                double apart = short_distance(&run->scene, a->position, b->position);
                run->overlap = fmax(run->overlap, 1 - apart / (a->radius + b->radius));
            }
        }
    }
    run->worst_overlap = fmax(run->worst_overlap, run->overlap);
}

/* A move that is shorter than the clearance at its end cannot have met a wall. */
static void measure_walls(watch *run, const agent_state *agent, const double from[3]) {
    const double *to = agent->position;
    double clearance = floor_clearance(run->plan, to);
    run->deepest_in_wall = fmax(run->deepest_in_wall, agent->radius - clearance);
    if (distance_between(from, to) < clearance) {
        return;
    }
    run->crossings += floor_is_crossed(run->plan, from, to);
    if (!floor_contains(run->plan, to)) {
        fail_msg("at %g s agent %u left the plan, from (%.9g, %.9g) to (%.9g, %.9g)", run->time,
                 agent->id, from[0], from[1], to[0], to[1]);
    }
}

watch start_watch_of(const throng_scene *scene, const floor_plan *plan) {
    watch run = {
        .scene = THRONG_INIT(throng_scene_info), .plan = plan, .deepest_in_wall = -INFINITY};
    throng_world_def def = THRONG_INIT(throng_world_def);
    def.backend = THRONG_BACKEND_CPU;
    def.threads = 1;
    assert_ok(throng_world_create(scene, &def, &run.world, &error));
    throng_scene_get_info(scene, &run.scene);
    run.now = read_agents(run.world);

    run.by_x = calloc(run.now.count, sizeof(uint32_t));
    assert_non_null(run.by_x);
    for (uint32_t i = 0; i < run.now.count; i++) {
        run.by_x[i] = i;
        if (plan) {
            assert_true(floor_contains(plan, run.now.agents[i].position));
            measure_walls(&run, &run.now.agents[i], run.now.agents[i].position);
        }
    }
    measure_overlap(&run);
    return run;
}

watch start_watch(const char *source, const floor_plan *plan) {
    throng_scene *scene = make_scene(source);
    watch run = start_watch_of(scene, plan);
    throng_scene_destroy(scene);
    return run;
}

void watch_step(watch *run) {
    population before = run->now;
    step_world(run->world, 1);
    run->now = read_agents(run->world);
    run->time = (double)run->now.step * run->scene.dt;
    run->drift = 0;
    for (uint32_t i = 0; i < run->now.count; i++) {
        const agent_state *agent = &run->now.agents[i];
        const double *from = before.agents[i].position;
        double speed = short_distance(&run->scene, from, agent->position) / run->scene.dt;
        assert_true(isfinite(speed));
        run->drift += speed / run->now.count;
        run->longest_step = fmax(run->longest_step, speed / agent->max_speed);
        if (run->plan) {
            measure_walls(run, agent, from);
        }
    }
    population_destroy(&before);
    measure_overlap(run);
}

void watch_until(watch *run, double time) {
    while (run->time < time - 0.5 * run->scene.dt) {
        watch_step(run);
    }
}

void end_watch(watch *run) {
    assert_near(summarise_world(run->world).max_overlap, run->worst_overlap, 1e-5);
    free(run->by_x);
    population_destroy(&run->now);
    throng_world_destroy(run->world);
}

void assert_same_on_opencl(watch *run) {
    if (kernel_backend_count < 2) {
        return;
    }
    throng_world_def def = THRONG_INIT(throng_world_def);
    def.backend = THRONG_BACKEND_OPENCL;
    throng_world *twin = NULL;
    assert_ok(throng_world_create(run->world->scene, &def, &twin, &error));
    step_world(twin, (uint32_t)run->now.step);
    throng_summary found = summarise_world(twin);
    throng_summary expected = summarise_world(run->world);
    assert_int_equal(found.hash, expected.hash);
    assert_near(found.max_overlap, expected.max_overlap, 0);
    throng_world_destroy(twin);
}

double distance_to(const agent_state *agent, double x, double y) {
    return hypot(agent->position[0] - x, agent->position[1] - y);
}
