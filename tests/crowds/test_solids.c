/* What `solid` promises, in 2D and 3D, with and without ORCA. */
#include "crowds/layouts.h"

#include <math.h>
#include <stdlib.h>

static void check_parting(uint32_t dims, uint32_t count, double seconds) {
    const char *point = dims == 2 ? "[3, 4]" : "[3, 4, 5]";
    text_builder scene = {0};
    append(&scene, "{dims: %u, dt: 0.1, groups: [{name: all, " BODY ", agents: [", dims);
    for (uint32_t i = 0; i < count; i++) {
        append(&scene, "position: %s,", point);
    }
    append(&scene, "]}]}");
    watch run = start_watch(scene.data, NULL);
    free(scene.data);
    assert_near(run.overlap, 1, 0);

    watch_until(&run, seconds);
    assert_between(run.overlap, 0, 0.01);
    assert_between(run.longest_step, 0, 1.001);
    assert_near(summarise_world(run.world).mean_speed, 0, 0);
    assert_same_on_opencl(&run);
    watch_until(&run, 3 * seconds);
    assert_between(run.drift, 0, 1e-3);
    end_watch(&run);
}

TEST(bodies_on_one_spot_part_and_come_to_rest) {
    for (uint32_t dims = 2; dims <= 3; dims++) {
        check_parting(dims, 2, 0.5);
        check_parting(dims, 10, 4);
        check_parting(dims, 100, 30);
    }
}

TEST(a_swarm_in_3d_packs_round_its_goal_and_rests) {
    watch run = start_watch("{dims: 3, dt: 0.05, groups: [{name: all, count: 400, solid: true,"
                            "radius: {min: 0.15, max: 0.3}, max_speed: 2,"
                            "spawn: {sphere: {centre: [0, 0, 0], radius: 6}},"
                            "behaviours: [arrive: {target: [0, 0, 0]}]}]}",
                            NULL);
    watch_until(&run, 5);
    assert_same_on_opencl(&run);
    watch_until(&run, 20);
    for (uint32_t i = 0; i < run.now.count; i++) {
        assert_between(length_of(run.now.agents[i].position), 0, 3);
    }
    assert_between(run.drift, 0, 0.01);
    assert_between(run.worst_overlap, 0, NO_OVERLAP);
    end_watch(&run);
}

TEST(two_bodies_meet_across_a_wrapping_edge) {
    watch run = start_watch("{dt: 0.1, world: {min: [0, 0], max: [10, 10], edges: wrap},"
                            "groups: [{name: pair, " BODY ", agents: ["
                            "{position: [9, 5], velocity: [1, 0]},"
                            "{position: [1, 5], velocity: [-1, 0]}]}]}",
                            NULL);
    watch_until(&run, 3);
    assert_between(run.now.agents[0].position[0], 9.7, 10 - RADIUS + 1e-4);
    assert_between(run.now.agents[1].position[0], RADIUS - 1e-4, 0.3);
    end_watch(&run);
}

/* The goal is the corner where every edge meets, so the crowd packs across all of them. */
TEST(a_crowd_packs_across_wrapping_edges) {
    const char *const scenes[] = {
        "{dt: 0.1, world: {min: [0, 0], max: [9, 7], edges: wrap}, groups: [{name: all,"
        "count: 120, " WALKER ", behaviours: [arrive: {target: [0, 0]}]}]}",
        "{dims: 3, dt: 0.1, world: {min: [0, 0, 0], max: [5, 4, 6], edges: wrap},"
        "groups: [{name: all, count: 120, " BODY ", behaviours: [seek: {target: [0, 0, 0]}]}]}",
        "{dt: 0.25, world: {min: [0, 0], max: [2.2, 2.4], edges: wrap}, groups: [{name: all,"
        "count: 12, " BODY ", behaviours: [wander_jitter]}]}",
    };
    for (size_t k = 0; k < COUNT_OF(scenes); k++) {
        watch run = start_watch(scenes[k], NULL);
        watch_until(&run, 15);
        assert_between(run.worst_overlap, 0, NO_OVERLAP);
        assert_same_on_opencl(&run);
        end_watch(&run);
    }
}

