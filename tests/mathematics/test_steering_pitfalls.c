/* Faults that users of steering libraries meet over whole runs. */
#include "mathematics/expect.h"

#include <math.h>
#include <stdlib.h>

static void run_for(throng_world *world, double seconds, double dt) {
    step_world(world, (uint32_t)lround(seconds / dt));
}

TEST(arrive_settles_at_any_step_length) {
    const double steps[] = {1.0 / 240, 1.0 / 60, 1.0 / 10};
    for (size_t i = 0; i < test_backend_count; i++) {
        for (size_t s = 0; s < COUNT_OF(steps); s++) {
            setup given = {.dt = steps[s], .behaviours = "arrive: {target: [6, 8]}"};
            throng_world *world = start_setup(&given, test_backends[i]);
            run_for(world, 6, given.dt);
            for (int later = 0; later < 20; later++) {
                step_world(world, 1);
                agent_state agent = read_agent(world, 0);
                assert_near(length_of(agent.velocity), 0, 1e-3);
                assert_near(distance_between(agent.position, xy(6, 8).at), 0, 0.005);
            }
        }
    }
}

TEST(a_path_follower_takes_every_corner_and_rests_on_the_end) {
    const triple corners[] = {xy(4, 0), xy(4, 4), xy(0, 4), xy(0, 8)};
    setup given = {.behaviours =
                       "follow_path: {path: [[0, 0], [4, 0], [4, 4], [0, 4], [0, 8], [4, 8]]}"};
    for (size_t i = 0; i < test_backend_count; i++) {
        throng_world *world = start_setup(&given, test_backends[i]);
        size_t taken = 0;
        for (int look = 0; look < 150; look++) {
            step_world(world, 4);
            if (taken < COUNT_OF(corners) &&
                distance_between(read_agent(world, 0).position, corners[taken].at) < 0.5) {
                taken++;
            }
        }
        assert_int_equal(taken, COUNT_OF(corners));
        agent_state agent = read_agent(world, 0);
        assert_near(distance_between(agent.position, xy(4, 8).at), 0, 0.005);
        assert_near(length_of(agent.velocity), 0, 0);
    }
}

static agent_state after_five_seconds(setup given, double rate, throng_backend kind) {
    given.dt = 1 / rate;
    throng_world *world = start_setup(&given, kind);
    run_for(world, 5, given.dt);
    return read_agent(world, 0);
}

TEST(chases_end_in_the_same_place_at_any_rate) {
    const char *chases[] = {
        "seek: {target: others}",
        "pursue: {target: others}",
        "flee: {target: others, panic_distance: .inf}",
    };
    for (size_t i = 0; i < test_backend_count; i++) {
        for (size_t c = 0; c < COUNT_OF(chases); c++) {
            setup given = {
                .self = "position: [0, 0], velocity: [0, 2]",
                .behaviours = chases[c],
                .others = "{position: [22, 0], velocity: [0, -1.5]}",
            };
            agent_state fine = after_five_seconds(given, 240, test_backends[i]);
            double path = length_of(fine.position);
            assert_between(path, 14, 17.5);
            for (int rate = 30; rate <= 60; rate += 30) {
                agent_state coarse = after_five_seconds(given, rate, test_backends[i]);
                assert_near(distance_between(coarse.position, fine.position), 0, 0.02 * path);
            }
        }
    }
}

/* The root mean square distance of 400 wanderers from their own centre, after five seconds. */
static double wander_spread(const char *wander, double rate, throng_backend kind) {
    text_builder scene = {0};
    append(&scene,
           "{version: 1, dims: 2, dt: %.17g, groups: [{name: all, behaviours: [%s], agents: [",
           1 / rate, wander);
    for (int id = 0; id < 400; id++) {
        append(&scene, "{position: [0, 0]}, ");
    }
    append(&scene, "]}]}");
    throng_world *world = start_world(scene.data, kind);
    free(scene.data);
    run_for(world, 5, 1 / rate);

    population all = read_agents(world);
    double centre[3] = {0};
    double mean_square = 0;
    for (uint32_t id = 0; id < all.count; id++) {
        const double *position = all.agents[id].position;
        centre[0] += position[0] / all.count;
        centre[1] += position[1] / all.count;
        mean_square += pow(length_of(position), 2) / all.count;
    }
    population_destroy(&all);
    return sqrt(mean_square - pow(length_of(centre), 2));
}

TEST(wanderers_spread_as_far_at_any_rate) {
    const char *wanders[] = {"wander_angle", "wander_jitter"};
    for (size_t i = 0; i < test_backend_count; i++) {
        for (size_t w = 0; w < COUNT_OF(wanders); w++) {
            double fine = wander_spread(wanders[w], 240, test_backends[i]);
            assert_between(fine, 2, 17.5);
            assert_near(wander_spread(wanders[w], 60, test_backends[i]), fine, 0.1 * fine);
            assert_near(wander_spread(wanders[w], 30, test_backends[i]), fine, 0.1 * fine);
        }
    }
}

TEST(a_target_on_the_agent_gives_no_force) {
    setup given = {.self = "position: [0.1, 0.7]", .others = "{position: [0.1, 0.7]}"};
    const char *behaviours[] = {
        "seek: {target: [0.1, 0.7]}", "flee: {target: [0.1, 0.7]}", "seek: {target: others}",
        "flee: {target: others}",     "pursue: {target: others}",   "evade: {target: others}",
    };
    for (size_t i = 0; i < COUNT_OF(behaviours); i++) {
        given.behaviours = behaviours[i];
        expect_steering(given, xy(0, 0));
        expect_position(given, xy(0.1, 0.7));
    }
}

TEST(an_empty_target_group_gives_no_force_and_no_stop) {
    setup given = {
        .scene = "obstacles: [sphere: {centre: [0, 5], radius: 1}]",
        .self = "position: [0, 0], velocity: [1, 0]",
        .others = "",
    };
    const char *behaviours[] = {
        "seek: {target: others}",
        "seek: {target: self}",
        "flee: {target: others}",
        "arrive: {target: others}",
        "pursue: {target: others}",
        "evade: {target: others}",
        "interpose: {between: [[1, 1], others]}",
        "offset_pursuit: {target: others}",
        "hide: {target: others}",
        "angle_gated_evade: {target: others}",
        "angle_gated_pursuit: {target: others}",
        "zoned_arrival: {target: others}",
    };
    for (size_t i = 0; i < COUNT_OF(behaviours); i++) {
        given.behaviours = behaviours[i];
        expect_steering(given, xy(0, 0));
        expect_velocity(given, xy(1, 0));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrive_settles_at_any_step_length),
        cmocka_unit_test(a_path_follower_takes_every_corner_and_rests_on_the_end),
        cmocka_unit_test(chases_end_in_the_same_place_at_any_rate),
        cmocka_unit_test(wanderers_spread_as_far_at_any_rate),
        cmocka_unit_test(a_target_on_the_agent_gives_no_force),
        cmocka_unit_test(an_empty_target_group_gives_no_force_and_no_stop),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
