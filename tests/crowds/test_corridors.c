/* Crowds among walls: doors, a bend, and somebody in the way. */
#include "crowds/layouts.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* `rest` holds the scene's other keys. The watch borrows `plan`, which this fills in. */
static watch start_in(const char *wkt, floor_plan *plan, double dt, const char *rest) {
    text_builder scene = {0};
    append(&scene, "{dt: %g, walkable: \"%s\", %s}", dt, wkt, rest);
    *plan = floor_from_wkt(wkt);
    watch run = start_watch(scene.data, plan);
    free(scene.data);
    return run;
}

static void end_unharmed(watch *run, floor_plan *plan) {
    assert_int_equal(run->crossings, 0);
    assert_between(run->deepest_in_wall, -INFINITY, 1e-4);
    assert_between(run->worst_overlap, 0, NO_OVERLAP);
    end_watch(run);
    floor_destroy(plan);
}

static uint32_t count_beyond(const watch *run, double x) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < run->now.count; i++) {
        count += run->now.agents[i].position[0] > x;
    }
    return count;
}

static void press_at_a_thin_wall(double dt, double seconds, const char *keys) {
    const char *wkt = "POLYGON ((-12 -10, 0 -10, 0 -0.4, 0.05 -0.4, 0.05 -10, 30 -10, 30 10,"
                      "0.05 10, 0.05 0.4, 0 0.4, 0 10, -12 10, -12 -10))";
    text_builder rest = {0};
    append(&rest,
           "groups: [{name: all, count: 1000, spawn: {box: {min: [-12, -10], max: [0, 10]}}, %s,"
           "behaviours: [seek: {target: [8, 0]}]}]",
           keys);
    floor_plan plan;
    watch run = start_in(wkt, &plan, dt, rest.data);
    free(rest.data);
    watch_until(&run, 100 * dt);
    assert_same_on_opencl(&run);
    watch_until(&run, seconds);
    assert_between(run.deepest_in_wall, -0.01, INFINITY);
    assert_true(count_beyond(&run, 0.05) > 0);
    end_unharmed(&run, &plan);
}

TEST(nobody_is_pressed_through_a_thin_wall) {
    const double steps[] = {0.01, 0.05, 0.1, 0.25};
    for (size_t k = 0; k < COUNT_OF(steps); k++) {
        press_at_a_thin_wall(steps[k], 300 * steps[k], BODY);
        press_at_a_thin_wall(steps[k], 300 * steps[k], WALKER);
    }
}

TEST(five_hundred_pass_a_door_without_overlap) {
    const char *wkt = "POLYGON ((-15 -7.5, 0 -7.5, 0 -0.6, 0.2 -0.6, 0.2 -7.5, 40 -7.5, 40 7.5,"
                      "0.2 7.5, 0.2 0.6, 0 0.6, 0 7.5, -15 7.5, -15 -7.5))";
    floor_plan plan;
    watch run = start_in(wkt, &plan, 0.1,
                         "groups: [{name: all, count: 500, " WALKER ","
                         "spawn: {box: {min: [-15, -7.5], max: [0, 7.5]}},"
                         "behaviours: [follow_path: {path: [[-1, 0], [35, 0]], look_ahead: 4}]}]");
    watch_until(&run, 40);
    assert_same_on_opencl(&run);
    while (count_beyond(&run, 0.2) < 500) {
        assert_between(run.time, 0, 400);
        watch_step(&run);
    }
    print_message("door: all through in %.0f s, overlap %.1e\n", run.time, run.worst_overlap);
    end_unharmed(&run, &plan);
}

TEST(the_doorway_scene_empties_its_room) {
    floor_plan plan = floor_from_wkt(strstr(throng_builtin_scene_text("doorway"), "POLYGON"));
    watch run = start_watch("doorway", &plan);
    watch_until(&run, (double)run.scene.steps * run.scene.dt);
    assert_int_equal(count_beyond(&run, 2), run.now.count);
    end_unharmed(&run, &plan);
}

