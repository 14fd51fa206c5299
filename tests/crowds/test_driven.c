/* A driven agent keeps its path whatever is in the way, and everyone else yields. */
#include "crowds/layouts.h"

#include <math.h>
#include <stdlib.h>

#define PLAYER "{name: player, driven: true, radius: 0.25, "

/* Takes a step, and checks that agent 0 moved by its velocity in single precision, to the bit. */
static void step_exactly(watch *run) {
    agent_state before = run->now.agents[0];
    watch_step(run);
    const agent_state *after = &run->now.agents[0];
    for (int axis = 0; axis < 3; axis++) {
        float stride = (float)before.velocity[axis] * (float)run->scene.dt;
        assert_near(after->position[axis], (float)before.position[axis] + stride, 0);
        assert_near(after->velocity[axis], before.velocity[axis], 0);
    }
}

static void drive_until(watch *run, double time) {
    while (run->time < time) {
        step_exactly(run);
    }
}

/* 200 agents stand in a square at some density, and the player crosses it. */
static watch cross_crowd(const char *keys, double density, double dt, int seed) {
    double side = sqrt(200 / density);
    text_builder scene = {0};
    append(&scene,
           "{dt: %g, seed: %d, groups: [" PLAYER
           "agents: [{position: [-3, %g], velocity: [1.3, 0]}]},"
           "{name: crowd, count: 200, spawn: {box: {min: [0, 0], max: [%g, %g]}}, %s}]}",
           dt, seed, side / 2, side, side, keys);
    watch run = start_watch(scene.data, NULL);
    free(scene.data);
    drive_until(&run, (side + 6) / 1.3);
    return run;
}

TEST(a_crowd_parts_for_an_agent_driven_through_it) {
    const char *const crowds[] = {BODY, WALKER, WALKER ", behaviours: [move: {velocity: [0, 0]}]",
                                  WALKER ", behaviours: [move: {velocity: [-0.3, 0]}]"};
    for (size_t k = 0; k < COUNT_OF(crowds); k++) {
        for (int density = 1; density <= 4; density++) {
            watch run = cross_crowd(crowds[k], density, density % 2 ? 0.05 : 0.1, (int)k);
            assert_between(run.worst_overlap, 0, NO_OVERLAP);
            if (density == 4) {
                assert_same_on_opencl(&run);
            }
            end_watch(&run);
        }
    }
}

TEST(so_does_a_crowd_that_chases_it_or_is_heaped_on_a_goal) {
    const char *const crowds[] = {BODY ", behaviours: [seek: {target: player}]",
                                  BODY ", behaviours: [arrive: {target: [3.5, 3.5]}]"};
    for (size_t k = 0; k < COUNT_OF(crowds); k++) {
        watch run = cross_crowd(crowds[k], 4, 1.0 / 60, 1);
        assert_between(run.worst_overlap, 0, 0.05);
        end_watch(&run);
    }
}

TEST(only_those_in_the_way_move_and_they_keep_no_speed) {
    watch run =
        start_watch("{dt: 0.05, groups: [" PLAYER
                    "agents: [{position: [0, 0], velocity: [1, 0]}]}, {name: idle, " BODY
                    ", agents: [position: [3, 0], position: [5, 0.2], position: [7, 0.6]]}]}",
                    NULL);
    drive_until(&run, 10);
    const double expected[][2] = {{3, -1.25 * 0.45}, {5, 1.25 * 0.45}, {7, 0.6}};
    for (uint32_t k = 0; k < COUNT_OF(expected); k++) {
        assert_near(distance_to(&run.now.agents[k + 1], expected[k][0], expected[k][1]), 0, 1e-5);
        assert_near(length_of(run.now.agents[k + 1].velocity), 0, 0);
    }
    assert_near(run.worst_overlap, 0, 0);
    end_watch(&run);
}

TEST(a_swarm_in_3d_parts_too) {
    watch run = start_watch("{dims: 3, dt: 0.05, groups: [" PLAYER
                            "agents: [{position: [-2, 1, 1.5], velocity: [1.2, 0.2, 0]}]},"
                            "{name: swarm, count: 200, " BODY
                            ", spawn: {box: {min: [0, 0, 0], max: [3, 3, 3]}}}]}",
                            NULL);
    drive_until(&run, 6);
    assert_between(run.worst_overlap, 0, 0.05);
    assert_same_on_opencl(&run);
    end_watch(&run);
}

