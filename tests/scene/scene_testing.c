#include "scene_testing.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[] = "scene-test-XXXXXX";

int enter_scratch_folder(__attribute__((unused)) void **state) {
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, __attribute__((unused)) const struct stat *facts,
                        __attribute__((unused)) int kind,
                        __attribute__((unused)) struct FTW *walk) {
    return remove(path);
}

int leave_scratch_folder(__attribute__((unused)) void **state) {
    return chdir("..") == 0 ? nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS) : -1;
}

void write_bytes(const char *name, const void *bytes, size_t length) {
    FILE *file = fopen(name, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *name, const char *text) {
    write_bytes(name, text, strlen(text));
}

throng_scene *parse_with(const char *text, const throng_scene_options *options) {
    throng_scene *scene = NULL;
    assert_ok(throng_scene_parse(text, strlen(text), "test.yaml", options, &scene, &error));
    return scene;
}

throng_scene *parse(const char *text) {
    return parse_with(text, NULL);
}

population spawn(throng_scene *scene) {
    population agents;
    assert_ok(scene_spawn(scene, &agents, &error));
    throng_scene_destroy(scene);
    return agents;
}

throng_error refusal_with(const char *text, const throng_scene_options *options) {
    throng_error error = {0};
    throng_scene *scene = NULL;
    population agents;
    throng_status status =
        throng_scene_parse(text, strlen(text), "test.yaml", options, &scene, &error);
    if (status == THRONG_OK) {
        status = scene_spawn(scene, &agents, &error);
    }
    throng_scene_destroy(scene);
    if (status != THRONG_ERROR_INPUT) {
        fail_msg("not refused: %.400s", text);
    }
    assert_int_equal(error.status, status);
    return error;
}

void assert_refused(const char *text, const char *message) {
    throng_error error = refusal_with(text, NULL);
    assert_contains(error.message, message);
}

void assert_same_agents(population a, population b) {
    assert_int_equal(a.count, b.count);
    assert_memory_equal(a.agents, b.agents, a.count * sizeof *a.agents);
    assert_int_equal(a.memory_count, b.memory_count);
    assert_memory_equal(a.memories, b.memories,
                        (size_t)a.count * a.memory_count * sizeof *a.memories);
    population_destroy(&a);
    population_destroy(&b);
}
