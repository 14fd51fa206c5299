/* Where and how agents start. */
#include "scene_testing.h"

#include <fenv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static double separation(const throng_scene *scene, const double a[3], const double b[3]) {
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        double apart = a[axis] - b[axis];
        if (scene->edges[axis] == THRONG_EDGE_WRAP) {
            apart = remainder(apart, scene->max[axis] - scene->min[axis]);
        }
        squared += apart * apart;
    }
    return sqrt(squared);
}

static double clearance(const throng_scene *scene, const scene_obstacle *obstacle,
                        const double point[3]) {
    if (obstacle->kind == OBSTACLE_SPHERE) {
        return separation(scene, point, obstacle->centre) - obstacle->radius;
    }
    double nearest[3];
    for (int axis = 0; axis < 3; axis++) {
        nearest[axis] =
            fmax(obstacle->corners[0][axis], fmin(point[axis], obstacle->corners[1][axis]));
    }
    return separation(scene, point, nearest);
}

static void check_among_walls(const throng_scene *scene, const agent_state *agent) {
    for (uint32_t axis = 0; axis < scene->dims; axis++) {
        double gap = scene->edges[axis] == THRONG_EDGE_BOUNCE ? agent->radius : 0;
        if (scene->edges[axis] != THRONG_EDGE_OPEN) {
            assert_between(agent->position[axis], scene->min[axis] + gap, scene->max[axis] - gap);
        }
        double from_origin = agent->position[axis] - scene->origin[axis];
        assert_true(from_origin == (float)from_origin);
    }
    for (size_t i = 0; i < scene->obstacle_count; i++) {
        assert_true(clearance(scene, &scene->obstacles[i], agent->position) >= agent->radius);
    }
}

/* Tries all pairs. */
static void check_spawned_apart(const char *text) {
    throng_scene *scene = parse(text);
    population all = spawn(scene_retain(scene));
    for (const agent_state *a = all.agents; a < all.agents + all.count; a++) {
        check_among_walls(scene, a);
        for (const agent_state *b = all.agents; b < a; b++) {
            if (separation(scene, a->position, b->position) < a->radius + b->radius) {
                fail_msg("agents %u and %u overlap in:\n%s", a->id, b->id, text);
            }
        }
    }
    population_destroy(&all);
    throng_scene_destroy(scene);
}

#define ROOM(size, edges) "world: {min: [0, 0], max: " size ", edges: " edges "}\ngroups:\n"
#define WALKERS(name, count, more) "- {name: " name ", count: " count ", solid: true, " more "}\n"

TEST(six_walkers_fit_on_a_square_metre) {
    check_spawned_apart(ROOM("[10, 10]", "bounce") WALKERS("a", "600", "radius: 0.2"));
    check_spawned_apart(ROOM("[2, 2]", "wrap") WALKERS("a", "24", "radius: 0.2"));
    check_spawned_apart(ROOM("[20, 1.2]", "[wrap, bounce]") WALKERS("a", "144", "radius: 0.2"));
    check_spawned_apart(ROOM("[10, 10]", "wrap") WALKERS("a", "300", "radius: 0.2")
                            WALKERS("b", "300", "radius: {mean: 0.2, sd: 0.02}"));
    check_spawned_apart("groups:\n" WALKERS(
        "a", "471", "radius: 0.2, spawn: {sphere: {centre: [395000, 5268000], radius: 5}}"));
}

TEST(solid_agents_keep_clear_of_other_groups) {
    check_spawned_apart(ROOM("[10, 10]", "wrap") WALKERS("a", "400", "radius: 0.2")
                            WALKERS("giant", "1", "radius: 2") //
                        "- {name: post, solid: true, radius: 1, agents: [position: [0, 0]]}");
    check_spawned_apart(
        ROOM("[15, 10]", "bounce") //
        WALKERS("a", "400", "radius: 0.2, spawn: {box: {min: [0, 0], max: [10, 10]}}")
            WALKERS("b", "400", "radius: 0.2, spawn: {box: {min: [5, 0], max: [15, 10]}}"));
}

static void append_vector(text_builder *text, const char *key, uint32_t dims, double value,
                          double step) {
    append(text, "%s: [%g, %g", key, value, value + step);
    append(text, dims == 3 ? ", %g], " : "], ", value);
}

TEST(random_solid_crowds_start_apart_and_clear_of_walls) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 40; trial++) {
        uint32_t dims = 2 + random_below(&seed, 2);
        double side = random_between(&seed, 4, 8) / (dims - 1);
        double count = random_between(&seed, 0.5, dims == 2 ? 2.5 : 5) * pow(side, dims);
        text_builder text = {0};
        append(&text, "{dims: %u, seed: %d, world: {", dims, trial);
        append_vector(&text, "min", dims, 0, 0);
        append_vector(&text, "max", dims, side, 0);
        append(&text, "edges: %s}, obstacles: [sphere: {", trial % 2 ? "wrap" : "bounce");
        append_vector(&text, "centre", dims, random_between(&seed, 0, side), 0.3);
        append(&text, "radius: 0.5}, box: {");
        append_vector(&text, "min", dims, 1, 0);
        append_vector(&text, "max", dims, 1.1, 0.5);
        append(&text, "}], groups: [{name: a, count: %.0f, solid: true, radius: 0.2}, ", count);
        append(&text, "{name: b, count: %.0f, solid: true, radius: {min: 0.1, max: %g}}]}", count,
               random_between(&seed, 0.1, 0.25));
        check_spawned_apart(text.data);
        free(text.data);
    }
}

