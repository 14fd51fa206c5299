/* Exits, lines, areas, delays and arrivals, on agents whose paths are known. */
#include "support/outcomes.h"

#include <stdlib.h>

#define CPU THRONG_BACKEND_CPU

TEST(an_agent_leaves_in_the_step_that_brings_its_centre_inside) {
    throng_world *world = make_eventful_world(
        "dt: 0.25\n"
        "exits: {far: {box: {min: [20, 0], max: [21, 9]}}, near: {box: {min: [4.1, 0], max: [9, "
        "9]}}}\n"
        "groups:\n"
        "- {name: a, exits: [near, far], agents: [{position: [0, 1], velocity: [1, 0]}]}\n"
        "- {name: b, exits: far, agents: [{position: [0, 3], velocity: [2, 0]}]}\n"
        "- {name: unbound, agents: [{position: [0, 5], velocity: [3, 0]}]}\n",
        CPU);
    step_world(world, 16);
    assert_int_equal(outcome_of(world).exited, 0);
    step_world(world, 1);
    event_list events = events_of(world);
    assert_int_equal(events.count, 1);
    assert_int_equal(events.at->kind, THRONG_EVENT_EXITED);
    assert_int_equal(events.at->agent, 0);
    assert_int_equal(events.at->place, 1);
    assert_int_equal(events.at->step, 17);
    assert_near(events.at->position[0], 4.25, 0);

    throng_outcome outcome = run_to_the_end(world, 20);
    assert_int_equal(outcome.state, THRONG_RUN_EMPTIED);
    assert_near(outcome.end_time, 10, 0);
    assert_near(tally_of(world, THRONG_PLACE_EXIT, 0).last_time, 10, 0);
    assert_near(tally_of(world, THRONG_PLACE_EXIT, 1).first_time, 4.25, 0);
    population left_over = read_agents(world);
    assert_int_equal(left_over.count, 1);
    assert_int_equal(left_over.agents[0].id, 2);
    population_destroy(&left_over);
    throng_world_destroy(world);
}

static uint64_t exited_after_a_leap(const char *head, const char *shape, const char *agent) {
    text_builder scene = {0};
    append(&scene,
           "dt: 1\n%s\nexits: {thin: %s}\n"
           "groups: [{name: a, max_speed: 99, exits: thin, agents: [%s]}]",
           head, shape, agent);
    throng_world *world = make_world(scene.data, CPU);
    step_world(world, 1);
    uint64_t exited = outcome_of(world).exited;
    throng_world_destroy(world);
    free(scene.data);
    return exited;
}

TEST(a_fast_agent_leaves_by_what_it_touches_and_by_nothing_else) {
    static const char flat[] = "{position: [0, 0], velocity: [10, 10]}";
    static const char deep[] = "{position: [0, 0, 0], velocity: [10, 10, 10]}";
    static const char wraps[] = "world: {min: [-30, -30], max: [4, 30], edges: wrap}";
    static const struct {
        const char *head, *shape, *agent;
        uint64_t exited;
    } cases[] = {
        {"", "{box: {min: [5, 4], max: [5.001, 6]}}", flat, 1},
        {"", "{box: {min: [5, 5.1], max: [5.001, 6]}}", flat, 0},
        {"", "{box: {min: [-1, -1], max: [0.1, 0.1]}}", flat, 1},
        {"", "{sphere: {centre: [5, 5.1], radius: 0.08}}", flat, 1},
        {"", "{sphere: {centre: [5, 5.1], radius: 0.06}}", flat, 0},
        {"dims: 3", "{box: {min: [4, 4, 5], max: [6, 6, 5.001]}}", deep, 1},
        {"dims: 3", "{box: {min: [4, 4, 7], max: [6, 6, 7.001]}}", deep, 0},
        {"dims: 3", "{sphere: {centre: [5, 5, 5], radius: 0.01}}", deep, 1},
        {wraps, "{box: {min: [2, 0], max: [2.01, 9]}}", flat, 1},
        {wraps, "{box: {min: [-28, 0], max: [-27.99, 9]}}", flat, 1},
        {wraps, "{box: {min: [-12, 0], max: [-10, 9]}}", flat, 0},
#ifdef THRONG_GEOS
        {"", "'POLYGON ((6 4, 4 6, 4.001 6))'", flat, 1},
        {"", "'POLYGON ((1 0, 9 0, 9 8))'", flat, 0},
        {"", "'POLYGON ((-5 -5, 20 -5, 20 20, -5 20))'", flat, 1},
        {"", "'POLYGON ((-5 -5, 20 -5, 20 20, -5 20), (-1 -1, 11 -1, 11 11, -1 11))'", flat, 0},
#endif
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (exited_after_a_leap(cases[i].head, cases[i].shape, cases[i].agent) != cases[i].exited) {
            fail_msg("case %zu: %s", i, cases[i].shape);
        }
    }
}

