/* The steering vectors as scene files, through the real program. */
#include "mathematics/vector_cases.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

#define SCENE_FILE "steering_case.yaml"
#define STATE_FILE "steering_case.csv"

static void write_scene_file(const char *text) {
    FILE *file = fopen(SCENE_FILE, "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static void run_one_step(void) {
    char *arguments[] = {PROGRAM,   "run", SCENE_FILE,    "--backend=cpu", "--threads=1",
                         "--steps", "1",   "--state-out", STATE_FILE,      NULL};
    posix_spawn_file_actions_t actions;
    assert_int_equal(posix_spawn_file_actions_init(&actions), 0);
    assert_int_equal(
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0), 0);
    pid_t child = 0;
    assert_int_equal(posix_spawn(&child, PROGRAM, &actions, NULL, arguments, environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static triple read_first_velocity(void) {
    char line[1024];
    FILE *file = fopen(STATE_FILE, "r");
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    assert_contains(line, "id,group,x,y,z,vx,vy,vz,");
    assert_non_null(fgets(line, sizeof line, file));
    assert_int_equal(fclose(file), 0);

    const int first_column = 5;
    triple velocity = {0};
    const char *cell = line;
    for (int column = 0; column < first_column + 3; column++) {
        if (column >= first_column) {
            velocity.at[column - first_column] = strtod(cell, NULL);
        }
        cell += strcspn(cell, ",") + 1;
    }
    return velocity;
}

static void check_case(const vector_case *given, void *context) {
    if (given->scene_with_obstacles) {
        (*(size_t *)context)++;
        return;
    }
    write_scene_file(given->scene);
    run_one_step();
    triple velocity = read_first_velocity();
    if (given->stops) {
        expect_vector("velocity", velocity.at, xy(0, 0), 0, THRONG_BACKEND_CPU, given->scene);
        return;
    }
    double implied[3];
    for (int axis = 0; axis < 3; axis++) {
        implied[axis] = (velocity.at[axis] - given->velocity.at[axis]) / given->dt;
    }
    expect_vector("acceleration", implied, given->acceleration, 1e-3, THRONG_BACKEND_CPU,
                  given->scene);
}

TEST(one_step_gives_the_velocity_that_the_acceleration_implies) {
    size_t overlapping = 0;
    for_each_vector_case(check_case, &overlapping);
    assert_int_equal(overlapping, 4);
    assert_int_equal(remove(SCENE_FILE), 0);
    assert_int_equal(remove(STATE_FILE), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_step_gives_the_velocity_that_the_acceleration_implies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
