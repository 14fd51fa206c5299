/* Kernels on the command line, and the Vicsek example. */
#include "cli/program.h"
#include "user_kernels/kernel_scenes.h"

#include <stdlib.h>
#include <string.h>

#define VICSEK "'" SOURCE_DIR "/examples/vicsek/vicsek.yaml'"

static void write_scene(const char *code) {
    write_file("my \"own\".cl", code);
    write_file("own.yaml", "{dims: 2, groups: [{name: a, agents: [position: [0, 0]], "
                           "behaviours: [kernel: {file: 'my \"own\".cl'}]},"
                           "{name: b, agents: [position: [9, 9]]}]}");
}

TEST(it_needs_opencl) {
    assert_contains(expect(2, "throng run " VICSEK " --backend cpu")->err, "only on the opencl");
    assert_contains(expect(1, NO_DRIVER "throng run " VICSEK)->err, "needs OpenCL");
}

TEST(compiler_errors_are_bad_input_and_name_the_file_and_line) {
    skip_without_opencl();
    static const char *const cases[][2] = {
        {STEER "{\n\n    return nonsense;\n}\n", "\nmy \"own\".cl:3:"},
        {STEER "{\n    return throng_stop();\n", "\nmy \"own\".cl:2:"},
        {STEER "{\n    if (self->id) return throng_stop();\n}\n", "\nmy \"own\".cl:3:"},
        {"void f(throng_vector_sum *v) {\nthrong_add(v, 1); }" STEER "{ return throng_stop(); }",
         "\nmy \"own\".cl:2:"},
        {"\nfloat3 throng_steer(void) { return 0; }\n", "\nmy \"own\".cl:2:"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        write_scene(cases[k][0]);
        const outcome *result = expect(2, "throng run own.yaml");
        assert_contains(result->err, cases[k][1]);
        assert_string_equal(result->out, "");
    }
}

TEST(a_run_reports_state_faults_and_functions_that_differ_by_device) {
    skip_without_opencl();
    write_scene("struct throng_state { float turns; };" STEER "{ next->turns += 0.5;"
                "return throng_accelerate(log(3 - next->turns)); }");
    const outcome *result =
        expect(0, "throng run own.yaml --steps 7 --json --state-out end.csv --trajectory all.csv");
    assert_contains(result->err, "since the scene has a kernel of its own");
    assert_contains(result->err, "calls log");
    assert_true(number_at(result->json, "kernel_faults") == 2);
    assert_true(cJSON_IsFalse(member(result->json, "same_bits")));
    assert_string_equal(expect(0, "cut -d, -f14 end.csv")->out, "state.turns\n2.5\n\n");
    assert_contains(expect(0, "cut -d, -f16 all.csv")->out, "state.turns\n0\n\n0.5\n\n1\n");
    expect(0, "throng run own.yaml --set groups.a.agents=end.csv --steps 0 --state-out again.csv");
    expect(0, "cmp end.csv again.csv");
}

TEST(validate_checks_the_kernel_and_the_rest_of_the_step) {
    skip_without_opencl();
    const cJSON *checks =
        member(expect_json("throng validate " VICSEK " --steps 3 --json"), "checks");
    const char *const names[] = {"kernel_all_pairs", "combination", "vehicle", "same_bits"};
    for (size_t k = 0; k < COUNT_OF(names); k++) {
        assert_true(number_at(find_object(checks, "name", names[k]), "compared") == 1200);
    }
}

/* An independent program gave these, as the middle of the range over three seeds. */
TEST(the_example_agrees_with_its_reference_and_orders_as_the_model_should) {
    skip_without_opencl();
    static const struct {
        double noise, order, tolerance;
    } table[] = {{0.5, 0.99, 0.03},  {1, 0.95, 0.03}, {2, 0.795, 0.03}, {3, 0.53, 0.08},
                 {3.5, 0.405, 0.08}, {4, 0.24, 0.08}, {5, 0.065, 0.03}};
    char *text = expect(0, "'" EXAMPLE_PATH "' " VICSEK)->out;
    assert_contains(text, "kernel_reference  0 of 8000 failed");
    text = strstr(text, "order\n") + strlen("order\n");
    for (size_t k = 0; k < COUNT_OF(table); k++) {
        assert_true(strtod(text, &text) == table[k].noise);
        assert_near(strtod(text, &text), table[k].order, table[k].tolerance);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_needs_opencl),
        cmocka_unit_test(compiler_errors_are_bad_input_and_name_the_file_and_line),
        cmocka_unit_test(a_run_reports_state_faults_and_functions_that_differ_by_device),
        cmocka_unit_test(validate_checks_the_kernel_and_the_rest_of_the_step),
        cmocka_unit_test(the_example_agrees_with_its_reference_and_orders_as_the_model_should),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
