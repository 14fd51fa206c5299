#include "fuzz/samples.h"

#include "support/testing.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_SAMPLE = 1 << 16,
    SEED_AGENTS = 12,
    STEPS_BEFORE_SAVING = 25
};

static void visit_file(const char *path, sample_visitor *visit, void *context) {
    uint8_t bytes[LARGEST_SAMPLE];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    assert_true(feof(file));
    (void)fclose(file);
    visit(context, strrchr(path, '/') + 1, (byte_run){bytes, size});
}

static void visit_folder(const char *kind, const reader *of, sample_visitor *visit, void *context) {
    text_builder pattern = {0};
    append(&pattern, SOURCE_DIR "/tests/fuzz/%s/%s/*", kind, of->name);
    glob_t found = {0};
    (void)glob(pattern.data, 0, NULL, &found);
    for (size_t k = 0; k < found.gl_pathc; k++) {
        visit_file(found.gl_pathv[k], visit, context);
    }
    globfree(&found);
    free(pattern.data);
}

static void visit_builtin_scenes(sample_visitor *visit, void *context) {
    const char *name = NULL;
    for (size_t k = 0; (name = throng_builtin_scene_name(k)); k++) {
        const char *yaml = throng_builtin_scene_text(name);
        text_builder text = {0};
        if (strstr(yaml, "count:")) {
            append(&text, "#agents %d\n", SEED_AGENTS);
        }
        append(&text, "%s", yaml);
        visit(context, name, (byte_run){(const uint8_t *)text.data, text.length});
        free(text.data);
    }
}

typedef struct relay {
    sample_visitor *visit;
    void *context;
} relay;

/* A scene that gives no world, for want of GEOS or of OpenCL, gives no checkpoint. */
static void visit_as_checkpoint(void *context, const char *name, byte_run scene) {
    const relay *onward = context;
    trial source = {0};
    throng_world *world = NULL;
    (void)open_scene(&source, scene, &world);
    if (world) {
        byte_run saved;
        assert_ok(throng_world_step(world, STEPS_BEFORE_SAVING, &error));
        assert_ok(save_to_memory(world, &saved, &error));
        throng_world_destroy(world);
        onward->visit(onward->context, name, saved);
        free((void *)saved.bytes);
    }
}

void visit_seeds(const reader *of, sample_visitor *visit, void *context) {
    visit_folder("seeds", of, visit, context);
    if (of->open == open_scene) {
        visit_builtin_scenes(visit, context);
    } else if (of->open == open_checkpoint) {
        visit_folder("seeds", reader_named("scene"), visit_as_checkpoint, &(relay){visit, context});
        visit_file(SOURCE_DIR "/tests/checkpoints/version1.checkpoint", visit, context);
    }
}

void visit_findings(const reader *of, sample_visitor *visit, void *context) {
    visit_folder("findings", of, visit, context);
}
