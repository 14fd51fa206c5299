/* State files and trajectories, on good days and bad. */
#include "cli/program.h"
#include "support/worlds.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define RUN "throng run flock.yaml --backend cpu "
#define FOR_EVER "--steps 1000000000000 "
#define COLUMNS "id,group,x,y,z,vx,vy,vz,fx,fy,fz,radius,max_speed\n"

/* The size of the largest temporary in the folder, or -1 if there is none. */
static off_t temporary_size(void) {
    glob_t found = {0};
    off_t largest = -1;
    (void)glob(".throng-*", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct stat file;
        if (stat(found.gl_pathv[i], &file) == 0 && file.st_size > largest) {
            largest = file.st_size;
        }
    }
    globfree(&found);
    return largest;
}

static size_t lines_in(const char *path) {
    char *text = read_file(path);
    size_t lines = count_lines(text);
    free(text);
    return lines;
}

static void write_scene(const char *path, const char *world, const char *agents) {
    text_builder scene = {0};
    append(&scene, "version: 1\n%s\ngroups:\n  - name: birds\n%s\n", world, agents);
    append(&scene, "    behaviours: [cohesion, separation, velocity_match]\n");
    write_file(path, scene.data);
    free(scene.data);
}

static void check_round_trip(const char *world, const char *backend) {
    write_scene("first.yaml", world,
                "    count: 150\n    spawn: {speed: 1}\n    radius: {min: 0.1, max: 0.3}");
    write_scene("second.yaml", world, "    agents: half.csv");
    expect(0, "throng run first.yaml --backend %s --steps 10 --state-out half.csv", backend);
    char *whole = strdup(text_at(
        expect_json("throng run first.yaml --backend %s --steps 20 --json", backend), "hash"));
    const cJSON *rest =
        expect_json("throng run second.yaml --backend %s --steps 10 --json", backend);
    assert_string_equal(text_at(rest, "hash"), whole);
    free(whole);
}

TEST(a_run_goes_on_from_its_state_file_to_the_same_hash) {
    static const char *const worlds[] = {
        "dims: 3\nworld: {min: [0, 0, 0], max: [12, 12, 12], edges: wrap}",
        "dims: 2\nworld: {min: [-20, -10], max: [20, 10], edges: wrap}",
        "dims: 2\nworld: {min: [400000, 5268000], max: [400030, 5268030], edges: wrap}",
    };
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        check_round_trip(worlds[i], "cpu");
        check_round_trip(worlds[i], "reference");
    }
}

TEST(state_has_a_row_an_agent_and_names_stay_text) {
    write_file("names.yaml", "version: 1\ndims: 2\ngroups:\n"
                             "  - {name: plain, radius: 0.3, max_speed: 2, agents: "
                             "[{position: [1.5, -2], velocity: [0, 0.1], facing: [0, 1]}]}\n"
                             "  - {name: 'a,\"b\"', agents: [{position: [0, 0]}]}\n"
                             "  - {name: '=1+1', agents: [{position: [0, 0]}]}\n"
                             "  - {name: '@a,b', agents: [{position: [0, 0]}]}\n");
    const char *state =
        expect(0, "throng run names.yaml --backend cpu --steps 0 --state-out /dev/stdout")->out;
    assert_contains(state, COLUMNS "0,plain,1.5,-2,0,0,0.1,0,0,1,0,0.3,2\n");
    assert_contains(state, "\n1,\"a,\"\"b\"\"\",0,0,0,");
    assert_contains(state, "\n2,'=1+1,0,0,0,");
    assert_contains(state, "\n3,\"'@a,b\",0,0,0,");
    assert_int_equal(count_lines(state), 5);
}

TEST(trajectory_has_the_start_and_every_nth_step) {
    expect(0, RUN "--steps 10 --trajectory path.CSV --every 3");
    assert_string_equal(expect(0, "cut -d, -f1,2 path.CSV | uniq")->out,
                        "step,time\n0,0\n3,0.06\n6,0.12\n9,0.18\n");
    assert_string_equal(expect(0, "head -n 1 path.CSV")->out, "step,time," COLUMNS);
    assert_int_equal(lines_in("path.CSV"), 1 + 4 * 200);

    expect(0, RUN "--steps 9 --state-out nine.csv");
    expect(0, "grep -e ^step -e ^9, path.CSV | cut -d, -f3- | cmp - nine.csv");
}

TEST(a_bad_path_is_refused_before_the_run) {
    assert_contains(expect(1, RUN FOR_EVER "--state-out nowhere/a.csv")->err, "nowhere/a.csv");
    assert_contains(expect(1, RUN FOR_EVER "--trajectory a.csv --state-out empty")->err, "empty");
    expect(1, RUN FOR_EVER "--trajectory flock.yaml/a.csv");
    expect(2, RUN FOR_EVER "--state-out a.csv --trajectory ./a.csv");
    expect(2, RUN FOR_EVER "--state-out flock.yaml");
    expect(2, RUN FOR_EVER "--state-out /dev/stdout --json");
    expect(1, "test -e a.csv");
    assert_int_equal(temporary_size(), -1);
}