/* Twenty bodies at rest fill about 3 m of the corridor. */
static bool all_are_round_the_bend(const population *agents) {
    for (uint32_t i = 0; i < agents->count; i++) {
        const agent_state *agent = &agents->agents[i];
        if ((agent->group == 0 ? distance_to(agent, 0, 11) : distance_to(agent, -11, 0)) > 4) {
            return false;
        }
    }
    return true;
}

static void meet_at_a_bend(double dt, int seed) {
    text_builder rest = {0};
    append(&rest,
           "seed: %d, groups: ["
           "{name: out, count: 20, spawn: {box: {min: [-12, -1], max: [-6, 1]}}, " WALKER ","
           " behaviours: [follow_path: {path: [[-11, 0], [0, 0], [0, 11]]}]},"
           "{name: back, count: 20, spawn: {box: {min: [-1, 6], max: [1, 12]}}, " WALKER ","
           " behaviours: [follow_path: {path: [[0, 11], [0, 0], [-11, 0]]}]}]",
           seed);
    floor_plan plan;
    watch run = start_in("POLYGON ((-12 -1, 1 -1, 1 12, -1 12, -1 1, -12 1, -12 -1))", &plan, dt,
                         rest.data);
    free(rest.data);
    while (!all_are_round_the_bend(&run.now)) {
        assert_between(run.time, 0, 150);
        watch_step(&run);
    }
    print_message("bend, dt %g, seed %d: %.0f s\n", dt, seed, run.time);
    if (seed == 1) {
        assert_same_on_opencl(&run);
    }
    end_unharmed(&run, &plan);
}

TEST(twenty_pass_twenty_at_a_bend) {
    for (int seed = 1; seed <= 5; seed++) {
        meet_at_a_bend(0.1, seed);
        meet_at_a_bend(0.05, seed);
    }
}

/* The walker's line is at `y`, in a corridor from y = 0 to 5. Returns time over free time. */
static double pass_an_idler(double y, const char *idler, bool also_on_opencl) {
    text_builder rest = {0};
    append(&rest,
           "groups: [{name: walker, " WALKER ", behaviours: [arrive],"
           " agents: [{position: [-5, %g], target: [5, %g]}]},"
           "{name: idler, %s, agents: [{position: [0, %g], target: [0, %g]}]}]",
           y, y, idler, y, y);
    floor_plan plan;
    watch run = start_in("POLYGON ((-7 0, 7 0, 7 5, -7 5, -7 0))", &plan, 0.1, rest.data);
    free(rest.data);
    const double free_time = 10 / SPEED;
    while (distance_to(&run.now.agents[0], 5, y) > RADIUS) {
        watch_step(&run);
        if (run.time > 2 * free_time) {
            fail_msg("the walker at y = %g is held up by an idler with %s", y, idler);
        }
    }
    if (also_on_opencl) {
        assert_same_on_opencl(&run);
    }
    double taken = run.time / free_time;
    end_unharmed(&run, &plan);
    return taken;
}

TEST(a_walker_gets_past_somebody_idle_by_a_wall) {
    const char *const idlers[] = {BODY, WALKER, WALKER ", behaviours: [move: {velocity: [0, 0]}]",
                                  WALKER ", behaviours: [arrive]"};
    double worst = 0;
    for (size_t k = 0; k < COUNT_OF(idlers); k++) {
        for (int place = 0; place < 16; place++) {
            double from_wall = RADIUS + 0.05 * place;
            worst = fmax(worst, pass_an_idler(from_wall, idlers[k], place == 2));
            worst = fmax(worst, pass_an_idler(5 - from_wall, idlers[k], false));
        }
    }
    print_message("idler: at worst %.2f times the free time\n", worst);
}

