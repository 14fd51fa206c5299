/* throng validate. */
#include "cli/program.h"

#include <stdlib.h>
#include <string.h>

static void check_pairing(const char *options, const char *checked, const char *twin) {
    char *hash = strdup(text_at(expect_json("throng run flock.yaml --steps 5 --json"), "hash"));
    const cJSON *report = expect_json("throng validate flock.yaml --steps 5 --json %s", options);
    assert_true(cJSON_IsTrue(member(report, "passed")));
    assert_string_equal(text_at(report, "backend"), checked);
    assert_string_equal(text_at(report, "hash"), hash);
    assert_string_equal(text_at(member(report, "twin"), "backend"), twin);
    assert_string_equal(text_at(member(report, "twin"), "hash"), hash);
    free(hash);

    const cJSON *check = find_object(member(report, "checks"), "name", "cohesion");
    assert_near(number_at(check, "compared"), 5 * 200, 0);
    assert_near(number_at(check, "failures"), 0, 0);
    assert_between(number_at(check, "worst_error"), 1e-12, number_at(check, "tolerance"));
}

TEST(each_kernel_back_end_is_the_others_twin) {
    skip_without_opencl();
    check_pairing("", "cpu", "opencl");
    check_pairing("--device 0", "cpu", "opencl");
    check_pairing("--backend opencl", "opencl", "cpu");
}

TEST(a_sample_limits_the_agents_checked) {
    const cJSON *report =
        expect_json(NO_DRIVER "throng validate flock.yaml --set steps=4 --sample 10 --json");
    const cJSON *check = find_object(member(report, "checks"), "name", "separation");
    assert_near(number_at(check, "compared"), 4 * 10, 0);
    assert_true(cJSON_IsNull(member(report, "twin")));
}

TEST(without_a_driver_it_says_that_bits_were_not_compared) {
    const char *report = expect(0, NO_DRIVER "throng validate flock.yaml --steps 2")->out;
    assert_contains(report, "bits were not compared");
    assert_contains(report, "velocity_match");
    assert_contains(report, "Validation passed");
    expect(1, NO_DRIVER "throng validate flock.yaml --backend opencl");
}

TEST(a_failure_names_the_step_the_agent_and_both_values) {
    const char *line = NO_DRIVER "FAULT=double-step faulty_throng validate flock.yaml --steps 6";
    const char *table = expect(1, "%s", line)->out;
    assert_contains(table, "first failed at step 3, in the ");
    assert_contains(table, " of agent 0:\n  expected  (");
    assert_contains(table, ")\n  found     (");
    assert_contains(table, "Validation FAILED");

    const cJSON *report = expect(1, "%s --json", line)->json;
    assert_true(cJSON_IsFalse(member(report, "passed")));
    const cJSON *checks = member(report, "checks");
    const cJSON *failure = member(find_object(checks, "name", "vehicle"), "first_failure");
    assert_near(number_at(failure, "step"), 3, 0);
    assert_false(cJSON_Compare(member(failure, "expected"), member(failure, "found"), true));
    assert_false(cJSON_HasObjectItem(find_object(checks, "name", "cohesion"), "first_failure"));
}

TEST(a_device_that_rounds_in_its_own_way_is_no_twin) {
    skip_without_opencl();
    const char *program = "FAULT=other-bits faulty_throng";
    assert_contains(expect(0, "%s validate flock.yaml --steps 1", program)->out,
                    "bits were not compared");
    assert_contains(expect(0, "%s run flock.yaml --steps 1 --device 0", program)->err,
                    "will not match");
    assert_string_equal(expect(0, "%s run flock.yaml --steps 1 --backend cpu", program)->err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_names_the_step_the_agent_and_both_values),
        cmocka_unit_test(a_device_that_rounds_in_its_own_way_is_no_twin),
        cmocka_unit_test(each_kernel_back_end_is_the_others_twin),
        cmocka_unit_test(a_sample_limits_the_agents_checked),
        cmocka_unit_test(without_a_driver_it_says_that_bits_were_not_compared),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