TEST(what_would_fail_only_at_the_end_is_refused_at_the_start) {
    static const char *const options[] = {"--state-out", "--checkpoint", "--trajectory"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        const outcome *run =
            expect(0, "(ulimit -f 0; " RUN FOR_EVER "%s a.csv 2>&1; echo $?) | cat", options[i]);
        assert_string_equal(run->out, "throng: cannot write a.csv: File too large\n1\n");
        assert_contains(expect(1, RUN FOR_EVER "%s $(printf %%05000d 0)", options[i])->err,
                        "too long");
        expect(1, RUN FOR_EVER "%s /dev/stdout >&-", options[i]);
    }
    expect(0, RUN "--steps 0 --state-out $(printf %%0255d 0) && rm 000*");
    expect(2, RUN FOR_EVER "--state-out /dev/stdout --trajectory /dev/stdout");
    expect(0, RUN "--steps 0 --state-out /dev/null --trajectory /dev/null");
    assert_int_equal(temporary_size(), -1);
}

TEST(what_is_read_only_is_refused) {
    if (geteuid() == 0) {
        skip();
    }
    expect(0, "mkdir shut && echo old | tee shut/a.csv >shut.csv && chmod a-w shut shut.csv");
    assert_contains(expect(1, RUN FOR_EVER "--state-out shut.csv")->err, "Permission denied");
    assert_contains(expect(1, RUN FOR_EVER "--state-out shut/a.csv")->err, "Permission denied");
    assert_string_equal(expect(0, "chmod u+w shut && cat shut.csv shut/*")->out, "old\nold\n");
}

TEST(no_input_is_overwritten_and_a_bad_scene_touches_nothing) {
    expect(0, "mkdir site && ln -s site/agents.csv alias.csv && ln -s site/scene.yaml scene.svg");
    write_file("site/agents.csv", "x,y\n1,2\n");
    write_scene("site/scene.yaml", "dims: 2", "    agents: agents.csv");
    static const char *const commands[] = {
        "run site/scene.yaml --state-out site/agents.csv",
        "run site/scene.yaml --trajectory alias.csv",
        "run site/scene.yaml --checkpoint ./site/../alias.csv",
        "bench site/scene.yaml --plot scene.svg",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_contains(expect(2, "throng %s --backend cpu", commands[i])->err,
                        "will not be overwritten");
    }
    expect(2, RUN "--set dt=0 --state-out alias.csv");
    expect(2, RUN "--set dt=0 --trajectory alias.csv");
    assert_string_equal(expect(0, "cat site/agents.csv")->out, "x,y\n1,2\n");
}

TEST(a_failed_write_leaves_the_old_file) {
    write_file("old.csv", "precious\n");
    assert_contains(expect(1, "ulimit -f 8; " RUN "--steps 1 --state-out old.csv")->err, "old.csv");
    expect(1, "ulimit -f 400; " RUN FOR_EVER "--trajectory old.csv");
    expect(1, NO_DRIVER "throng run flock.yaml --backend opencl --state-out old.csv");
    assert_string_equal(expect(0, "cat old.csv")->out, "precious\n");
    assert_int_equal(temporary_size(), -1);
}

TEST(a_full_disk_is_a_failure) {
    const outcome *run = expect(1, RUN "--steps 1 --state-out /dev/full --trajectory kept.csv");
    assert_contains(run->err, "No space left");
    assert_int_equal(lines_in("kept.csv"), 1 + 2 * 200);
    expect(1, RUN FOR_EVER "--trajectory /dev/full");
    assert_contains(expect(1, RUN "--steps 1 --json >/dev/full")->err, "standard output");
}

TEST(a_closed_pipe_is_a_failure) {
    const outcome *run = expect(0, "{ " RUN FOR_EVER "--trajectory /dev/stdout --checkpoint piped;"
                                   " echo status $? >&2; } | head -n 1000 | sed -n 1p");
    assert_string_equal(run->out, "step,time," COLUMNS);
    assert_contains(run->err, "Broken pipe");
    assert_contains(run->err, "status 1\n");
    expect(0, "throng run --resume piped --backend cpu --steps 0");
}

TEST(every_command_fails_if_it_cannot_print) {
    static const char *const commands[] = {
        "--help",
        "help --man",
        "--version",
        "scenes",
        "scenes flock3d",
        "devices --json",
        "run flock.yaml --steps 1",
        "validate flock.yaml --steps 1",
        "bench flock.yaml --agents 9 --steps 1 --backend cpu",
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_contains(expect(1, NO_DRIVER "throng %s >/dev/full", commands[i])->err,
                        "cannot write to standard output: No space left");
    }
    expect(1, RUN "--steps 0 --state-out unheard.csv >&-");
    assert_int_equal(lines_in("unheard.csv"), 201);
}

TEST(notices_stay_out_of_files_when_standard_error_is_closed) {
    expect(0, NO_DRIVER "throng run flock.yaml --steps 0 --state-out quiet.csv 2>&-");
    assert_int_equal(lines_in("quiet.csv"), 201);
}

