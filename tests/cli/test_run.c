/* throng run: its summary, its options and its progress bar. */
#include "cli/program.h"
#include "support/worlds.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static uint64_t hash_after(const char *options) {
    const char *hash = text_at(expect_json("throng run flock.yaml --json %s", options), "hash");
    assert_int_equal(strspn(hash, "0123456789abcdef"), 16);
    return strtoull(hash, NULL, 16);
}

TEST(summary_is_what_the_library_gives) {
    char *scene = read_file("flock.yaml");
    throng_world *world = make_world(scene, THRONG_BACKEND_CPU);
    step_world(world, 57);
    throng_summary expected = summarise_world(world);
    throng_world_destroy(world);
    free(scene);

    const cJSON *summary = expect_json("throng run flock.yaml --backend cpu --steps 57 --json");
    assert_string_equal(text_at(summary, "backend"), "cpu");
    assert_string_not_equal(text_at(summary, "device"), "");
    assert_near(number_at(summary, "steps"), 57, 0);
    assert_near(number_at(summary, "time"), 57 * 0.02, 1e-6);
    assert_near(number_at(summary, "agents"), 200, 0);
    assert_near(number_at(summary, "polarisation"), expected.polarisation, 1e-12);
    assert_true(number_at(summary, "ms_per_step") > 0);
    assert_false(cJSON_HasObjectItem(summary, "max_overlap"));

    char hash[17];
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, expected.hash);
    assert_string_equal(text_at(summary, "hash"), hash);
    const outcome *readable = expect(0, "throng run flock.yaml --backend cpu --steps 57");
    assert_contains(readable->out, hash);
    assert_contains(readable->out, "57 steps");
    assert_string_equal(readable->err, "");
}

TEST(steps_come_from_the_option_the_scene_or_the_default) {
    const char *run = "throng run flock.yaml --backend cpu --threads 1 --agents 5 --json";
    assert_near(number_at(expect_json("%s", run), "steps"), 1000, 0);
    assert_near(number_at(expect_json("%s --set steps=7", run), "steps"), 7, 0);
    const cJSON *summary = expect_json("%s --set steps=7 --steps 0", run);
    assert_near(number_at(summary, "steps"), 0, 0);
    assert_near(number_at(summary, "ms_per_step"), 0, 0);
    assert_near(number_at(summary, "agents"), 5, 0);
    assert_near(number_at(summary, "compute_units"), 1, 0);
}

TEST(scene_options_change_the_run) {
    uint64_t plain = hash_after("--steps 5 --seed 1");
    assert_int_equal(hash_after("--steps 5 --seed 1 --threads 3"), plain);
    assert_int_not_equal(hash_after("--steps 5 --seed 2"), plain);
    const cJSON *slow = expect_json("throng run flock.yaml --steps 2 --json --set dt=0.5 "
                                    "--set groups.birds.max_speed=0.25");
    assert_near(number_at(slow, "time"), 1, 1e-6);
    assert_between(number_at(slow, "mean_speed"), 0.1, 0.2501);
    assert_contains(
        expect(0, "throng run flock.yaml --steps 0 --json --seed 18446744073709551615")->out,
        "18446744073709551615");
}

TEST(agents_that_go_out_of_range_are_counted_and_their_files_read_back) {
    write_file("far.yaml", "{dt: 1e6, groups: [{name: a, count: 9, max_speed: 500, spawn: {speed: "
                           "500, box: {min: [0, 0], max: [9, 9]}}}]}");
    const outcome *result =
        expect(0, "throng run far.yaml --backend cpu --steps 9 --json --state-out far.csv "
                  "--checkpoint far.checkpoint");
    assert_true(number_at(result->json, "contained") == 9);
    assert_contains(result->err, "an agent was stopped 9 times");
    result = expect(0, "throng run --resume far.checkpoint --backend cpu --steps 1");
    assert_contains(result->out, "Contained     9 stops");
    write_file("again.yaml", "groups: [{name: a, agents: far.csv}]");
    assert_true(number_at(expect_json("throng run again.yaml --backend cpu --json"), "contained") ==
                0);
}

