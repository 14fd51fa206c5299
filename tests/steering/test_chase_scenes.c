/* The built-in scenes in which one agent is after another. Each is set against a control. */
#include "steering/film.h"

#include <math.h>

#define TOUCHING 0.6

enum {
    SEEDS = 12
};

static double mean_gap(const film *run, uint32_t a, uint32_t b) {
    double sum = 0;
    for (uint32_t step = 1; step <= run->steps; step++) {
        sum += gap_at(run, step, a, b);
    }
    return sum / run->steps;
}

TEST(the_seeker_stays_on_the_wanderers_heels) {
    film seeking = film_builtin("seek", NULL);
    film idle = film_builtin("seek", "groups.chaser.behaviours.seek.weight=0");
    assert_between(mean_gap(&seeking, 0, 1), 0, 3);
    assert_between(mean_gap(&idle, 0, 1), 4, INFINITY);
    film_destroy(&seeking);
    film_destroy(&idle);
}

/* A chaser that is no faster than its quarry may never touch it, so this one is slowed. */
static uint32_t steps_to_catch(const char *scene, uint64_t seed) {
    film run = film_builtin_seeded(scene, "groups.wanderer.max_speed=3", seed);
    uint32_t steps = first_within(&run, 0, 1, TOUCHING);
    assert_int_not_equal(steps, NEVER);
    film_destroy(&run);
    return steps;
}

TEST(the_pursuer_intercepts_sooner_than_the_seeker) {
    double pursuing = 0;
    double seeking = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        pursuing += steps_to_catch("pursue", seed);
        seeking += steps_to_catch("seek", seed);
    }
    assert_between(pursuing / seeking, 0, 0.92);
}

TEST(the_fugitive_runs_until_it_is_safe_and_then_rests) {
    film fleeing = film_builtin("flee", NULL);
    film idle = film_builtin("flee", "groups.fugitive.behaviours.flee.weight=0");
    for (uint32_t step = fleeing.steps - 50; step <= fleeing.steps; step++) {
        assert_between(gap_at(&fleeing, step, 0, 1), 3.5, INFINITY);
        assert_between(gap_at(&idle, step, 0, 1), 0, 3.5);
        assert_near(speed_at(&fleeing, step, 0), 0, 0);
    }
    film_destroy(&fleeing);
    film_destroy(&idle);
}

TEST(the_evader_outlasts_a_plain_fleer) {
    film evading = film_builtin("evade", NULL);
    film fleeing = film_builtin(
        "evade", "groups.evader.behaviours=[flee: {target: chaser, panic_distance: 1}]");
    uint32_t fleer_lasts = first_within(&fleeing, 0, 1, TOUCHING);
    assert_int_not_equal(fleer_lasts, NEVER);
    assert_between(first_within(&evading, 0, 1, TOUCHING), 2.0 * fleer_lasts, NEVER);
    film_destroy(&evading);
    film_destroy(&fleeing);
}

/* The share of the run for which the referee is in the disc that has the rivals as a diameter. */
static double share_between(const char *change) {
    double between = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        film run = film_builtin_seeded("interpose", change, seed);
        for (uint32_t step = 1; step <= run.steps; step++) {
            double reach = hypot(gap_at(&run, step, 0, 1), gap_at(&run, step, 0, 2));
            between += reach < gap_at(&run, step, 1, 2) ? 1.0 / run.steps : 0;
        }
        film_destroy(&run);
    }
    return between / SEEDS;
}

/* It cannot always be: when the rivals' short way changes sides, the midpoint leaps. */
TEST(the_referee_stays_between_the_rivals) {
    assert_between(share_between(NULL), 0.6, 1);
    assert_between(share_between("groups.referee.behaviours.interpose.weight=0"), 0, 0.4);
    assert_between(share_between("world.edges=open"), 0.9, 1);
}

static bool is_hidden(const film *run, const throng_scene *scene, uint32_t step, uint32_t id) {
    const double *hider = agent_at(run, step, id)->position;
    const double here[3] = {0};
    double threat[3];
    offset_in(&run->scene, hider, agent_at(run, step, 2)->position, threat);
    throng_shape rock = THRONG_INIT(throng_shape);
    for (size_t k = 0; throng_scene_get_shape(scene, k, &rock); k++) {
        double centre[3];
        offset_in(&run->scene, hider, rock.points, centre);
        if (distance_to_segment(centre, here, threat) < rock.radius) {
            return true;
        }
    }
    return false;
}

static double share_hidden(const char *change) {
    throng_scene *scene = make_scene("hide");
    double hidden = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        film run = film_builtin_seeded("hide", change, seed);
        for (uint32_t step = 1; step <= run.steps; step++) {
            hidden += is_hidden(&run, scene, step, 0) ? 0.5 / run.steps : 0;
            hidden += is_hidden(&run, scene, step, 1) ? 0.5 / run.steps : 0;
        }
        film_destroy(&run);
    }
    throng_scene_destroy(scene);
    return hidden / SEEDS;
}

TEST(the_hiders_keep_a_rock_between_themselves_and_the_threat) {
    assert_between(share_hidden(NULL), 0.7, 1);
    assert_between(share_hidden("groups.hiders.behaviours=[]"), 0, 0.45);
}

TEST(the_prey_gets_home_but_only_by_evading) {
    const double home[3] = {12, 0, 0};
    film wary = film_builtin("hunt", NULL);
    assert_int_not_equal(first_visit(&wary, 0, 0, home, 2), NEVER);
    assert_between(least_gap(&wary, 0, 1), 2 * TOUCHING, INFINITY);

    film heedless = film_builtin("hunt", "groups.prey.behaviours.angle_gated_evade.weight=0");
    assert_true(first_within(&heedless, 0, 1, TOUCHING) < first_visit(&heedless, 0, 0, home, 2));
    film_destroy(&wary);
    film_destroy(&heedless);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_seeker_stays_on_the_wanderers_heels),
        cmocka_unit_test(the_pursuer_intercepts_sooner_than_the_seeker),
        cmocka_unit_test(the_fugitive_runs_until_it_is_safe_and_then_rests),
        cmocka_unit_test(the_evader_outlasts_a_plain_fleer),
        cmocka_unit_test(the_referee_stays_between_the_rivals),
        cmocka_unit_test(the_hiders_keep_a_rock_between_themselves_and_the_threat),
        cmocka_unit_test(the_prey_gets_home_but_only_by_evading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