TEST(a_line_counts_an_agent_once_and_each_of_its_crossings) {
    throng_world *world = make_world(
        "dt: 0.5\n"
        "world: {min: [0, 0], max: [10, 10], edges: [wrap, open]}\n"
        "lines: {middle: {from: [5, 0], to: [5, 4]}, seam: {from: [0, 0], to: [0, 4]}}\n"
        "groups: [{name: a, agents: [{position: [4, 1], velocity: [1, 0]},\n"
        "  {position: [9.2, 2], velocity: [-1, 0]}, {position: [4, 4.1], velocity: [1, 0]}]}]",
        CPU);
    step_world(world, 50);
    throng_tally middle = tally_of(world, THRONG_PLACE_LINE, 0);
    assert_int_equal(middle.agents, 2);
    assert_int_equal(middle.forward, 3);
    assert_int_equal(middle.backward, 3);
    assert_near(middle.first_time, 1, 0);
    assert_near(middle.last_time, 4.5, 0);
    throng_tally seam = tally_of(world, THRONG_PLACE_LINE, 1);
    assert_int_equal(seam.forward, 2);
    assert_int_equal(seam.backward, 2);
    throng_world_destroy(world);
}

enum {
    WANDERERS = 60,
    PLACES = 80 /* more lines than one memory holds */
};

typedef struct recount {
    double corners[PLACES][4];
    bool crossed[PLACES][WANDERERS];
    uint64_t agents[PLACES], forward[PLACES], presence[PLACES];
} recount;

