/* The random generator and the two wanders. */
#include "mathematics/expect.h"

#include "shared/random.h"

#include <math.h>

/* The draw of seed 0, agent 0, step 0 and place 0, from the first known answer below. */
static const double u[4] = {0x6627e8p-24, 0xe169c5p-24, 0xbc57acp-24, 0x9b00dbp-24};

static const double default_rate = 22.9 * M_PI / 180;

static void expect_draw(random_draw found, random_draw expected) {
    assert_memory_equal(found.word, expected.word, sizeof found.word);
}

TEST(philox_gives_its_authors_known_answers) {
    expect_draw(draw_random(0, 0, 0, 0),
                (random_draw){{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}});
    expect_draw(draw_random(UINT64_MAX, UINT32_MAX, UINT64_MAX, UINT32_MAX),
                (random_draw){{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}});
    expect_draw(draw_random(0x299f31d0a4093822, 0x243f6a88, 0x13198a2e85a308d3, 0x03707344),
                (random_draw){{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}});
}

static triple first_memory(throng_world *world) {
    population agents = read_agents(world);
    const double *value = agents.memories[0].value;
    triple memory = xyz(value[0], value[1], value[2]);
    population_destroy(&agents);
    return memory;
}

static void expect_remembered(const setup *given, uint32_t steps, triple expected) {
    for (size_t i = 0; i < test_backend_count; i++) {
        throng_world *world = start_setup(given, test_backends[i]);
        step_world(world, steps);
        expect_vector("memory", first_memory(world).at, expected, 1e-5, test_backends[i],
                      given->behaviours);
    }
}

TEST(wander_angle_seeks_a_point_on_a_circle_that_turns_with_the_agent) {
    double omega = (u[0] - u[1]) * default_rate;
    setup given = {.self = "position: [5, 5], facing: [0, 1]", .behaviours = "wander_angle"};
    expect_steering(given, along(10, xy(-4 * sin(omega), 1.5 + 4 * cos(omega))));
    expect_remembered(&given, 1, xy(omega, 0));
}

TEST(wander_angle_drifts_in_pitch_as_well_in_three_dimensions) {
    double omega = (u[0] - u[1]) * default_rate;
    double psi = (u[2] - u[3]) * default_rate;
    double pitch = asin(0.6) + psi;
    setup given = {
        .dims = 3,
        .self = "position: [0, 0, 0], facing: [0.8, 0.6, 0]",
        .behaviours = "wander_angle",
    };
    triple aim = xyz(1.5 * 0.8 + 4 * cos(pitch) * cos(omega), 1.5 * 0.6 + 4 * sin(pitch),
                     -4 * cos(pitch) * sin(omega));
    expect_steering(given, along(10, aim));
    expect_remembered(&given, 1, xy(omega, psi));
}

TEST(wander_angle_steps_by_the_root_of_dt_and_stays_within_half_a_turn) {
    expect_remembered(&(setup){.dt = 0.08, .behaviours = "wander_angle"}, 1,
                      xy(2 * (u[0] - u[1]) * default_rate, 0));
    expect_remembered(&(setup){.dt = 0.32, .behaviours = "wander_angle: {rate_deg: 180}"}, 1,
                      xy((4 * (u[0] - u[1]) + 2) * M_PI, 0));
}

TEST(each_step_and_each_place_in_the_list_has_its_own_draw) {
    double omega = 0;
    for (uint64_t step = 0; step < 3; step++) {
        random_draw draw = draw_random(0, 0, step, 1);
        omega += (uniform_from(draw.word[0]) - uniform_from(draw.word[1])) * default_rate;
    }
    expect_remembered(&(setup){.behaviours = "separation, wander_angle"}, 3, xy(omega, 0));
}

TEST(a_wander_that_is_not_needed_keeps_its_memory) {
    expect_remembered(&(setup){.behaviours = "seek: {target: [9, 0]}, otherwise: [wander_angle]"},
                      5, xy(0, 0));
}

/* `stride` is 40·√(0.02·dt), and the agent faces +y. */
static void expect_jitter(setup given, double stride) {
    given.behaviours = "wander_jitter";
    triple c = first_memory(start_setup(&given, THRONG_BACKEND_REFERENCE));
    assert_near(length_of(c.at), 1.2, 1e-6);
    for (uint32_t axis = 0; axis < given.dims; axis++) {
        assert_true(c.at[axis] != 0);
        c.at[axis] += stride * (2 * u[axis] - 1);
    }
    c = along(1.2, c);
    expect_steering(given, along(10, xyz(c.at[0], 2 + c.at[1], c.at[2])));
    expect_remembered(&given, 1, c);
}

TEST(wander_jitter_seeks_a_point_on_a_circle_that_is_fixed_in_the_world) {
    expect_jitter((setup){.dims = 2, .self = "position: [5, 5], facing: [0, 1]"}, 0.8);
}

TEST(wander_jitter_moves_on_a_sphere_in_three_dimensions) {
    expect_jitter((setup){.dims = 3, .self = "position: [5, 5, 5], facing: [0, 1, 0]"}, 0.8);
}

TEST(wander_jitter_steps_by_the_root_of_dt) {
    expect_jitter((setup){.dims = 2, .dt = 0.005, .self = "position: [5, 5], facing: [0, 1]"}, 0.4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(philox_gives_its_authors_known_answers),
        cmocka_unit_test(wander_angle_seeks_a_point_on_a_circle_that_turns_with_the_agent),
        cmocka_unit_test(wander_angle_drifts_in_pitch_as_well_in_three_dimensions),
        cmocka_unit_test(wander_angle_steps_by_the_root_of_dt_and_stays_within_half_a_turn),
        cmocka_unit_test(each_step_and_each_place_in_the_list_has_its_own_draw),
        cmocka_unit_test(a_wander_that_is_not_needed_keeps_its_memory),
        cmocka_unit_test(wander_jitter_seeks_a_point_on_a_circle_that_is_fixed_in_the_world),
        cmocka_unit_test(wander_jitter_moves_on_a_sphere_in_three_dimensions),
        cmocka_unit_test(wander_jitter_steps_by_the_root_of_dt),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