TEST(a_crowd_that_cannot_fit_is_told_how_many_would) {
    static const char *const counts[] = {"200", "1000", "100000000"};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        text_builder text = {0};
        append(&text, ROOM("[5, 5]", "bounce") WALKERS("a", "%s", "radius: 0.2"), counts[i]);
        throng_error error = refusal_with(text.data, NULL);
        assert_contains(error.message, "test.yaml:3: groups.a.count: ");
        assert_contains(error.message, counts[i]);
        assert_contains(error.message, "about ");
        long estimate = strtol(strstr(error.message, "about ") + strlen("about "), NULL, 10);
        assert_between((double)estimate, 150, 180);

        text.length = 0;
        append(&text, ROOM("[5, 5]", "bounce") WALKERS("a", "%ld", "radius: 0.2"), estimate);
        check_spawned_apart(text.data);
        free(text.data);
    }
}

TEST(the_group_that_overfills_shared_ground_is_named) {
    assert_refused(ROOM("[20, 20]", "bounce")          //
                   WALKERS("a", "2400", "radius: 0.2") //
                   WALKERS("b", "1000", "radius: 0.2, spawn: {box: {min: [1, 1], max: [20, 20]}}"),
                   "test.yaml:4: groups.b.count: 1000 solid agents do not fit");
}

static const char cloud[] = "dims: 3\n"
                            "groups:\n"
                            "- name: a\n"
                            "  count: 20000\n"
                            "  spawn: {sphere: {centre: [1, 2, 3], radius: 2}}\n"
                            "  radius: {min: 0.1, max: 0.3}\n"
                            "  max_speed: {mean: 1.3, sd: 0.2}\n"
                            "  behaviours: [wander_angle, wander_jitter: {radius: 2}]\n";

static double length(const double vector[3]) {
    return sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

TEST(random_values_follow_their_distributions) {
    population all = spawn(parse(cloud));
    double inner = 0, upward = 0, radius = 0, speed = 0, variance = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        const agent_state *agent = &all.agents[i];
        const double *at = agent->position;
        double out = length((double[3]){at[0] - 1, at[1] - 2, at[2] - 3});
        assert_between(out, 0, 2 + 1e-6);
        assert_near(length(agent->facing), 1, 1e-6);
        assert_near(agent->radius, 0.2, 0.1 + 1e-6);
        assert_near(agent->max_speed, 1.3, 0.6 + 1e-6);
        assert_true(length(agent->velocity) == 0 && length(all.memories[2 * i].value) == 0);
        assert_near(length(all.memories[2 * i + 1].value), 2, 1e-6);
        inner += out < 1;
        upward += agent->facing[1] > 0.5;
        radius += agent->radius;
        speed += agent->max_speed;
        variance += pow(agent->max_speed - 1.3, 2);
    }
    assert_near(inner / all.count, 0.125, 0.01);
    assert_near(upward / all.count, 0.25, 0.012);
    assert_near(radius / all.count, 0.2, 0.002);
    assert_near(speed / all.count, 1.3, 0.006);
    assert_near(sqrt(variance / all.count), 0.1973, 0.004); /* the cut takes a little off */
    population_destroy(&all);
}

static const char mixed[] = ROOM("[8, 8]", "[wrap, bounce]") //
    WALKERS("a", "350",
            "radius: {mean: 0.2, sd: 0.02}, spawn: {speed: 1.1}") "- {name: b, count: 50, "
                                                                  "max_speed: {min: 1, max: 2}, "
                                                                  "behaviours: [wander_jitter]}\n"
                                                                  "obstacles: [sphere: {centre: "
                                                                  "[3, 3], radius: 0.7}]\n";

TEST(spawning_ignores_the_rounding_mode) {
    population usual = spawn(parse(mixed));
    assert_int_equal(fesetround(FE_UPWARD), 0);
    population upward = spawn(parse(mixed));
    assert_int_equal(fegetround(), FE_UPWARD);
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_same_agents(usual, upward);
}

/* Another value means that every user's runs have changed, or that this build rounds its own way.
 */
TEST(spawning_gives_the_same_bits_everywhere) {
    population all = spawn(parse(mixed));
    uint64_t hash = 0;
    for (const agent_state *agent = all.agents; agent < all.agents + all.count; agent++) {
        uint64_t words[offsetof(agent_state, id) / sizeof(uint64_t)];
        memcpy(words, agent, sizeof words);
        for (size_t i = 0; i < COUNT_OF(words); i++) {
            hash = (hash ^ (hash >> 29) ^ words[i]) * 0x9E3779B97F4A7C15U;
        }
    }
    assert_int_equal(hash, 0x6E5DECF76E53EFC2U);
    population_destroy(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(six_walkers_fit_on_a_square_metre),
        cmocka_unit_test(solid_agents_keep_clear_of_other_groups),
        cmocka_unit_test(random_solid_crowds_start_apart_and_clear_of_walls),
        cmocka_unit_test(a_crowd_that_cannot_fit_is_told_how_many_would),
        cmocka_unit_test(the_group_that_overfills_shared_ground_is_named),
        cmocka_unit_test(random_values_follow_their_distributions),
        cmocka_unit_test(spawning_ignores_the_rounding_mode),
        cmocka_unit_test(spawning_gives_the_same_bits_everywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
