/* Routes among random obstacles, against a visibility graph and a flood fill that share nothing
 * with the library. */
#include "routing/journey.h"

#include "routing/routes.h"
#include "world/world.h"

#include <math.h>
#include <stdlib.h>

#define SIDE 20.0

enum {
    MOST_RANDOM_BLOCKS = 40,
    HOUSES_IN_A_ROW = 10,
    MOST_BLOCKS = HOUSES_IN_A_ROW * HOUSES_IN_A_ROW,
    MOST_NODES = 4 * MOST_BLOCKS + 1
};

/* A rectangle, or a disc if it has a radius. */
typedef struct block {
    double centre[2], axis[2], half[2];
    double radius;
} block;

typedef struct yard {
    block blocks[MOST_BLOCKS];
    int count;
    double goal[2];
} yard;

static void to_block(const block *shape, const double point[2], double local[2]) {
    double x = point[0] - shape->centre[0];
    double y = point[1] - shape->centre[1];
    local[0] = x * shape->axis[0] + y * shape->axis[1];
    local[1] = y * shape->axis[0] - x * shape->axis[1];
}

static void corner_of(const block *shape, int which, double margin, double point[2]) {
    double x = (which == 1 || which == 2 ? 1 : -1) * (shape->half[0] + margin);
    double y = (which >= 2 ? 1 : -1) * (shape->half[1] + margin);
    point[0] = shape->centre[0] + x * shape->axis[0] - y * shape->axis[1];
    point[1] = shape->centre[1] + x * shape->axis[1] + y * shape->axis[0];
}

static double clearance_at(const yard *plan, const double point[2]) {
    double least = fmin(fmin(point[0], SIDE - point[0]), fmin(point[1], SIDE - point[1]));
    for (const block *shape = plan->blocks; shape < plan->blocks + plan->count; shape++) {
        double local[2];
        to_block(shape, point, local);
        double x = fmax(fabs(local[0]) - shape->half[0], 0);
        double y = fmax(fabs(local[1]) - shape->half[1], 0);
        least = fmin(least, sqrt(x * x + y * y) - shape->radius);
    }
    return least;
}

/* Blocks on whole numbers touch, overlap and line up, which is hard on geometry. */
static block random_block(uint64_t *seed, bool is_aligned, bool is_round) {
    block shape = {.axis = {1, 0}};
    for (int axis = 0; axis < 2; axis++) {
        shape.half[axis] = is_aligned ? 0.5 * (1 + random_below(seed, 3))
                                      : random_between(seed, 0.025, axis ? 0.6 : 4);
        shape.centre[axis] = is_aligned ? random_below(seed, (uint32_t)SIDE) + shape.half[axis]
                                        : random_between(seed, 0, SIDE);
    }
    if (is_round) {
        return (block){{shape.centre[0], shape.centre[1]}, {1, 0}, {0}, 0.1 + 2 * shape.half[1]};
    }
    if (!is_aligned) {
        double angle = random_between(seed, 0, M_PI);
        shape.axis[0] = cos(angle);
        shape.axis[1] = sin(angle);
    }
    return shape;
}

static yard random_yard(uint64_t seed, bool has_discs) {
    bool is_aligned = seed % 2;
    yard plan = {.count = 10 + (int)random_below(&seed, MOST_RANDOM_BLOCKS - 9)};
    for (int i = 0; i < plan.count; i++) {
        plan.blocks[i] = random_block(&seed, is_aligned, has_discs && i % 3 == 0);
    }
    do {
        for (int axis = 0; axis < 2; axis++) {
            plan.goal[axis] = random_below(&seed, (uint32_t)SIDE) + 0.5;
        }
    } while (clearance_at(&plan, plan.goal) < 0.45);
    return plan;
}

