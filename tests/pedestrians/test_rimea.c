/* The RiMEA guideline's tests, as the built-in scenes have them. */
#include "pedestrians/experiments.h"

#include <math.h>

static const conditions AS_WRITTEN = {0};

static evacuation run(const char *scene, conditions given) {
    evacuation record = evacuate(scene, given, NULL, NULL);
    assert_between(record.max_overlap, 0, 0.01);
    return record;
}

TEST(test_1_a_walker_keeps_its_speed) {
    assert_between(run("rimea1", AS_WRITTEN).time, 30, 31);
}

TEST(test_4_speed_falls_with_density) {
    const double densities[] = {0.5, 1, 2, 3, 4, 5, 6};
    double last = INFINITY;
    for (size_t k = 0; k < COUNT_OF(densities); k++) {
        area_means found = rimea4_at(densities[k], AS_WRITTEN);
        assert_near(found.density, densities[k], 0.25 * densities[k]);
        assert_true(found.speed < last);
        last = found.speed;
    }
    assert_between(last, 0, 0.1);
}

static void assert_within_the_corner(throng_world *world, void *context) {
    (void)context;
    population people = read_agents(world);
    for (uint32_t k = 0; k < people.count; k++) {
        const double *at = people.agents[k].position;
        double least = people.agents[k].radius - 1e-3;
        assert_true(at[1] >= least && at[0] <= 12 - least);
        assert_true(hypot(fmax(at[0] - 10, 0), fmax(2 - at[1], 0)) >= least);
    }
    population_destroy(&people);
}

TEST(test_6_all_turn_the_corner_clear_of_its_walls) {
    assert_int_equal(evacuate("rimea6", AS_WRITTEN, assert_within_the_corner, NULL).exits[0].count,
                     20);
}

TEST(test_9_half_the_doors_take_twice_the_time) {
    evacuation four = run("rimea9", AS_WRITTEN);
    for (size_t k = 0; k < 4; k++) {
        assert_in_range(four.exits[k].count, 200, 300);
    }
    assert_between(run("rimea9", with_two_doors(AS_WRITTEN)).time / four.time, 1.6, 2.4);
}

TEST(test_10_each_takes_the_assigned_exit) {
    evacuation record = run("rimea10", AS_WRITTEN);
    assert_int_equal(record.exits[0].count, 15);
    assert_int_equal(record.exits[1].count, 8);
}

TEST(test_11_some_leave_the_jam_for_the_far_door) {
    evacuation both = run("rimea11", AS_WRITTEN);
    assert_true(both.exits[0].count > both.exits[1].count);
    assert_true(both.exits[1].count >= 100);
    /* Sooner than one door 1 m wide could pass them all. */
    assert_true(both.time < 1000 / 2.5);
}

TEST(test_12_the_jam_is_at_the_passage_and_not_at_the_exit) {
    evacuation record = run("rimea12", AS_WRITTEN);
    double peaks[2] = {0};
    for (int second = 0; second < record.time; second++) {
        peaks[0] = fmax(peaks[0], record.present[0][second] / 9.0);
        peaks[1] = fmax(peaks[1], record.present[1][second] / 9.0);
    }
    assert_true(peaks[0] > 3);
    assert_true(peaks[1] < 1.5);
}

static double time_through(opening shape) {
    double sum = 0;
    for (int seed = 1; seed <= 3; seed++) {
        passages passed = pass_opening(shape, also(AS_WRITTEN, "seed=%d", seed));
        sum += last_of(&passed);
    }
    return sum / 3;
}

TEST(test_12_longer_and_narrower_passages_are_slower) {
    double usual = time_through((opening){1, 0.2, 100, 2});
    assert_true(time_through((opening){1, 5, 100, 2}) > usual);
    assert_true(time_through((opening){0.8, 0.2, 100, 2}) > 1.1 * usual);
    assert_true(time_through((opening){1.2, 0.2, 100, 2}) < usual / 1.1);
}

TEST(test_15_the_corner_lies_between_the_straight_runs) {
    evacuation record = run("rimea15", AS_WRITTEN);
    assert_between(last_of(&record.exits[1]), last_of(&record.exits[0]), last_of(&record.exits[2]));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_1_a_walker_keeps_its_speed),
        cmocka_unit_test(test_4_speed_falls_with_density),
        cmocka_unit_test(test_6_all_turn_the_corner_clear_of_its_walls),
        cmocka_unit_test(test_9_half_the_doors_take_twice_the_time),
        cmocka_unit_test(test_10_each_takes_the_assigned_exit),
        cmocka_unit_test(test_11_some_leave_the_jam_for_the_far_door),
        cmocka_unit_test(test_12_the_jam_is_at_the_passage_and_not_at_the_exit),
        cmocka_unit_test(test_12_longer_and_narrower_passages_are_slower),
        cmocka_unit_test(test_15_the_corner_lies_between_the_straight_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
