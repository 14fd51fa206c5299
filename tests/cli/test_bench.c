/* throng bench reports the right things. How fast they are is no business of a test. */
#include "cli/program.h"

#include <stdlib.h>
#include <string.h>

static const cJSON *results_of(const char *line) {
    return member(expect_json("%s --json", line), "results");
}

static void check_figures(const cJSON *row, const cJSON *baseline) {
    double ms = number_at(row, "ms_per_step");
    assert_true(ms > 0 && number_at(row, "ms_per_step_mean") > 0);
    assert_between(ms, number_at(row, "ms_per_step_p25"), number_at(row, "ms_per_step_p75"));
    assert_near(number_at(row, "agent_steps_per_second") * ms / 1000, 300, 1e-6);
    assert_near(number_at(row, "speedup") * ms / number_at(baseline, "ms_per_step"), 1, 1e-9);
    /* A ball of radius 4 at the density of flock3d. */
    assert_near(number_at(row, "neighbours_per_agent"), 20.1, 1.5);
    assert_string_equal(text_at(row, "scene"), "flock3d");
    assert_near(number_at(row, "agents"), 300, 0);
    assert_near(number_at(row, "steps"), 7, 0);
}

TEST(every_back_end_is_timed_beside_the_baseline) {
    skip_without_opencl();
    const cJSON *results = results_of("throng bench --agents 300 --steps 7 --threads 3");
    const cJSON *baseline = find_object(results, "backend", "baseline");
    check_figures(baseline, baseline);
    assert_near(number_at(baseline, "compute_units"), 3, 0);

    static const char *const backends[] = {"cpu", "opencl", "reference"};
    for (size_t i = 0; i < COUNT_OF(backends); i++) {
        const cJSON *row = find_object(results, "backend", backends[i]);
        check_figures(row, baseline);
        assert_true(number_at(cJSON_GetArrayItem(member(row, "stages"), 0), "ms") >= 0);
    }
}

TEST(the_table_owns_up_to_opencl_on_a_cpu) {
    skip_without_opencl();
    const cJSON *devices = member(expect_json("throng devices --json"), "devices");
    bool on_gpu = cJSON_IsTrue(member(find_object(devices, "backend", "opencl"), "is_gpu"));
    const char *table = expect(0, "throng bench --agents 300 --steps 2 --device 0")->out;
    assert_contains(table, "flock3d: 300 agents, the first 2 steps");
    assert_contains(table, "baseline (flock3d)");
    assert_contains(table, on_gpu ? "opencl 0 (on a GPU)" : "OpenCL ran on a CPU");
    assert_null(strstr(table, "reference"));
}

TEST(other_scenes_are_set_beside_flock3d_with_no_speed_up) {
    const cJSON *results =
        results_of("throng bench flock.yaml --agents 400 --steps 2 --backend cpu");
    assert_int_equal(cJSON_GetArraySize(results), 2);
    const cJSON *baseline = find_object(results, "backend", "baseline");
    assert_string_equal(text_at(baseline, "scene"), "flock3d");
    assert_string_equal(text_at(baseline, "baseline_for"), "flock.yaml");
    assert_near(number_at(baseline, "agents"), 400, 0);
    const cJSON *row = find_object(results, "backend", "cpu");
    assert_string_equal(text_at(row, "scene"), "flock.yaml");
    assert_true(cJSON_IsNull(member(row, "speedup")));
}

TEST(a_scene_that_cannot_be_scaled_runs_at_its_own_size) {
    write_file("pair.yaml", "version: 1\ndims: 2\ngroups:\n"
                            "  - {name: pair, agents: [{position: [0, 0]}, {position: [1, 0]}]}\n");
    static const char *const sizes[] = {"", "--agents 500"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const outcome *run =
            expect(0, "throng bench pair.yaml --backend cpu --steps 2 --json %s", sizes[i]);
        assert_contains(run->err, "runs at its own size");
        const cJSON *results = member(run->json, "results");
        assert_int_equal(cJSON_GetArraySize(results), 1);
        assert_near(number_at(results->child, "agents"), 2, 0);
        assert_true(cJSON_IsNull(member(results->child, "speedup")));
    }
}

