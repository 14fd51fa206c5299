/* The built-in scenes in which agents move together. Each is set against a control. */
#include "steering/film.h"

#include <math.h>

enum {
    BOIDS = 75,
    SMALL_FLOCK = 2000
};

/* The farthest that any wingman is from its place, over the second half of the run. */
static double worst_formation_error(const char *change) {
    static const double offsets[][2] = {
        {-0.6, 0.6}, {-0.6, -0.6}, {-1.2, 0}, {-1.2, -1.2}, {-1.2, 1.2}};
    film run = film_builtin("offset_pursuit", change);
    double worst = 0;
    for (uint32_t step = run.steps / 2; step <= run.steps; step++) {
        const agent_state *leader = agent_at(&run, step, 0);
        const double *ahead = leader->facing;
        for (uint32_t k = 0; k < COUNT_OF(offsets); k++) {
            const double place[3] = {
                leader->position[0] + offsets[k][0] * ahead[0] - offsets[k][1] * ahead[1],
                leader->position[1] + offsets[k][0] * ahead[1] + offsets[k][1] * ahead[0]};
            worst = fmax(worst, distance_between(agent_at(&run, step, k + 1)->position, place));
        }
    }
    film_destroy(&run);
    return worst;
}

/* A wingman trails its place a little, since arrive needs some distance to keep up its speed. */
TEST(the_wingmen_hold_formation) {
    assert_between(worst_formation_error(NULL), 0, 0.9);
    assert_between(worst_formation_error("groups.wingmen.behaviours.offset_pursuit.offset=[0, 0]"),
                   1.2, INFINITY);
}

/* Means over the boids. */
typedef struct flock_shape {
    double neighbours;
    double nearest;
    double alignment; /* the cosine between a boid's facing and a neighbour's */
} flock_shape;

static void add_frame(const film *run, uint32_t step, flock_shape *sums) {
    for (uint32_t id = 0; id < BOIDS; id++) {
        double nearest = INFINITY;
        for (uint32_t other = 0; other < BOIDS; other++) {
            double gap = other == id ? INFINITY : gap_at(run, step, id, other);
            nearest = fmin(nearest, gap);
            if (gap < 4) {
                sums->neighbours++;
                sums->alignment +=
                    dot_of(agent_at(run, step, id)->facing, agent_at(run, step, other)->facing);
            }
        }
        sums->nearest += nearest;
    }
}

/* Over the second half of the run, since any one moment of a flock is a matter of chance. */
static flock_shape shape_of_flock(const char *change) {
    film run = film_builtin("flocking", change);
    flock_shape shape = {0};
    double samples = 0;
    for (uint32_t step = run.steps / 2; step <= run.steps; step += 10) {
        add_frame(&run, step, &shape);
        samples += BOIDS;
    }
    shape.alignment /= shape.neighbours;
    shape.neighbours /= samples;
    shape.nearest /= samples;
    film_destroy(&run);
    return shape;
}

TEST(each_of_the_three_rules_does_its_part_in_a_flock) {
    flock_shape whole = shape_of_flock(NULL);
    flock_shape loose = shape_of_flock("groups.boids.behaviours.cohesion.weight=0");
    assert_between(whole.neighbours / loose.neighbours, 2, INFINITY);

    flock_shape crushed = shape_of_flock("groups.boids.behaviours.separation.weight=0");
    assert_between(whole.nearest, 0.8, INFINITY);
    assert_between(crushed.nearest, 0, 0.5);

    flock_shape milling = shape_of_flock("groups.boids.behaviours.velocity_match.weight=0");
    assert_between(whole.alignment, 0.8, 1);
    assert_between(milling.alignment, -1, 0.5);
}

static film film_small_flock(const char *name, const char *change, uint32_t agents) {
    const char *const changes[] = {"steps=150", change};
    throng_scene_options options = THRONG_INIT(throng_scene_options);
    options.agents = &agents;
    options.overrides = changes;
    options.override_count = change ? 2 : 1;
    throng_scene *scene = NULL;
    assert_ok(throng_scene_load(name, &options, &scene, &error));
    return film_scene(scene, THRONG_BACKEND_CPU);
}

/* The mean over the last third of the run. The one hawk is the last agent. */
static double birds_near_hawk(const film *run) {
    uint32_t hawk = run->scene.agents - 1;
    double near = 0;
    for (uint32_t step = run->steps - run->steps / 3; step < run->steps; step++) {
        for (uint32_t id = 0; id < hawk; id++) {
            near += gap_at(run, step, id, hawk) < 6 ? 3.0 / run->steps : 0;
        }
    }
    return near;
}

TEST(the_birds_part_round_a_diving_hawk) {
    film wary = film_small_flock("hawks", NULL, SMALL_FLOCK);
    film heedless =
        film_small_flock("hawks", "groups.birds.behaviours.evade.weight=0", SMALL_FLOCK);
    assert_between(agent_at(&wary, wary.steps, SMALL_FLOCK - 1)->velocity[1], -5, -3);
    assert_between(birds_near_hawk(&wary) / birds_near_hawk(&heedless), 0, 0.3);
    film_destroy(&wary);
    film_destroy(&heedless);
}

TEST(birds_far_from_the_hawks_steer_as_in_flock3d) {
    throng_world *hunted = make_world("hawks", THRONG_BACKEND_CPU);
    throng_world *plain = make_world("flock3d", THRONG_BACKEND_CPU);
    int compared = 0;
    for (uint32_t id = 0; compared < 3; id++) {
        throng_explanation found = explain_agent(hunted, id);
        if (found.position[1] > 20 && found.position[1] < 60) {
            throng_explanation expected = explain_agent(plain, id);
            assert_near(distance_between(found.position, expected.position), 0, 0);
            assert_near(distance_between(found.velocity, expected.velocity), 0, 0);
            assert_near(distance_between(found.acceleration, expected.acceleration), 0, 0.01);
            compared++;
        }
    }
    throng_world_destroy(hunted);
    throng_world_destroy(plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wingmen_hold_formation),
        cmocka_unit_test(each_of_the_three_rules_does_its_part_in_a_flock),
        cmocka_unit_test(the_birds_part_round_a_diving_hawk),
        cmocka_unit_test(birds_far_from_the_hawks_steer_as_in_flock3d),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