TEST(links_pipes_and_permissions_are_respected) {
    expect(0, "mkdir real && ln -s real/hop.csv link.csv && ln -s end.csv real/hop.csv");
    expect(0, "umask 022; " RUN "--steps 0 --state-out link.csv");
    assert_string_equal(expect(0, "stat -c %%a real/end.csv")->out, "644\n");
    expect(0, "chmod 600 real/end.csv; " RUN "--steps 1 --trajectory link.csv");
    assert_string_equal(expect(0, "test -L link.csv && stat -c %%a real/end.csv")->out, "600\n");
    assert_int_equal(lines_in("real/end.csv"), 401);

    expect(0, "mkfifo pipe; cat pipe >piped.csv & " RUN "--steps 0 --state-out pipe && wait");
    assert_int_equal(lines_in("piped.csv"), 201);
    assert_contains(expect(0, RUN "--steps 0 --state-out /dev/stdout >>piped.csv")->err, "Hash");
    assert_int_equal(lines_in("piped.csv"), 402);
}

/* Returns once the run has recorded more than its first frame. */
static void wait_for_frames(void) {
    for (int waited = 0; waited < 12000 && temporary_size() < 50000; waited++) {
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
}

static pid_t start_endless_run(const char *backend) {
    text_builder line = {0};
    append(&line,
           "exec throng run flock.yaml --backend %s " FOR_EVER
           "--trajectory cut.csv --every 7 --state-out last.csv --json",
           backend);
    pid_t child = start_command(line.data);
    free(line.data);
    wait_for_frames();
    return child;
}

static void check_interruption(const char *backend, int signal_number) {
    pid_t child = start_endless_run(backend);
    assert_int_equal(kill(child, signal_number), 0);

    const cJSON *summary = expect_end(child, 128 + signal_number)->json;
    assert_true(cJSON_IsTrue(member(summary, "interrupted")));
    size_t steps = (size_t)number_at(summary, "steps");
    assert_true(steps >= 7);
    assert_int_equal(lines_in("cut.csv"), 1 + (1 + steps / 7) * 200);
    assert_int_equal(temporary_size(), -1);
    expect(0, RUN "--steps %zu --state-out again.csv && cmp last.csv again.csv", steps);
}

TEST(a_signal_leaves_whole_files_and_a_summary) {
    check_interruption("cpu", SIGTERM);
    check_interruption("cpu", SIGHUP);
    for (size_t i = 0; i < kernel_backend_count; i++) {
        check_interruption(throng_backend_name(test_backends[i]), SIGINT);
    }
}

/* Nothing ever opens the other end of the pipe. */
TEST(a_signal_ends_the_wait_for_a_scene_or_a_reader) {
    expect(0, "mkfifo never");
    expect(124, "timeout 0.1 throng run never");
    expect(124, "timeout -s INT 0.1 " RUN "--trajectory unbegun.csv --state-out never");
    expect(1, "test -e unbegun.csv");
    assert_int_equal(temporary_size(), -1);
}

TEST(a_hang_up_stays_ignored_under_nohup) {
    pid_t child = start_command("exec nohup " RUN FOR_EVER "--trajectory cut.csv --every 7");
    wait_for_frames();
    assert_int_equal(kill(child, SIGHUP), 0);
    assert_int_equal(kill(child, SIGTERM), 0);
    expect_end(child, 128 + SIGTERM);
}

TEST(a_whole_file_is_kept_if_it_cannot_take_its_name) {
    expect(0, "rm -f last.csv");
    pid_t child = start_endless_run("cpu");
    assert_int_equal(mkdir("last.csv", 0700), 0);
    assert_int_equal(kill(child, SIGINT), 0);
    assert_contains(expect_end(child, 1)->err, "the new file is .throng-");
    expect(0, "rmdir last.csv && mv .throng-* last.csv");
    assert_int_equal(lines_in("last.csv"), 201);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_goes_on_from_its_state_file_to_the_same_hash),
        cmocka_unit_test(state_has_a_row_an_agent_and_names_stay_text),
        cmocka_unit_test(trajectory_has_the_start_and_every_nth_step),
        cmocka_unit_test(a_bad_path_is_refused_before_the_run),
        cmocka_unit_test(what_would_fail_only_at_the_end_is_refused_at_the_start),
        cmocka_unit_test(what_is_read_only_is_refused),
        cmocka_unit_test(no_input_is_overwritten_and_a_bad_scene_touches_nothing),
        cmocka_unit_test(a_failed_write_leaves_the_old_file),
        cmocka_unit_test(a_full_disk_is_a_failure),
        cmocka_unit_test(a_closed_pipe_is_a_failure),
        cmocka_unit_test(every_command_fails_if_it_cannot_print),
        cmocka_unit_test(notices_stay_out_of_files_when_standard_error_is_closed),
        cmocka_unit_test(links_pipes_and_permissions_are_respected),
        cmocka_unit_test(a_signal_leaves_whole_files_and_a_summary),
        cmocka_unit_test(a_signal_ends_the_wait_for_a_scene_or_a_reader),
        cmocka_unit_test(a_hang_up_stays_ignored_under_nohup),
        cmocka_unit_test(a_whole_file_is_kept_if_it_cannot_take_its_name),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
