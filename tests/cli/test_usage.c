/* Help, listings, and what happens to a mistaken command line. */
#include "cli/program.h"

#include <string.h>

TEST(help_covers_every_command) {
    static const char *const commands[] = {"run", "bench", "validate", "devices", "scenes"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_contains(expect(0, "throng --help")->out, commands[i]);
        const outcome *help = expect(0, "throng %s --help", commands[i]);
        assert_contains(help->out, "--json");
        assert_string_equal(help->err, "");
        assert_string_equal(expect(1, "throng help %s | grep '.\\{81\\}'", commands[i])->out, "");
    }
    assert_contains(expect(0, "throng run -h")->out, "--state-out FILE");
    assert_contains(expect(2, "throng")->err, "Usage");
}

TEST(version_is_the_librarys) {
    assert_contains(expect(0, "throng --version")->out, throng_version());
}

TEST(mistakes_are_bad_input_and_say_what_is_wrong) {
    static const struct {
        const char *words, *message;
    } mistakes[] = {
        {"rnu flock3d", "did you mean 'run'?"},
        {"benchmark", "did you mean 'bench'?"},
        {"flock.yaml", "did you mean 'throng run flock.yaml'?"},
        {"--verison", "did you mean '--version'?"},
        {"xylophone", "see 'throng --help'"},
        {"run", "needs a SCENE"},
        {"run flock.yaml extra", "unexpected argument 'extra'"},
        {"run missing.yaml", "missing.yaml"},
        {"run flock.yaml --step 3", "did you mean '--steps'?"},
        {"run flock.yaml -steps 3", "did you mean '--steps'?"},
        {"run flock.yaml --state_out=a.csv", "did you mean '--state-out'?"},
        {"run flock.yaml --xylophone", "see 'throng run --help'"},
        {"run flock.yaml --steps", "--steps needs a value"},
        {"run flock.yaml --state-out --json", "--state-out needs a value"},
        {"run flock.yaml --steps=", "--steps needs a value"},
        {"run flock.yaml --steps -1", "whole number"},
        {"run flock.yaml --steps 1.5", "whole number"},
        {"run flock.yaml --steps nan", "whole number"},
        {"run flock.yaml --steps 1e400", "whole number"},
        {"run flock.yaml --steps 0x10", "whole number"},
        {"run flock.yaml --agents 1.000", "whole number"},
        {"run flock.yaml --agents 1,000", "whole number"},
        {"run flock.yaml --set groups.birds.max_sped=null", "did you mean \"max_speed\"?"},
        {"run /dev/zero", "a device, not a file"},
        {"run empty", "cannot read empty: Is a directory"},
        {"run flock.yaml --seed 18446744073709551616", "whole number"},
        {"run flock.yaml --agents 4294967296", "whole number"},
        {"run flock.yaml --threads 0", "from 1 to"},
        {"run flock.yaml --json=yes", "takes no value"},
        {"run flock.yaml --backend opengl", "did you mean 'opencl'?"},
        {"run flock.yaml --every 2", "needs --trajectory"},
        {"run flock.yaml --trajectory a.csv --every 0", "from 1 to"},
        {"run flock.yaml --trajectory a.xyz", "'.xyz'; use .csv"},
        {"run flock.yaml --set groups.birds.max_sped=1", "max_speed"},
        {"validate flock.yaml --backend reference", "against itself"},
        {"bench flock.yaml missing.yaml", "missing.yaml"},
        {"bench --steps 0", "from 1 to"},
        {"bench --agents 4000000000", "agents"},
        {"scenes flokc3d", "did you mean 'flock3d'?"},
        {"devices --steps 1", "no option"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const outcome *refusal = expect(2, "throng %s", mistakes[i].words);
        assert_contains(refusal->err, mistakes[i].message);
        assert_string_equal(refusal->out, "");
    }
}

TEST(options_go_anywhere_and_the_last_counts) {
    expect(0, "cp flock.yaml ./-odd.yaml");
    const cJSON *summary = expect_json("throng run --steps 9 --json --steps=2 -- -odd.yaml");
    assert_near(number_at(summary, "steps"), 2, 0);
}

TEST(options_take_numbers_as_scenes_do) {
    const cJSON *summary = expect_json(
        "throng run flock.yaml --json --steps +2 --agents 1e2 --seed 1_000 --backend cpu");
    assert_near(number_at(summary, "steps"), 2, 0);
    assert_near(number_at(summary, "agents"), 100, 0);
}

TEST(a_refusal_does_not_echo_a_huge_word) {
    static const char *const starts[] = {"run ",
                                         "run flock.yaml --",
                                         "run flock.yaml --steps ",
                                         "run flock.yaml --backend ",
                                         "run flock.yaml --set dt=",
                                         "run flock.yaml --set walkable=",
                                         "run flock.yaml "};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        assert_in_range(strlen(expect(2, "throng %s$(printf %%09000dx 7)", starts[i])->err), 20,
                        999);
    }
}