/* ORCA runs a body exactly along a wall, where each step may round to the wall's side. */
static void slide_down_a_long_wall(double slope, double dt) {
    text_builder wkt = {0};
    text_builder rest = {0};
    append(&wkt, "POLYGON ((0 0, 2000 %g, 2000 2000, 0 2000, 0 0))", 2000 * slope);
    append(&rest,
           "groups: [{name: one, " WALKER ", agents: [position: [1800, %g]],"
           "behaviours: [move: {velocity: [-1, -1.2]}]}]",
           1800 * slope + 0.4);
    floor_plan plan;
    watch run = start_in(wkt.data, &plan, dt, rest.data);
    free(wkt.data);
    free(rest.data);
    watch_until(&run, 2000 * dt);
    assert_between(run.deepest_in_wall, -0.01, 1e-3);
    end_watch(&run);
    floor_destroy(&plan);
}

TEST(rounding_does_not_carry_a_body_into_a_wall_far_from_the_origin) {
    for (int k = 1; k < 25; k++) {
        slide_down_a_long_wall(0.04 * k, 0.02);
        slide_down_a_long_wall(0.04 * k, 0.1);
    }
}

/* The same pillar, as an obstacle or as a hole in the walkable area. */
static char *scene_with_pillar(const char *outline, bool as_hole, const char *start) {
    text_builder scene = {0};
    append(&scene,
           as_hole ? "{walkable: 'POLYGON ((-9 -9, 9 -9, 9 9, -9 9, -9 -9), (%s))',"
                   : "{obstacles: [polygon: 'POLYGON ((%s))'],",
           outline);
    append(&scene,
           "dt: 0.1, groups: [{name: all, " WALKER ", behaviours: [arrive: {target: [6, 0]}],"
           "agents: [position: [-5, 0.3], position: [-5, -0.4], position: [%s]]}]}",
           start);
    return scene.data;
}

static const char *const pillar_outlines[] = {
    "-1 0, 0 -1, 2 -0.5, 1 1, -1 0", "-1 0, 0 -1, 2 -0.5, 1 1", "-1 0, 1 1, 2 -0.5, 0 -1, -1 0",
    "1 1, 2 -0.5, 0 -1, -1 0"};

TEST(a_polygon_acts_the_same_however_it_is_written) {
    for (int as_hole = 0; as_hole < 2; as_hole++) {
        uint64_t hashes[COUNT_OF(pillar_outlines)];
        for (size_t k = 0; k < COUNT_OF(pillar_outlines); k++) {
            char *scene = scene_with_pillar(pillar_outlines[k], as_hole, "-4, 0");
            floor_plan plan = floor_from_wkt(
                "POLYGON ((-9 -9, 9 -9, 9 9, -9 9, -9 -9), (-1 0, 0 -1, 2 -0.5, 1 1, -1 0))");
            watch run = start_watch(scene, &plan);
            free(scene);
            watch_until(&run, 7);
            hashes[k] = summarise_world(run.world).hash;
            assert_int_equal(hashes[k], hashes[0]);
            assert_between(run.deepest_in_wall, -0.1, INFINITY);
            assert_same_on_opencl(&run);
            end_unharmed(&run, &plan);
        }
    }
}

TEST(a_start_inside_a_polygon_names_the_agent) {
    for (size_t k = 0; k < 2 * COUNT_OF(pillar_outlines); k++) {
        char *text = scene_with_pillar(pillar_outlines[k / 2], k % 2, "0.5, 0");
        throng_scene *scene = NULL;
        throng_error error = {0};
        assert_int_equal(throng_scene_parse(text, strlen(text), "test.yaml", NULL, &scene, &error),
                         THRONG_ERROR_INPUT);
        assert_contains(error.message, "agent 2");
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_is_pressed_through_a_thin_wall),
        cmocka_unit_test(five_hundred_pass_a_door_without_overlap),
        cmocka_unit_test(the_doorway_scene_empties_its_room),
        cmocka_unit_test(twenty_pass_twenty_at_a_bend),
        cmocka_unit_test(a_walker_gets_past_somebody_idle_by_a_wall),
        cmocka_unit_test(rounding_does_not_carry_a_body_into_a_wall_far_from_the_origin),
        cmocka_unit_test(a_polygon_acts_the_same_however_it_is_written),
        cmocka_unit_test(a_start_inside_a_polygon_names_the_agent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
