/* Routes in published floor plans and maps. An argument N runs every Nth of the maps' problems. */
#include "routing/journey.h"

#include "routing/export.h"
#include "support/real_data.h"
#include "world/world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SKIPPED 77

static long problem_stride = 80;

/* The exits are where some broad bodies happen to be put, so nobody has picked them. */
static throng_world *start_leaving(const char *plan, uint32_t exits, uint32_t people) {
    text_builder text = {0};
    append(&text,
           "{walkable: '" REAL_DATA "floorplans/%s', groups: [{name: a, count: %u, radius: 1}]}",
           plan, exits);
    throng_world *places = start_journey(text.data);
    text.length = 0;
    append(&text, "{dt: 0.1, walkable: '" REAL_DATA "floorplans/%s', exits: {", plan);
    for (uint32_t i = 0; i < exits; i++) {
        agent_state at = read_agent(places, i);
        append(&text, "e%u: {sphere: {centre: [%.2f, %.2f], radius: 0.8}},", i, at.position[0],
               at.position[1]);
    }
    append(&text, "}, groups: [{name: a, count: %u, " PEDESTRIAN ", behaviours: [navigate: {to: [",
           people);
    for (uint32_t i = 0; i < exits; i++) {
        append(&text, "e%u,", i);
    }
    append(&text, "]}]}]}");
    throng_world *world = start_journey(text.data);
    throng_world_destroy(places);
    free(text.data);
    return world;
}

static void check_plan_empties(const char *plan, uint32_t people, double limit) {
    throng_world *world = start_leaving(plan, 3, people);
    const route_field *field = world->scene->groups[0].behaviours[0].routes->fields[0];
    assert_in_range(chart_bytes(field->chart) + field_bytes(field), 1, 16 << 20);
    throng_outcome outcome = run_to_end(world, limit);
    assert_int_equal(outcome.state, THRONG_RUN_EMPTIED);
    assert_int_equal(outcome.exited, people);
    throng_world_destroy(world);
}

TEST(every_plan_empties) {
    check_plan_empties("BUW.wkt", 300, 300);
    check_plan_empties("Geometrie_verwinkelt_v1.wkt", 100, 600);
    check_plan_empties("SiB2023_entrance_jupedsim.wkt", 100, 900);
    check_plan_empties("large_street_network.wkt", 60, 3000);
}

/* At y = 5,268,000 a float moves in steps of half a metre. */
TEST(a_walk_in_map_coordinates_is_smooth) {
    throng_world *world = start_leaving("Geometrie_verwinkelt_v1.wkt", 1, 2);
    step_world(world, 30);
    agent_state before = read_agent(world, 1);
    assert_between(before.position[1], 5268028, 5268364);
    for (int step = 0; step < 200; step++) {
        step_world(world, 1);
        agent_state now = read_agent(world, 1);
        assert_near(distance_between(before.position, now.position), 0.13, 0.005);
        before = now;
    }
    throng_world_destroy(world);
}

typedef struct problem {
    double start[2], goal[2];
    double optimum;
} problem;

static problem parse_problem(char *line) {
    double numbers[7];
    char *next = strstr(line, ".map") + strlen(".map");
    for (size_t k = 0; k < COUNT_OF(numbers); k++) {
        numbers[k] = strtod(next, &next);
    }
    return (problem){
        {numbers[2] + 0.5, numbers[3] + 0.5}, {numbers[4] + 0.5, numbers[5] + 0.5}, numbers[6]};
}

enum {
    MOST_PROBLEMS = 1100
};

static void check_map(const char *map, const char *problems_path) {
    static problem problems[MOST_PROBLEMS];
    static journey journeys[MOST_PROBLEMS];
    FILE *file = fopen(problems_path, "r");
    assert_non_null(file);
    text_builder text = {0};
    append(&text, "{dt: 0.1, walkable: '%s', groups: [{name: a, " GHOST ", agents: [", map);
    size_t count = 0;
    char line[256];
    for (long row = 0; fgets(line, sizeof line, file) && count < MOST_PROBLEMS; row++) {
        if (row > 0 && row % problem_stride == 0) {
            problem one = problems[count++] = parse_problem(line);
            append(&text, "{position: [%g, %g], target: [%g, %g]},", one.start[0], one.start[1],
                   one.goal[0], one.goal[1]);
        }
    }
    assert_int_equal(fclose(file), 0);
    append(&text, "], behaviours: [navigate]}]}");
    throng_world *world = start_journey(text.data);
    walk_to_targets(world, 0.1, 400, journeys);
    double worst = 0;
    for (size_t i = 0; i < count; i++) {
        assert_between(journeys[i].time, 0, 400);
        assert_between(journeys[i].walked, 0.85 * problems[i].optimum - 1,
                       1.05 * problems[i].optimum + 1);
        worst = fmax(worst, journeys[i].walked / fmax(problems[i].optimum, 1));
    }
    print_message("%zu problems, at worst %.4f times the listed optimum\n", count, worst);
    assert_true(count > 0);
    throng_world_destroy(world);
    free(text.data);
}

TEST(walks_on_grid_maps_are_as_short_as_the_listed_optimum) {
    check_map(REAL_DATA "movingai/maze-128-128-10.map",
              REAL_DATA "movingai/maze-128-128-10-even-1.scen");
    check_map(REAL_DATA "movingai/Berlin_0_256.map", REAL_DATA "movingai/Berlin_0_256.map.scen");
}

int main(int argc, char **argv) {
    if (access(REAL_DATA "floorplans", R_OK) != 0) {
        return SKIPPED;
    }
    problem_stride = argc > 1 ? labs(strtol(argv[1], NULL, 10)) : problem_stride;
    problem_stride += problem_stride == 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_plan_empties),
        cmocka_unit_test(a_walk_in_map_coordinates_is_smooth),
        cmocka_unit_test(walks_on_grid_maps_are_as_short_as_the_listed_optimum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