TEST(a_scene_from_a_pipe_names_files_from_the_working_folder) {
    write_file("two.csv", "x,y\n1,2\n3,4\n");
    const char *scene = "echo 'groups: [{name: a, agents: two.csv}]'";
    const cJSON *summary =
        expect_json("%s | throng run /dev/stdin --backend cpu --steps 0 --json", scene);
    assert_near(number_at(summary, "agents"), 2, 0);
    assert_contains(expect(2, "%s | throng bench /dev/stdin", scene)->err, "is a pipe");
}

TEST(text_cannot_steer_the_terminal) {
    const char *name = "'a\033[2J\xc2\x9b\xff-\xc3\xa9'";
    const char *shown = "a\\u001b[2J\\u009b\xef\xbf\xbd-\xc3\xa9";
    assert_contains(expect(2, "throng %s", name)->err, shown);
    assert_null(strchr(expect(2, "throng run %s", name)->err, '\033'));
    expect(0, "cp flock.yaml %s", name);
    assert_contains(expect(0, "throng run %s --steps 0", name)->out, shown);
    assert_string_equal(text_at(expect_json("throng run %s --steps 0 --json", name), "scene"),
                        "a\033[2J\xc2\x9b\xef\xbf\xbd-\xc3\xa9");
}

TEST(scenes_are_listed_and_printed) {
    const cJSON *scenes = member(expect_json("throng scenes --json"), "scenes");
    for (size_t i = 0; throng_builtin_scene_name(i); i++) {
        const char *name = throng_builtin_scene_name(i);
        const char *summary = text_at(find_object(scenes, "name", name), "summary");
        assert_true(strlen(summary) > 10);
        assert_memory_equal(summary, throng_builtin_scene_text(name) + 2, strlen(summary));
        assert_int_equal(count_lines(summary), 0);
    }
    const char *text = throng_builtin_scene_text("flock3d");
    assert_contains(expect(0, "throng scenes")->out, "Speed benchmark");
    assert_string_equal(expect(0, "throng scenes flock3d")->out, text);
    assert_string_equal(text_at(expect_json("throng scenes flock3d --json"), "text"), text);
}

TEST(devices_are_listed) {
    skip_without_opencl();
    const cJSON *devices = member(expect_json("throng devices --json"), "devices");
    assert_near(number_at(find_object(devices, "backend", "opencl"), "index"), 0, 0);
    assert_true(number_at(find_object(devices, "backend", "cpu"), "compute_units") >= 1);
    assert_contains(expect(0, "throng devices")->out, "opencl     0 ");
}

TEST(devices_without_a_driver_are_the_other_back_ends) {
    const outcome *listing = expect(0, NO_DRIVER "throng devices --json");
    assert_contains(listing->err, "no OpenCL driver");
    assert_int_equal(cJSON_GetArraySize(member(listing->json, "devices")), 2);
    assert_null(find_object(member(listing->json, "devices"), "backend", "opencl"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_covers_every_command),
        cmocka_unit_test(version_is_the_librarys),
        cmocka_unit_test(mistakes_are_bad_input_and_say_what_is_wrong),
        cmocka_unit_test(options_go_anywhere_and_the_last_counts),
        cmocka_unit_test(options_take_numbers_as_scenes_do),
        cmocka_unit_test(a_refusal_does_not_echo_a_huge_word),
        cmocka_unit_test(a_scene_from_a_pipe_names_files_from_the_working_folder),
        cmocka_unit_test(text_cannot_steer_the_terminal),
        cmocka_unit_test(scenes_are_listed_and_printed),
        cmocka_unit_test(devices_are_listed),
        cmocka_unit_test(devices_without_a_driver_are_the_other_back_ends),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