TEST(solid_agents_add_the_worst_overlap) {
    const char *run = "throng run flock.yaml --steps 0 --set groups.birds.solid=true";
    assert_near(number_at(expect_json("%s --json", run), "max_overlap"), 0, 0);
    assert_contains(expect(0, "%s", run)->out, "Worst overlap");
}

TEST(an_empty_world_runs) {
    const cJSON *summary =
        expect_json("throng run flock.yaml --set groups.birds.count=0 --steps 3 --json "
                    "--state-out nobody.csv");
    assert_near(number_at(summary, "agents"), 0, 0);
    assert_int_equal(count_lines(expect(0, "cat nobody.csv")->out), 1);
}

TEST(naming_a_device_chooses_opencl) {
    skip_without_opencl();
    assert_int_equal(hash_after("--steps 30 --device 0"), hash_after("--steps 30 --backend cpu"));
    assert_contains(expect(0, "throng run flock.yaml --steps 1 --device 0")->out, "opencl: ");
}

TEST(without_a_driver_auto_takes_cpu_and_says_why) {
    const outcome *run = expect(0, NO_DRIVER "throng run flock.yaml --steps 2 --json");
    assert_string_equal(text_at(run->json, "backend"), "cpu");
    assert_int_equal(count_lines(run->err), 1);
    assert_contains(run->err, "cpu");
    assert_contains(run->err, "no OpenCL driver");

    run = expect(1, NO_DRIVER "throng run flock.yaml --backend opencl --json");
    assert_contains(run->err, "OpenCL");
    assert_string_equal(run->out, "");
}

/* What a run shows on a terminal, whose path ends the command. Free its data. */
static text_builder shown_on_terminal(const char *line) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    expect_json("%s%s", line, ptsname(terminal));

    text_builder shown = {0};
    append(&shown, "%s", "");
    char block[1024];
    for (ssize_t length = 0; (length = read(terminal, block, sizeof block)) > 0;) {
        append(&shown, "%.*s", (int)length, block);
    }
    close(terminal);
    return shown;
}

TEST(a_terminal_gets_a_progress_bar) {
    text_builder shown =
        shown_on_terminal("throng run flock.yaml --backend cpu --steps 40 --json 2>");
    assert_contains(shown.data, "  0%  step 0 of 40");
    assert_contains(shown.data, "###] 100%  step 40 of 40  0 s left");
    assert_int_equal(count_lines(shown.data), 0);
    assert_string_equal(shown.data + shown.length - 4, "   \r");
    free(shown.data);
}

TEST(a_state_file_cannot_steer_a_terminal) {
    write_file("loud.yaml", "version: 1\ndims: 2\ngroups:\n"
                            "  - {name: \"a\\e[2J\\u009bb\", agents: [{position: [0, 0]}]}\n");
    text_builder shown = shown_on_terminal("throng run loud.yaml --steps 0 --json --state-out ");
    assert_contains(shown.data, "0,a\\u001b[2J\\u009bb,0,0,0,");
    free(shown.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(summary_is_what_the_library_gives),
        cmocka_unit_test(steps_come_from_the_option_the_scene_or_the_default),
        cmocka_unit_test(scene_options_change_the_run),
        cmocka_unit_test(agents_that_go_out_of_range_are_counted_and_their_files_read_back),
        cmocka_unit_test(solid_agents_add_the_worst_overlap),
        cmocka_unit_test(an_empty_world_runs),
        cmocka_unit_test(naming_a_device_chooses_opencl),
        cmocka_unit_test(without_a_driver_auto_takes_cpu_and_says_why),
        cmocka_unit_test(a_terminal_gets_a_progress_bar),
        cmocka_unit_test(a_state_file_cannot_steer_a_terminal),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