static double turn(const double *a, const double *b, const double *c) {
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

static void recount_move(recount *counts, uint32_t id, const double *p, const double *q) {
    for (int k = 0; k < PLACES; k++) {
        const double *a = counts->corners[k];
        const double *b = a + 2;
        if (turn(a, b, p) * turn(a, b, q) < 0 && turn(p, q, a) * turn(p, q, b) < 0) {
            counts->agents[k] += !counts->crossed[k][id];
            counts->crossed[k][id] = true;
            counts->forward[k] += turn(a, b, p) > 0;
        }
        counts->presence[k] += q[0] >= a[0] && q[0] <= b[0] && q[1] >= a[1] && q[1] <= b[1];
    }
}

static char *scatter_places(recount *counts, double x, double y) {
    text_builder lines = {0};
    text_builder areas = {0};
    uint64_t seed = 3;
    for (int k = 0; k < PLACES; k++) {
        double *at = counts->corners[k];
        at[0] = x + random_between(&seed, 0, 16);
        at[1] = y + random_between(&seed, 0, 16);
        at[2] = at[0] + random_between(&seed, 0.5, 4);
        at[3] = at[1] + random_between(&seed, 0.5, 4);
        append(&lines, "  l%d: {from: [%.17g, %.17g], to: [%.17g, %.17g]}\n", k, at[0], at[1],
               at[2], at[3]);
        append(&areas, "  a%d: {box: {min: [%.17g, %.17g], max: [%.17g, %.17g]}}\n", k, at[0],
               at[1], at[2], at[3]);
    }
    text_builder scene = {0};
    append(&scene,
           "dt: 0.1\nworld: {min: [%f, %f], max: [%f, %f], edges: bounce}\nlines:\n%sareas:\n%s"
           "groups: [{name: a, count: %d, behaviours: [wander_jitter, separation]}]",
           x, y, x + 20, y + 20, lines.data, areas.data, WANDERERS);
    free(lines.data);
    free(areas.data);
    return scene.data;
}

TEST(many_lines_and_areas_agree_with_a_recount_in_map_coordinates) {
    const int steps = 150;
    recount *counts = calloc(1, sizeof *counts);
    char *scene = scatter_places(counts, 400000, 5268000);
    throng_world *world = make_eventful_world(scene, CPU);
    population before = read_agents(world);
    for (int step = 0; step < steps; step++) {
        step_world(world, 1);
        population after = read_agents(world);
        for (uint32_t id = 0; id < WANDERERS; id++) {
            recount_move(counts, id, before.agents[id].position, after.agents[id].position);
        }
        population_destroy(&before);
        before = after;
    }
    for (uint32_t k = 0; k < PLACES; k++) {
        const double *at = counts->corners[k];
        double agent_steps = tally_of(world, THRONG_PLACE_AREA, k).mean_density * steps *
                             (at[2] - at[0]) * (at[3] - at[1]);
        assert_near(agent_steps, (double)counts->presence[k], 1e-6);
        assert_int_equal(tally_of(world, THRONG_PLACE_LINE, k).agents, counts->agents[k]);
        assert_int_equal(tally_of(world, THRONG_PLACE_LINE, k).forward, counts->forward[k]);
    }
    assert_true(counts->agents[PLACES - 1] > 0);
    population_destroy(&before);
    throng_world_destroy(world);
    free(scene);
    free(counts);
}

TEST(an_area_measures_only_within_its_window) {
    throng_world *world = make_world(
        "dt: 0.5\n"
        "areas: {strip: {box: {min: [0, 0], max: [10, 2]}, start: 2, end: 6}}\n"
        "groups: [{name: a, agents: [{position: [0.1, 1], velocity: [1, 0]},\n"
        "  {position: [1.9, 1], velocity: [2, 0]}, {position: [5, 1], velocity: [3, 0]}]}]",
        CPU);
    step_world(world, 16);
    throng_tally strip = tally_of(world, THRONG_PLACE_AREA, 0);
    assert_int_equal(strip.agents, 1);
    assert_near(strip.measured_time, 4, 0);
    assert_near(strip.peak_density, 2.0 / 20, 1e-12);
    assert_near(strip.mean_density, (8 + 4) / 8.0 / 20, 1e-12);
    assert_near(strip.mean_speed, (8 * 1 + 4 * 2) / 12.0, 1e-5);
    throng_world_destroy(world);
}

TEST(each_agent_stands_until_its_own_delay_is_over) {
    throng_world *world = make_world(
        "dt: 0.1\nworld: {min: [0, 0], max: [50, 50]}\ngroups:\n"
        "- {name: fixed, count: 1, start_delay: 3, behaviours: &go [move: {velocity: [1, 0]}]}\n"
        "- {name: spread, count: 200, start_delay: {min: 0, max: 10}, behaviours: *go}",
        CPU);
    population start = read_agents(world);
    step_world(world, 120);
    population end = read_agents(world);
    double sum = 0;
    int early = 0;
    for (uint32_t id = 0; id < end.count; id++) {
        double delay = 12 - distance_between(start.agents[id].position, end.agents[id].position);
        assert_between(delay, id == 0 ? 2.999 : -0.001, id == 0 ? 3.001 : 10.001);
        sum += delay;
        early += delay < 2.5;
    }
    assert_near(sum / end.count, 5, 0.6);
    assert_between(early, 32, 68);
    population_destroy(&start);
    population_destroy(&end);
    throng_world_destroy(world);
}

TEST(each_way_of_going_somewhere_arrives_once) {
    static const double reaches[] = {0.6, 2, 0.6, 1.5};
    throng_world *world = make_eventful_world(
        "dims: 3\ngroups:\n"
        "- {name: a, agents: &one [position: [0, 0, 0]], behaviours: [arrive: {target: [9, 0, "
        "0]}]}\n"
        "- {name: b, agents: *one, behaviours: [zoned_arrival: {target: [9, 0, 0]}]}\n"
        "- {name: c, agents: *one, behaviours: [follow_path: {path: [[0, 4, 0], [9, 0, 0]]}]}\n"
        "- {name: d, agents: *one, behaviours: [arrive: {target: [9, 0, 0], target_radius: 1.5}]}\n"
        "- {name: e, agents: *one, behaviours: [flee: {target: [1, 0, 0]}]}\n",
        CPU);
    step_world(world, 250); /* zoned_arrival coasts through, and comes back later */
    ;
    event_list events = events_of(world);
    assert_int_equal(events.count, COUNT_OF(reaches));
    unsigned arrived = 0;
    for (size_t k = 0; k < events.count; k++) {
        const throng_event *one = &events.at[k];
        assert_int_equal(one->kind, THRONG_EVENT_ARRIVED);
        assert_between(distance_between(one->position, (const double[3]){9, 0, 0}),
                       reaches[one->agent] - 0.1, reaches[one->agent]);
        arrived |= 1U << one->agent;
    }
    assert_int_equal(arrived, 15);
    step_world(world, 0);
    assert_int_equal(events_of(world).count, 0);
    throng_world_destroy(world);
}

TEST(questions_that_a_world_cannot_answer_are_refused) {
    throng_world *world = make_world("groups: []", CPU);
    throng_error error;
    event_list events;
    assert_int_equal(throng_world_get_events(world, &events.at, &events.count, &error),
                     THRONG_ERROR_INPUT);
    assert_contains(error.message, "throng_world_def");
    throng_tally tally = THRONG_INIT(throng_tally);
    assert_int_equal(throng_world_get_tally(world, THRONG_PLACE_LINE, 0, &tally, &error),
                     THRONG_ERROR_INPUT);
    assert_int_equal(outcome_of(world).state, THRONG_RUN_GOING);
    throng_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_leaves_in_the_step_that_brings_its_centre_inside),
        cmocka_unit_test(a_fast_agent_leaves_by_what_it_touches_and_by_nothing_else),
        cmocka_unit_test(a_line_counts_an_agent_once_and_each_of_its_crossings),
        cmocka_unit_test(many_lines_and_areas_agree_with_a_recount_in_map_coordinates),
        cmocka_unit_test(an_area_measures_only_within_its_window),
        cmocka_unit_test(each_agent_stands_until_its_own_delay_is_over),
        cmocka_unit_test(each_way_of_going_somewhere_arrives_once),
        cmocka_unit_test(questions_that_a_world_cannot_answer_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