/* The player runs along a wall, with the others between it and the wall or dead ahead. */
static void check_corridor(double width, double least_x) {
    text_builder scene = {0};
    append(&scene,
           "{dt: 0.05, world: {min: [0, 0], max: [40, %g], edges: bounce}, groups: [" PLAYER
           "agents: [{position: [1, 0.35], velocity: [1, 0]}]}, {name: idle, " BODY
           ", agents: [position: [4, 0.25], position: [6, 0.3], position: [8, 0.35]]}]}",
           width);
    watch run = start_watch(scene.data, NULL);
    free(scene.data);
    while (run.time < 12) {
        step_exactly(&run);
        for (uint32_t i = 1; i < run.now.count; i++) {
            assert_between(run.now.agents[i].position[1], RADIUS - 1e-5, width - RADIUS + 1e-5);
        }
    }
    assert_between(run.now.agents[1].position[0], least_x, least_x + 1.5);
    assert_between(run.worst_overlap, 0, 0.05);
    assert_same_on_opencl(&run);
    end_watch(&run);
}

TEST(bodies_cross_the_lane_or_back_away_where_a_wall_is_in_their_way) {
    check_corridor(2, 3.9);
    check_corridor(0.7, 13.4);
}

TEST(nobody_is_pushed_through_a_wall_though_the_player_goes_through_it) {
    watch run =
        start_watch("{dt: 0.1, obstacles: [box: {min: [5, -9], max: [5.05, 9]}], groups: [" PLAYER
                    "max_speed: 1, agents: [{position: [0, 0], velocity: [4, 0]}]},"
                    "{name: crowd, count: 60, " BODY ", spawn: {box: {min: [2, -2], max: [5, 2]}},"
                    "behaviours: [move: {velocity: [1, 0]}]}]}",
                    NULL);
    while (run.time < 3) {
        step_exactly(&run);
        for (uint32_t i = 1; i < run.now.count; i++) {
            assert_between(run.now.agents[i].position[0], 0, 5 - RADIUS + 1e-5);
        }
    }
    assert_between(run.now.agents[0].position[0], 11.9, 12.5);
    assert_same_on_opencl(&run);
    end_watch(&run);
}

TEST(the_host_may_give_any_velocity_and_any_place) {
    watch run = start_watch("{dt: 0.05, obstacles: [sphere: {centre: [-9, 0], radius: 1}],"
                            "groups: [" PLAYER "max_speed: 0.1, agents: [position: [0, 0]]},"
                            "{name: idle, radius: 0.2, max_speed: 20, solid: true,"
                            "agents: [position: [9, 0.1]]}]}",
                            NULL);
    const throng_id player = 0;
    throng_values values = THRONG_INIT(throng_values);
    values.positions = (const double[]){-9, 0, 0};
    values.velocities = (const double[]){45, 0, 0};
    assert_ok(throng_world_write_agents(run.world, &player, 1, &values, &error));
    watch_step(&run);
    drive_until(&run, 1);
    assert_between(run.now.agents[0].position[0], 35.9, 38.3);
    assert_between(run.now.agents[1].position[1], 0.45, INFINITY);
    end_watch(&run);
}

TEST(a_driven_group_cannot_steer) {
    const char text[] = "groups:\n- {name: a, driven: true, agents: [position: [0, 0]],\n"
                        "   behaviours: [wander_jitter]}\ndims: 2";
    throng_scene *scene = NULL;
    throng_error problem;
    assert_int_equal(throng_scene_parse(text, sizeof text - 1, "a.yaml", NULL, &scene, &problem),
                     THRONG_ERROR_INPUT);
    assert_string_equal(problem.message,
                        "a.yaml:3: groups.a.behaviours: cannot go with \"driven\", "
                        "since only the host steers such agents");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_parts_for_an_agent_driven_through_it),
        cmocka_unit_test(so_does_a_crowd_that_chases_it_or_is_heaped_on_a_goal),
        cmocka_unit_test(only_those_in_the_way_move_and_they_keep_no_speed),
        cmocka_unit_test(a_swarm_in_3d_parts_too),
        cmocka_unit_test(bodies_cross_the_lane_or_back_away_where_a_wall_is_in_their_way),
        cmocka_unit_test(nobody_is_pushed_through_a_wall_though_the_player_goes_through_it),
        cmocka_unit_test(the_host_may_give_any_velocity_and_any_place),
        cmocka_unit_test(a_driven_group_cannot_steer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
