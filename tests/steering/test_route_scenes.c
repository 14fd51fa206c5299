/* The built-in scenes in which agents make their own way. Each is set against a control. */
#include "steering/film.h"

#include <math.h>

#define RADIUS 0.3

TEST(the_traveller_comes_to_rest_on_its_target_where_a_seeker_overshoots) {
    const double target[3] = {4, 1.5, 0};
    film arriving = film_builtin("arrive", NULL);
    assert_between(distance_between(agent_at(&arriving, arriving.steps, 0)->position, target), 0,
                   0.005);
    assert_near(speed_at(&arriving, arriving.steps, 0), 0, 0);

    film seeking = film_builtin("arrive", "groups.traveller.behaviours=[seek: {target: [4, 1.5]}]");
    double farthest[2] = {0};
    for (uint32_t step = 0; step <= arriving.steps; step++) {
        farthest[0] = fmax(farthest[0], agent_at(&arriving, step, 0)->position[0]);
        farthest[1] = fmax(farthest[1], agent_at(&seeking, step, 0)->position[0]);
    }
    assert_between(farthest[0], 3.99, 4.05);
    assert_between(farthest[1], 4.4, INFINITY);
    film_destroy(&arriving);
    film_destroy(&seeking);
}

/* In radians, counting left and right alike. */
static double total_turning(const film *run, uint32_t id) {
    double turning = 0;
    for (uint32_t step = 1; step <= run->steps; step++) {
        const double *before = agent_at(run, step - 1, id)->facing;
        const double *after = agent_at(run, step, id)->facing;
        turning += distance_between(before, after);
    }
    return turning;
}

TEST(both_wanderers_keep_moving_and_turning_as_the_seed_decides) {
    film run = film_builtin_seeded("wander", NULL, 1);
    film other = film_builtin_seeded("wander", NULL, 2);
    film steady[] = {film_builtin("wander", "groups.drifter.behaviours.wander_angle.rate_deg=0"),
                     film_builtin("wander", "groups.jitterer.behaviours.wander_jitter.jitter=0")};
    for (uint32_t id = 0; id < 2; id++) {
        double speed = 0;
        double apart = 0;
        for (uint32_t step = 1; step <= run.steps; step++) {
            speed += speed_at(&run, step, id) / run.steps;
            apart += distance_in(&run.scene, agent_at(&run, step, id)->position,
                                 agent_at(&other, step, id)->position) /
                     run.steps;
        }
        assert_between(speed, 1.5, 3.5);
        assert_between(apart, 3, INFINITY);
        assert_between(total_turning(&run, id), 2 * M_PI, INFINITY);
        assert_between(total_turning(&steady[id], id), 0, M_PI);
        film_destroy(&steady[id]);
    }
    film_destroy(&run);
    film_destroy(&other);
}

/* How many of the points an agent comes near, taking them in order. */
static size_t count_visits(const film *run, uint32_t id, const double points[][3], size_t count,
                           double reach) {
    size_t visits = 0;
    for (uint32_t step = 0; visits < count; visits++) {
        step = first_visit(run, id, step, points[visits], reach);
        if (step == NEVER) {
            break;
        }
    }
    return visits;
}

TEST(the_guard_takes_every_corner_there_and_back) {
    static const double tour[][3] = {{-2, 2}, {0, -2}, {1, 2},  {3, -2},
                                     {1, 2},  {0, -2}, {-2, 2}, {-3, -2}};
    film patrolling = film_builtin("follow_path", NULL);
    film once = film_builtin("follow_path", "groups.guard.behaviours.follow_path.patrol=false");
    assert_int_equal(count_visits(&patrolling, 0, tour, COUNT_OF(tour), 0.5), 8);
    assert_int_equal(count_visits(&once, 0, tour, COUNT_OF(tour), 0.5), 4);
    film_destroy(&patrolling);
    film_destroy(&once);
}

/* How deep a walker is in the others, summed over the run. */
static double total_overlap(const film *run, uint32_t id) {
    double overlap = 0;
    for (uint32_t step = 0; step <= run->steps; step++) {
        for (uint32_t other = 0; other < run->scene.agents; other++) {
            overlap += other == id ? 0 : fmax(0, 2 * RADIUS - gap_at(run, step, id, other));
        }
    }
    return overlap;
}

TEST(walkers_who_cross_swerve_and_still_get_through) {
    static const double there_and_back[][3] = {{3, 2}, {-3, 2}, {3, 2}};
    film careful = film_builtin("collision_avoidance", NULL);
    film careless =
        film_builtin("collision_avoidance", "groups.a.behaviours.collision_avoidance.weight=0");
    assert_between(total_overlap(&careful, 0) / total_overlap(&careless, 0), 0, 0.25);
    assert_int_equal(count_visits(&careful, 0, there_and_back, 3, 0.05), 3);
    film_destroy(&careful);
    film_destroy(&careless);
}

/* The share of the run for which the runner touches a wall 0.2 thick with this middle line. */
static double share_touching(const film *run, const double from[3], const double to[3]) {
    double touching = 0;
    for (uint32_t step = 1; step <= run->steps; step++) {
        double distance = distance_to_segment(agent_at(run, step, 0)->position, from, to);
        touching += distance < 0.1 + RADIUS + 0.01 ? 1.0 / run->steps : 0;
    }
    return touching;
}

TEST(the_runner_gets_past_the_wall_without_scraping_along_it) {
    static const double there_and_back[][3] = {{-5, 3.5}, {3, 0.5}};
    static const double wall[][3] = {{-2.12, 2.24}, {1.88, 2.24}};
    film feeling = film_builtin("wall_avoidance", NULL);
    film blind = film_builtin("wall_avoidance", "groups.runner.behaviours.wall_avoidance.weight=0");
    assert_int_equal(count_visits(&feeling, 0, there_and_back, 2, 0.05), 2);
    assert_between(share_touching(&feeling, wall[0], wall[1]), 0, 0.01);
    assert_between(share_touching(&blind, wall[0], wall[1]), 0.1, 1);
    film_destroy(&feeling);
    film_destroy(&blind);
}

TEST(the_runner_gets_round_the_corner_that_would_stop_it) {
    const double end[3] = {3.5, 3.5, 0};
    film feeling = film_builtin("wall_corner", NULL);
    film blind = film_builtin("wall_corner", "groups.runner.behaviours.wall_avoidance.weight=0");
    assert_int_not_equal(first_visit(&feeling, 0, 0, end, 0.05), NEVER);
    assert_int_equal(first_visit(&blind, 0, 0, end, 1), NEVER);
    film_destroy(&feeling);
    film_destroy(&blind);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_traveller_comes_to_rest_on_its_target_where_a_seeker_overshoots),
        cmocka_unit_test(both_wanderers_keep_moving_and_turning_as_the_seed_decides),
        cmocka_unit_test(the_guard_takes_every_corner_there_and_back),
        cmocka_unit_test(walkers_who_cross_swerve_and_still_get_through),
        cmocka_unit_test(the_runner_gets_past_the_wall_without_scraping_along_it),
        cmocka_unit_test(the_runner_gets_round_the_corner_that_would_stop_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