TEST(without_a_driver_the_rest_are_timed) {
    const cJSON *results = results_of(NO_DRIVER "throng bench --agents 3000 --steps 1");
    assert_int_equal(cJSON_GetArraySize(results), 2);
    assert_non_null(find_object(results, "backend", "cpu"));
    expect(1, NO_DRIVER "throng bench --agents 300 --backend opencl");
}

TEST(timing_can_start_from_a_later_state) {
    const cJSON *early = results_of("throng bench --agents 300 --steps 40 --backend cpu");
    double reached = number_at(find_object(early, "backend", "cpu"), "neighbours_per_agent_at_end");
    assert_true(reached > number_at(early->child, "neighbours_per_agent"));

    /* An override, though it changes nothing, makes the baseline work out its own state. */
    static const char *const overrides[] = {"", "--set dims=3"};
    for (size_t i = 0; i < COUNT_OF(overrides); i++) {
        const cJSON *results = member(
            expect_json(NO_DRIVER "throng bench --agents 300 --from-step 40 --steps 1 --json %s",
                        overrides[i]),
            "results");
        assert_int_equal(cJSON_GetArraySize(results), 3);
        for (const cJSON *row = results->child; row; row = row->next) {
            assert_near(number_at(row, "from_step"), 40, 0);
            assert_near(number_at(row, "neighbours_per_agent"), reached, 0.02);
        }
    }
}

static const cJSON *find_variant(const cJSON *results, const char *text) {
    const cJSON *row = results->child;
    while (row &&
           !(cJSON_HasObjectItem(row, "variant") && strcmp(text_at(row, "variant"), text) == 0)) {
        row = row->next;
    }
    assert_non_null(row);
    return row;
}

TEST(variants_of_cpu_join_the_contest) {
    const cJSON *results =
        results_of("throng bench --agents 300 --steps 2 --backend cpu --threads 2 "
                   "--also threads=1 --also isa=portable --also agents=600");
    assert_int_equal(cJSON_GetArraySize(results), 5);
    assert_near(number_at(find_variant(results, "threads=1"), "compute_units"), 1, 0);
    const cJSON *portable = find_variant(results, "isa=portable");
    assert_string_equal(text_at(portable, "driver"), "portable");
    assert_near(number_at(portable, "compute_units"), 2, 0);
    assert_true(number_at(portable, "start_ms") > 0);
    const cJSON *larger = find_variant(results, "agents=600");
    assert_near(number_at(larger, "agents"), 600, 0);
    assert_true(cJSON_IsNull(member(larger, "speedup")));

    static const char *const mistakes[] = {
        "threads=0", "threads=2x", "agents=", "isa=", "isa=mmx", "lanes=4"};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        expect(2, "throng bench --agents 300 --backend cpu --also %s", mistakes[i]);
    }
}

TEST(the_plot_keeps_names_as_text) {
    expect(0, "cp flock.yaml '<a&b>.yaml' && throng bench '<a&b>.yaml' flock3d --agents 300 "
              "--steps 1 --backend cpu --no-baseline --plot speed.svg");
    char *svg = read_file("speed.svg");
    assert_contains(svg, "&lt;a&amp;b&gt;.yaml");
    assert_null(strstr(svg, "<a&"));
    assert_null(strstr(svg, "baseline"));
    assert_null(strstr(svg, "nan"));
    assert_contains(svg, "</svg>");
    free(svg);

    expect(2, "throng bench --plot speed.png");
    assert_string_equal(expect(1, "throng bench --plot absent/speed.svg")->out, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_back_end_is_timed_beside_the_baseline),
        cmocka_unit_test(the_table_owns_up_to_opencl_on_a_cpu),
        cmocka_unit_test(other_scenes_are_set_beside_flock3d_with_no_speed_up),
        cmocka_unit_test(a_scene_that_cannot_be_scaled_runs_at_its_own_size),
        cmocka_unit_test(without_a_driver_the_rest_are_timed),
        cmocka_unit_test(timing_can_start_from_a_later_state),
        cmocka_unit_test(variants_of_cpu_join_the_contest),
        cmocka_unit_test(the_plot_keeps_names_as_text),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