/* How far the body nearest to an edge of the world is from touching it. */
static double room_to_the_edges(const watch *run) {
    double least = INFINITY;
    for (uint32_t i = 0; i < run->now.count; i++) {
        const agent_state *agent = &run->now.agents[i];
        for (uint32_t axis = 0; axis < run->scene.dims; axis++) {
            double at = agent->position[axis];
            double room = fmin(at - run->scene.min[axis], run->scene.max[axis] - at);
            least = fmin(least, room - agent->radius);
        }
    }
    return least;
}

TEST(bounce_edges_hold_a_crowd_that_presses_into_a_corner) {
    const char *const scenes[] = {
        "{dt: 0.25, world: {min: [0, 0], max: [8, 8], edges: bounce}, groups: [{name: all,"
        "count: 150, " BODY ", behaviours: [move: {velocity: [1, 0.8]}]}]}",
        "{dt: 0.1, world: {min: [0, 0], max: [8, 8], edges: bounce}, groups: [{name: all,"
        "count: 150, " WALKER ", behaviours: [seek: {target: [-3, -2]}]}]}",
        "{dims: 3, dt: 0.1, world: {min: [0, 0, 0], max: [4, 4, 4], edges: bounce},"
        "groups: [{name: all, count: 150, " BODY ", behaviours: [seek: {target: [9, -5, 7]}]}]}",
    };
    for (size_t k = 0; k < COUNT_OF(scenes); k++) {
        watch run = start_watch(scenes[k], NULL);
        while (run.time < 20) {
            watch_step(&run);
            assert_between(room_to_the_edges(&run), -1e-5, INFINITY);
        }
        assert_between(room_to_the_edges(&run), -1e-5, 0.01);
        assert_between(run.worst_overlap, 0, NO_OVERLAP);
        assert_same_on_opencl(&run);
        end_watch(&run);
    }
}

static uint32_t count_touching_the_first(const population *agents) {
    const agent_state *first = &agents->agents[0];
    uint32_t count = 0;
    for (uint32_t i = 1; i < agents->count; i++) {
        const agent_state *other = &agents->agents[i];
        double apart = distance_between(first->position, other->position);
        count += apart < 1.15 * (first->radius + other->radius);
    }
    return count;
}

/* The kernels keep 24 contacts at hand, and find any more in another way. */
TEST(a_large_body_is_kept_from_very_many_small_ones) {
    const char *const scenes[] = {
        "{dt: 0.1, groups: [{name: large, radius: 3, max_speed: 1, solid: true,"
        "agents: [position: [0, 0]], behaviours: [wander_jitter]}, {name: small, count: 250, " BODY
        ", spawn: {sphere: {centre: [0, 0], radius: 8}}, behaviours: [seek: {target: large}]}]}",
        "{dims: 3, dt: 0.1, groups: [{name: large, radius: 1.5, max_speed: 1, solid: true,"
        "agents: [position: [0, 0, 0]], behaviours: [wander_jitter]}, {name: small, count: 250,"
        "spawn: {sphere: {centre: [0, 0, 0], radius: 4}}, " BODY
        ", behaviours: [seek: {target: large}]}]}",
    };
    for (size_t k = 0; k < COUNT_OF(scenes); k++) {
        watch run = start_watch(scenes[k], NULL);
        watch_until(&run, 12);
        assert_between(count_touching_the_first(&run.now), 48, 250);
        assert_between(run.worst_overlap, 0, NO_OVERLAP);
        assert_same_on_opencl(&run);
        end_watch(&run);
    }
}

