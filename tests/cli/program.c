#include "cli/program.h"

#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static char scratch_folder[4096];
static char command_line[4096];
static outcome last;

void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

char *read_file(const char *path) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    text_builder text = {0};
    char block[65536];
    do {
        size_t length = fread(block, 1, sizeof block, file);
        append(&text, "%.*s", (int)length, block);
    } while (!feof(file) && !ferror(file));
    assert_int_equal(fclose(file), 0);
    return text.data;
}

size_t count_lines(const char *text) {
    size_t lines = 0;
    for (const char *next = text; *next; next++) {
        lines += *next == '\n';
    }
    return lines;
}

static pid_t spawn(char *const *words) {
    pid_t child = 0;
    assert_int_equal(posix_spawnp(&child, words[0], NULL, NULL, words, environ), 0);
    return child;
}

/* Negative if a signal ended the child. */
static int wait_for(pid_t child) {
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

int enter_scratch_folder(__attribute__((unused)) void **state) {
    const char *parent = getenv("TMPDIR");
    (void)snprintf(scratch_folder, sizeof scratch_folder, "%s/throng-XXXXXX",
                   parent ? parent : "/tmp");
    if (!mkdtemp(scratch_folder) || chdir(scratch_folder) != 0) {
        return -1;
    }
    write_file("flock.yaml", "version: 1\n"
                             "dims: 3\n"
                             "dt: 0.02\n"
                             "world: {min: [0, 0, 0], max: [14, 14, 14], edges: wrap}\n"
                             "groups:\n"
                             "  - name: birds\n"
                             "    count: 200\n"
                             "    spawn: {speed: 2}\n"
                             "    radius: 0.3\n"
                             "    max_speed: 3\n"
                             "    behaviours:\n"
                             "      - cohesion: {range: 4}\n"
                             "      - separation: {range: 1.3}\n"
                             "      - velocity_match: {range: 4}\n");
    return mkdir("empty", 0700);
}

int leave_scratch_folder(__attribute__((unused)) void **state) {
    return wait_for(spawn((char *[]){"rm", "-rf", scratch_folder, NULL}));
}

pid_t start_command(const char *line) {
    (void)snprintf(command_line, sizeof command_line, "%s", line);
    char script[] = "PATH=$1:$PATH; exec </dev/null >stdout.txt 2>stderr.txt; eval \"$2\"";
    return spawn((char *[]){"sh", "-c", script, "sh", PROGRAM_PATH, command_line, NULL});
}

const outcome *expect_end(pid_t child, int status) {
    free(last.out);
    free(last.err);
    cJSON_Delete(last.json);
    last = (outcome){.status = wait_for(child)};
    last.out = read_file("stdout.txt");
    last.err = read_file("stderr.txt");
    last.json = cJSON_ParseWithOpts(last.out, NULL, true);
    /* A sanitizer's exit status is 1, which some tests expect. */
    if (last.status != status || strstr(last.err, "Sanitizer")) {
        fail_msg("%s\nexited with %d, not %d, and said:\n%s%s", command_line, last.status, status,
                 last.out, last.err);
    }
    return &last;
}

__attribute__((format(printf, 2, 0))) static void expect_list(int status, const char *format,
                                                              va_list values) {
    char line[sizeof command_line];
    (void)vsnprintf(line, sizeof line, format, values);
    expect_end(start_command(line), status);
}

const outcome *expect(int status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    expect_list(status, format, values);
    va_end(values);
    return &last;
}

const cJSON *expect_json(const char *format, ...) {
    va_list values;
    va_start(values, format);
    expect_list(0, format, values);
    va_end(values);
    if (!cJSON_IsObject(last.json)) {
        fail_msg("%s\nprinted no JSON object, but:\n%s", command_line, last.out);
    }
    return last.json;
}

const cJSON *member(const cJSON *object, const char *key) {
    const cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!found) {
        fail_msg("there is no \"%s\" where one belongs in:\n%s", key, last.out);
    }
    return found;
}

double number_at(const cJSON *object, const char *key) {
    assert_true(cJSON_IsNumber(member(object, key)));
    return cJSON_GetNumberValue(member(object, key));
}

const char *text_at(const cJSON *object, const char *key) {
    assert_true(cJSON_IsString(member(object, key)));
    return cJSON_GetStringValue(member(object, key));
}

const cJSON *find_object(const cJSON *array, const char *key, const char *text) {
    const cJSON *object = NULL;
    cJSON_ArrayForEach(object, array) {
        if (strcmp(text_at(object, key), text) == 0) {
            return object;
        }
    }
    return NULL;
}
