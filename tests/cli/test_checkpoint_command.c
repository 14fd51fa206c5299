/* --checkpoint, --checkpoint-every and --resume. */
#include "cli/program.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define ON_CPU " --backend cpu --threads 1 "

static void assert_hash_after(const char *command, double steps) {
    const cJSON *resumed = expect_json("%s" ON_CPU "--json", command);
    assert_near(number_at(resumed, "steps"), steps, 0);
    char *hash = strdup(text_at(resumed, "hash"));
    const cJSON *straight =
        expect_json("throng run flock.yaml --steps %.0f" ON_CPU "--json", steps);
    assert_string_equal(hash, text_at(straight, "hash"));
    free(hash);
}

TEST(a_resumed_run_takes_so_many_more_steps_or_the_rest_of_the_scenes) {
    expect(0, "cp flock.yaml gone.yaml && throng run gone.yaml --set steps=25 --steps 10" ON_CPU
              "--checkpoint saved && rm gone.yaml");
    assert_hash_after("throng run --resume saved --steps 5 --checkpoint saved", 15);
    assert_hash_after("throng run --resume saved", 25);
    assert_hash_after("cat saved | throng run --resume /dev/stdin --set steps=30", 30);
    expect(0, "throng run --resume saved --steps 1 --backend reference --checkpoint doubles");
    expect(0, "throng run --resume doubles --steps 1" ON_CPU);
}

static void wait_for(const char *path) {
    for (int tries = 0; access(path, F_OK) != 0; tries++) {
        assert_in_range(tries, 0, 60000);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
}

static double steps_in(const char *checkpoint) {
    return number_at(expect_json("throng run --resume %s --steps 0" ON_CPU "--json", checkpoint),
                     "steps");
}

TEST(a_signal_saves_the_step_that_the_run_has_reached) {
    const int signals[] = {SIGINT, SIGTERM};
    for (size_t k = 0; k < COUNT_OF(signals); k++) {
        (void)unlink("stopped");
        pid_t child = start_command("exec throng run flock.yaml --steps 999999999 --json" ON_CPU
                                    "--checkpoint stopped --checkpoint-every 97");
        wait_for("stopped");
        kill(child, signals[k]);
        double steps = number_at(expect_end(child, 128 + signals[k])->json, "steps");
        assert_hash_after("throng run --resume stopped --steps 3", steps + 3);
    }
}

/* The limit on a file's size ends the program in the very middle of writing. */
TEST(dying_while_it_writes_leaves_the_last_checkpoint_whole) {
    expect(0, "throng run flock.yaml --steps 2 --checkpoint last && cp last copy");
    expect(0, "(ulimit -f 4; exec throng run --resume last --steps 2 --checkpoint last);"
              "test $? -ne 0 && cmp last copy");
    for (long round = 0; round < 5; round++) {
        (void)unlink("often");
        pid_t child = start_command("exec throng run flock.yaml --steps 999999999" ON_CPU
                                    "--checkpoint often --checkpoint-every 1");
        wait_for("often");
        nanosleep(&(struct timespec){.tv_nsec = round * 1700000}, NULL);
        kill(child, SIGKILL);
        assert_int_equal(waitpid(child, NULL, 0), child);
        assert_true(steps_in("often") >= 1);
    }
}

TEST(a_pipe_takes_a_checkpoint_and_is_not_awaited_once_its_reader_has_gone) {
    assert_hash_after("throng run flock.yaml --steps 4 --checkpoint /dev/stdout" ON_CPU
                      "| throng run --resume /dev/stdin --steps 2",
                      6);
    /* The frames fill the second pipe, which holds the run until the first has lost its reader. */
    const outcome *run =
        expect(1, "mkfifo first second; { : <first; cat second >/dev/null; } & "
                  "timeout -s KILL 60 throng run flock.yaml --steps 20 --trajectory /dev/fd/3 "
                  "--checkpoint first" ON_CPU "3<>second");
    assert_contains(run->err, "cannot write first: Broken pipe");
}

TEST(a_resumed_trajectory_replaces_no_file_but_may_be_added_to_one) {
    expect(0, "throng run flock.yaml --steps 1 --checkpoint half --trajectory all.csv" ON_CPU);
    assert_contains(expect(2, "throng run --resume half --trajectory all.csv" ON_CPU)->err,
                    "earlier part");
    expect(0, "throng run --resume half --steps 1 --trajectory /dev/stdout" ON_CPU ">>all.csv");
    assert_string_equal(expect(0, "cut -d, -f1 all.csv | uniq | xargs")->out,
                        "step 0 1 step 1 2\n");
}

TEST(mistakes_are_refused_before_any_work) {
    expect(0, "throng run flock.yaml --steps 1 --checkpoint good && head -c 300 good > cut");
    static const char *const mistakes[][2] = {
        {"--resume cut", "cut: the checkpoint is truncated"},
        {"--resume flock.yaml", "not a Throng checkpoint"},
        {"--resume absent", "cannot read absent"},
        {"flock.yaml --resume good", "either a scene or --resume"},
        {"--resume good --agents 5", "--agents"},
        {"--resume good --set dt=0", "dt: expected a positive"},
        {"--resume good --state-out good", "will not be overwritten"},
        {"good", "go on from it with --resume"},
        {"flock.yaml --checkpoint flock.yaml", "will not be overwritten"},
        {"flock.yaml --checkpoint both --state-out both", "two outputs"},
        {"flock.yaml --checkpoint-every 5", "needs --checkpoint"},
    };
    for (size_t k = 0; k < COUNT_OF(mistakes); k++) {
        assert_contains(expect(2, "throng run %s" ON_CPU, mistakes[k][0])->err, mistakes[k][1]);
    }
    assert_contains(expect(1, "throng run flock.yaml --steps 999999999 --checkpoint no/x")->err,
                    "cannot write no/x");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resumed_run_takes_so_many_more_steps_or_the_rest_of_the_scenes),
        cmocka_unit_test(a_signal_saves_the_step_that_the_run_has_reached),
        cmocka_unit_test(dying_while_it_writes_leaves_the_last_checkpoint_whole),
        cmocka_unit_test(a_pipe_takes_a_checkpoint_and_is_not_awaited_once_its_reader_has_gone),
        cmocka_unit_test(a_resumed_trajectory_replaces_no_file_but_may_be_added_to_one),
        cmocka_unit_test(mistakes_are_refused_before_any_work),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
