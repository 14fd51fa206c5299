/* The program on a GPU that fails. */
#include "cli/program.h"

#define RUN FAKE_PROGRAM " run flock.yaml --agents 20 --steps 30 --threads 1 --json "

TEST(auto_says_in_one_line_why_cpu_took_over) {
    char hash[32];
    const cJSON *sound = expect_json(RUN);
    assert_string_equal(text_at(sound, "backend"), "opencl");
    (void)snprintf(hash, sizeof hash, "%s", text_at(sound, "hash"));

    const char *const cases[][2] = {{"FAKE_VERSION='OpenCL 1.1'", "1.2 is needed"},
                                    {"FAKE_CALL=clCreateContext", "clCreateContext failed"},
                                    {"FAKE_CALL=clBuildProgram", "clBuildProgram failed"}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        const outcome *ran = expect(0, "%s " RUN, cases[k][0]);
        assert_string_equal(text_at(ran->json, "backend"), "cpu");
        assert_string_equal(text_at(ran->json, "hash"), hash);
        assert_int_equal(count_lines(ran->err), 1);
        assert_contains(ran->err, cases[k][1]);
        assert_contains(expect(1, "%s " RUN "--backend opencl", cases[k][0])->err, cases[k][1]);
    }
}

TEST(a_device_that_is_too_old_is_marked_and_left_out_of_a_bench) {
    const char *old = "FAKE_VERSION='OpenCL 1.1' " FAKE_PROGRAM;
    const cJSON *devices = member(expect_json("%s devices --json", old), "devices");
    assert_true(cJSON_IsFalse(member(find_object(devices, "backend", "opencl"), "is_usable")));
    assert_true(cJSON_IsTrue(member(find_object(devices, "backend", "cpu"), "is_usable")));
    assert_contains(expect(0, "%s devices", old)->out, "cannot run Throng");

    const outcome *ran = expect(0, "%s bench flock.yaml --agents 20 --steps 2 --json", old);
    assert_null(find_object(member(ran->json, "results"), "backend", "opencl"));
    assert_contains(ran->err, "left out");
    expect(1, "%s bench flock.yaml --agents 20 --steps 2 --backend opencl", old);
}

/* Reads are what results are made of, so each of them is failed in turn. */
TEST(a_failure_in_mid_run_is_status_1_and_damages_no_file) {
    const char *files = "--backend opencl --state-out state.csv --checkpoint saved";
    expect(0, RUN "%s && cp state.csv state.old && cp saved saved.old", files);
    assert_contains(expect(1, "FAKE_CALL=clEnqueueND FAKE_COUNT=99 " RUN "%s", files)->err,
                    "clEnqueueNDRangeKernel failed: CL_OUT_OF_RESOURCES");
    int call = 1;
    for (;; call++) {
        const outcome *ran =
            expect(0, "FAKE_CALL=clEnqueueRead FAKE_COUNT=%d " RUN "%s; echo $?", call, files);
        if (ran->err[0] == '\0') {
            assert_contains(ran->out, "}\n0\n");
            break;
        }
        assert_contains(ran->err, "clEnqueueReadBuffer failed");
        assert_string_equal(ran->out, "1\n");
        expect(0, "cmp state.csv state.old && cmp saved saved.old && ! ls -A | grep throng-");
    }
    assert_true(call > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(auto_says_in_one_line_why_cpu_took_over),
        cmocka_unit_test(a_device_that_is_too_old_is_marked_and_left_out_of_a_bench),
        cmocka_unit_test(a_failure_in_mid_run_is_status_1_and_damages_no_file),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