/* Its streets are long enough that lines of sight take several stints over them. */
static yard random_town(uint64_t seed) {
    double scatter = seed % 2 ? 0.2 : 0;
    yard plan = {.count = MOST_BLOCKS};
    for (int i = 0; i < plan.count; i++) {
        const int plot[2] = {i % HOUSES_IN_A_ROW, i / HOUSES_IN_A_ROW};
        plan.blocks[i] = (block){.axis = {1, 0}, .half = {0.625, 0.625}};
        for (int axis = 0; axis < 2; axis++) {
            plan.blocks[i].centre[axis] =
                2 * plot[axis] + 1 + scatter * random_between(&seed, -1, 1);
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        plan.goal[axis] = 2 + 2 * random_below(&seed, 3);
    }
    return plan;
}

static throng_world *start_in(const yard *plan, const char *bodies) {
    text_builder text = {0};
    append(&text, "{dt: 0.1, world: {min: [0, 0], max: [%g, %g], edges: bounce}, obstacles: [",
           SIDE, SIDE);
    for (const block *shape = plan->blocks; shape < plan->blocks + plan->count; shape++) {
        if (shape->radius > 0) {
            append(&text, "sphere: {centre: [%.17g, %.17g], radius: %.17g},", shape->centre[0],
                   shape->centre[1], shape->radius);
            continue;
        }
        append(&text, "polygon: \"POLYGON ((");
        for (int which = 0; which <= 4; which++) {
            double point[2];
            corner_of(shape, which % 4, 0, point);
            append(&text, "%.17g %.17g%s", point[0], point[1], which < 4 ? "," : "))\",");
        }
    }
    append(&text, "], groups: [{name: a, %s, behaviours: [navigate: {target: [%g, %g]}]}]}", bodies,
           plan->goal[0], plan->goal[1]);
    throng_world *world = start_journey(text.data);
    free(text.data);
    return world;
}

/* ---- Lengths --------------------------------------------------------------------------------- */

/* Blocks are a hair larger than they are, so that those that touch leave no way between them. */
static bool is_in_sight(const yard *plan, const double from[2], const double to[2]) {
    for (const block *shape = plan->blocks; shape < plan->blocks + plan->count; shape++) {
        double a[2];
        double b[2];
        to_block(shape, from, a);
        to_block(shape, to, b);
        double enters = 0;
        double leaves = 1;
        for (int axis = 0; axis < 2; axis++) {
            double first = (-shape->half[axis] - 1e-7 - a[axis]) / (b[axis] - a[axis]);
            double second = (shape->half[axis] + 1e-7 - a[axis]) / (b[axis] - a[axis]);
            enters = fmax(enters, fmin(first, second));
            leaves = fmin(leaves, fmax(first, second));
        }
        if (enters < leaves) {
            return false;
        }
    }
    return true;
}

typedef struct graph {
    double nodes[MOST_NODES][2];
    double lengths[MOST_NODES];
    int count;
} graph;

static double length_through(const yard *plan, const graph *corners, const double point[2]) {
    double least = INFINITY;
    for (int i = 0; i < corners->count; i++) {
        const double *node = corners->nodes[i];
        double length = corners->lengths[i] + hypot(node[0] - point[0], node[1] - point[1]);
        least = length < least && is_in_sight(plan, point, node) ? length : least;
    }
    return least;
}

static graph visibility_graph(const yard *plan) {
    graph corners = {.nodes = {{plan->goal[0], plan->goal[1]}}, .count = 1};
    for (int i = 0; i < 4 * plan->count; i++) {
        corner_of(&plan->blocks[i / 4], i % 4, 2e-7, corners.nodes[corners.count]);
        corners.lengths[corners.count] = INFINITY;
        corners.count += clearance_at(plan, corners.nodes[corners.count]) > 0;
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = 1; i < corners.count; i++) {
            double length = length_through(plan, &corners, corners.nodes[i]);
            has_changed |= length < corners.lengths[i];
            corners.lengths[i] = fmin(length, corners.lengths[i]);
        }
    }
    return corners;
}

TEST(a_point_has_the_shortest_route_from_everywhere) {
    for (uint64_t seed = 1; seed <= 44; seed++) {
        yard plan = seed <= 40 ? random_yard(seed, false) : random_town(seed);
        graph corners = visibility_graph(&plan);
        throng_world *world = start_in(&plan, "count: 200, radius: 0.0001");
        population start = read_agents(world);
        step_world(world, 1);
        population after = read_agents(world);
        for (uint32_t i = 0; i < start.count; i++) {
            const double *at = start.agents[i].position;
            double exact = length_through(&plan, &corners, at);
            double found = length_left(world, &after, i);
            if (!(fabs(found - exact) < 1e-3)) {
                fail_msg("seed %d, from (%g, %g): %g, and not %g", (int)seed, at[0], at[1], found,
                         exact);
            }
        }
        population_destroy(&start);
        population_destroy(&after);
        throng_world_destroy(world);
    }
}