static agent_state alone_after(const char *behaviour, const char *keys, uint32_t steps) {
    text_builder scene = {0};
    append(&scene,
           "{dt: 0.05, groups: [{name: one, behaviours: [%s], %s,"
           "agents: [{position: [1, 2], velocity: [-1, 0.5], target: [7, -3]}]}]}",
           behaviour, keys);
    throng_world *world = make_world(scene.data, THRONG_BACKEND_CPU);
    free(scene.data);
    step_world(world, steps);
    agent_state agent = read_agent(world, 0);
    throng_world_destroy(world);
    return agent;
}

TEST(a_lone_agent_moves_the_same_with_any_crowd_setting) {
    const char *const behaviours[] = {"arrive", "seek", "wander_angle", "move: {velocity: [5, 1]}"};
    const char *const settings[] = {"solid: true", "avoidance: orca",
                                    "solid: true, avoidance: orca",
                                    "solid: true, avoidance: {orca: {unstick: false}}"};
    for (size_t b = 0; b < COUNT_OF(behaviours); b++) {
        agent_state plain = alone_after(behaviours[b], "solid: false", 45);
        for (size_t s = 0; s < COUNT_OF(settings); s++) {
            agent_state found = alone_after(behaviours[b], settings[s], 45);
            assert_near(distance_between(found.position, plain.position), 0, 1e-5);
            assert_near(distance_between(found.velocity, plain.velocity), 0, 1e-5);
        }
    }
}

/* The second pair overlaps more, but one of its bodies is not solid. */
TEST(the_summary_keeps_the_worst_overlap_of_solid_bodies) {
    const char *scene = "{dt: 0.1, groups: [{name: solid, solid: true, agents: ["
                        "{position: [0, 0], radius: 0.2}, {position: [0.3, 0.4], radius: 0.6},"
                        "position: [5, 0]]}, {name: ghost, agents: [position: [5.01, 0]]}]}";
    for (int seconds = 0; seconds <= 2; seconds += 2) {
        watch run = start_watch(scene, NULL);
        watch_until(&run, seconds);
        assert_near(run.overlap, seconds == 0 ? 0.375 : 0, 1e-5);
        assert_near(run.now.agents[2].position[0], 5, 0);
        assert_near(summarise_world(run.world).max_overlap, 0.375, 1e-5);
        assert_same_on_opencl(&run);
        end_watch(&run);
    }
}

/* end_watch compares the summary with the overlap measured. */
TEST(the_summary_agrees_with_positions_in_random_jumbles) {
    for (uint64_t number = 0; number < 30; number++) {
        uint64_t seed = number;
        text_builder scene = {0};
        append(&scene, "{dt: 0.1, world: {min: [0, 0], max: [4, 4], edges: wrap}, groups: [{name: "
                       "all, solid: true, behaviours: [wander_jitter], agents: [");
        for (int i = 0; i < 30; i++) {
            double x = random_between(&seed, 0, 4);
            double y = random_between(&seed, 0, 4);
            append(&scene, "{position: [%g, %g], radius: %g},", x, y,
                   random_between(&seed, 0.05, 0.4));
        }
        append(&scene, "]}]}");
        watch run = start_watch(scene.data, NULL);
        free(scene.data);
        watch_until(&run, 0.1 * (double)number);
        assert_between(run.worst_overlap, 0.1, 1);
        end_watch(&run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_on_one_spot_part_and_come_to_rest),
        cmocka_unit_test(a_swarm_in_3d_packs_round_its_goal_and_rests),
        cmocka_unit_test(two_bodies_meet_across_a_wrapping_edge),
        cmocka_unit_test(a_crowd_packs_across_wrapping_edges),
        cmocka_unit_test(bounce_edges_hold_a_crowd_that_presses_into_a_corner),
        cmocka_unit_test(a_large_body_is_kept_from_very_many_small_ones),
        cmocka_unit_test(a_lone_agent_moves_the_same_with_any_crowd_setting),
        cmocka_unit_test(the_summary_keeps_the_worst_overlap_of_solid_bodies),
        cmocka_unit_test(the_summary_agrees_with_positions_in_random_jumbles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
