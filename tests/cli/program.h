/* Running the real program as a user would: from a shell, in a scratch folder. */
#ifndef THRONG_TESTS_CLI_PROGRAM_H
#define THRONG_TESTS_CLI_PROGRAM_H

#include "support/testing.h"

#include <cjson/cJSON.h>
#include <sys/types.h>

/* Put in front of a command to hide every OpenCL driver from it. */
#define NO_DRIVER "OCL_ICD_VENDORS=\"$PWD/empty\" "

/* For cmocka_run_group_tests. The folder holds `empty/` and `flock.yaml`: 200 agents in 3D. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

/* What a command did. It lasts until the next command ends. */
typedef struct outcome {
    int status;
    char *out, *err;
    cJSON *json; /* NULL unless `out` is one JSON value and nothing else */
} outcome;

/* Runs a shell command, in which `throng` is the program, and requires the given exit status. */
__attribute__((format(printf, 2, 3))) const outcome *expect(int status, const char *format, ...);

/* The same in two halves, for acting on a command while it runs. */
pid_t start_command(const char *line);
const outcome *expect_end(pid_t child, int status);

/* Requires status 0 and a JSON object. */
__attribute__((format(printf, 1, 2))) const cJSON *expect_json(const char *format, ...);

/* These fail the test unless the key is there, with a value of the right type. */
const cJSON *member(const cJSON *object, const char *key);
double number_at(const cJSON *object, const char *key);
const char *text_at(const cJSON *object, const char *key);

/* The first object in `array` whose `key` is `text`, or NULL. */
const cJSON *find_object(const cJSON *array, const char *key, const char *text);

void write_file(const char *path, const char *text);
char *read_file(const char *path); /* free it */
size_t count_lines(const char *text);

#endif