/* ---- Bodies ---------------------------------------------------------------------------------- */

TEST(a_body_gets_to_wherever_it_is_sent) {
    enum {
        WALKERS = 40
    };
    for (uint64_t seed = 101; seed <= 130; seed++) {
        yard plan = random_yard(seed, true);
        throng_world *world =
            start_in(&plan, "count: 40, radius: {min: 0.15, max: 0.4}, max_speed: 1.3");
        population start = read_agents(world);
        step_world(world, 1);
        population after = read_agents(world);
        journey journeys[WALKERS];
        walk_to_targets(world, 0.3, 120, journeys);
        for (uint32_t i = 0; i < WALKERS; i++) {
            double length = length_left(world, &after, i);
            if (!(journeys[i].time < 1.25 * length / 1.3 + 3)) {
                const agent_state *agent = &start.agents[i];
                fail_msg("seed %d: %g m from (%g, %g) with radius %g took %g s", (int)seed, length,
                         agent->position[0], agent->position[1], agent->radius, journeys[i].time);
            }
        }
        population_destroy(&start);
        population_destroy(&after);
        throng_world_destroy(world);
    }
}

/* In this yard, light from the goal falls exactly on the end of a bar. */
TEST(no_route_slips_through_where_a_bar_meets_a_wall) {
    yard plan = random_yard(3383, true);
    throng_world *world = start_in(&plan, "count: 1, radius: 0.4");
    const route_set *routes = world->scene->groups[0].behaviours[0].routes;
    assert_true(routes_serve(world->scene, routes, (const double[]){0.5, 13, 0}, 0.4));
    assert_false(routes_serve(world->scene, routes, (const double[]){6, 10, 0}, 0.4));
    throng_world_destroy(world);
}

enum {
    FLOOD_SIDE = 250
};

/* A body goes between neighbouring points if each has half their distance to spare. */
TEST(a_body_has_a_route_from_wherever_it_can_walk) {
    static int queue[FLOOD_SIDE * FLOOD_SIDE];
    const double spacing = SIDE / FLOOD_SIDE;
    const double radius = 0.3;
    for (uint64_t seed = 201; seed <= 212; seed++) {
        yard plan = random_yard(seed, true);
        throng_world *world = start_in(&plan, "count: 1, radius: 0.3");
        const route_set *routes = world->scene->groups[0].behaviours[0].routes;
        bool *is_seen = calloc(COUNT_OF(queue), sizeof *is_seen);
        assert_non_null(is_seen);
        int count = 0;
        queue[count++] = (int)(plan.goal[1] / spacing) * FLOOD_SIDE + (int)(plan.goal[0] / spacing);
        for (int next = 0; next < count; next++) {
            const int row = queue[next] / FLOOD_SIDE;
            const double point[3] = {(queue[next] % FLOOD_SIDE + 0.5) * spacing,
                                     (row + 0.5) * spacing, 0};
            if (clearance_at(&plan, point) < radius + spacing / 2) {
                continue;
            }
            assert_true(routes_serve(world->scene, routes, point, radius));
            const int steps[4] = {1, -1, FLOOD_SIDE, -FLOOD_SIDE};
            for (int k = 0; k < 4; k++) {
                if (!is_seen[queue[next] + steps[k]]) {
                    is_seen[queue[next] + steps[k]] = true;
                    queue[count++] = queue[next] + steps[k];
                }
            }
        }
        assert_true(count > 20);
        free(is_seen);
        throng_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_has_the_shortest_route_from_everywhere),
        cmocka_unit_test(a_body_gets_to_wherever_it_is_sent),
        cmocka_unit_test(no_route_slips_through_where_a_bar_meets_a_wall),
        cmocka_unit_test(a_body_has_a_route_from_wherever_it_can_walk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
