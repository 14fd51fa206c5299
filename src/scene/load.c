/* Loading a scene from a file, from memory or from those built in. */
#include "scene/read/reader.h"
#include "scene/scene_limits.h"
#include "support/embedded.h"
#include "support/float_mode.h"
#include "support/sized.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

extern const embedded_file builtin_scenes[];

const char *throng_builtin_scene_name(size_t index) {
    const embedded_file *file = builtin_scenes;
    for (; file->path && index > 0; index--) {
        file++;
    }
    return file->stem;
}

const char *throng_builtin_scene_text(const char *name) {
    for (const embedded_file *file = builtin_scenes; name && file->path; file++) {
        if (strcmp(file->stem, name) == 0) {
            return file->text;
        }
    }
    return NULL;
}

static throng_status read_document(scene_reader *reader, const char *text,
                                   const throng_scene_options *given) {
    throng_scene_options options;
    sized_import(&options, sizeof options, given);
    tree_source source = {.name = reader->name};
    node *root = NULL;
    TRY(tree_parse(text, &source, reader->scratch, &root, reader->error));
    if (root->kind != NODE_MAP) {
        return FAIL_EXPECTED(reader->error, root, "a scene, with keys such as \"groups:\"");
    }
    for (size_t i = 0; i < options.override_count; i++) {
        if (!options.overrides || !options.overrides[i]) {
            return FAIL_INPUT(reader->error, "override %zu is NULL", i);
        }
        TRY(tree_override(root, options.overrides[i], reader->scratch, reader->error));
    }
    return read_scene(reader, root, &options);
}

/* The host's locale and rounding mode must not change how numbers are read. */
static throng_status read_in_isolation(scene_reader *reader, const char *text,
                                       const throng_scene_options *options) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain) {
        return fail_memory(reader->error);
    }
    locale_t callers_locale = uselocale(plain);
    fenv_t callers_mode = float_mode_enter();
    throng_status status = read_document(reader, text, options);
    float_mode_leave(&callers_mode);
    (void)uselocale(callers_locale);
    freelocale(plain);
    return status;
}

/* Frees `text`. */
static throng_status build_scene(char *text, const char *name, const throng_scene_options *options,
                                 throng_scene **scene, throng_error *error) {
    arena scratch = {0};
    size_t vertex_count = 0;
    scene_reader reader = {.name = name,
                           .scene = scene_create(),
                           .scratch = &scratch,
                           .vertex_count = &vertex_count,
                           .error = error};
    throng_status status =
        reader.scene ? read_in_isolation(&reader, text, options) : fail_memory(error);
    arena_destroy(&scratch);
    free(text);
    if (status == THRONG_OK) {
        *scene = reader.scene;
    } else {
        throng_scene_destroy(reader.scene);
    }
    return status;
}

throng_status throng_scene_parse(const char *text, size_t length, const char *name,
                                 const throng_scene_options *options, throng_scene **scene,
                                 throng_error *error) {
    if (!text || !scene) {
        return FAIL_INPUT(error, "throng_scene_parse needs a text and a place for the scene");
    }
    *scene = NULL;
    name = name ? name : "scene";
    char *decoded = NULL;
    TRY(text_decode(text, length, name, &decoded, error));
    return build_scene(decoded, name, options, scene, error);
}

static throng_status fail_no_scene(const char *source, throng_error *error) {
    name_hint hint = {.written = source};
    for (const embedded_file *file = builtin_scenes; file->path; file++) {
        hint_offer(&hint, file->stem);
    }
    return FAIL_INPUT(error, "%s: no such file or built-in scene%s", source,
                      hint.nearest ? hint_text(&hint) : "");
}

throng_status throng_scene_load(const char *source, const throng_scene_options *options,
                                throng_scene **scene, throng_error *error) {
    if (!source || !scene) {
        return FAIL_INPUT(error, "throng_scene_load needs a source and a place for the scene");
    }
    *scene = NULL;
    struct stat facts;
    bool exists = stat(source, &facts) == 0;
    bool is_missing = !exists && errno == ENOENT;
    const char *builtin = throng_builtin_scene_text(source);
    if (builtin && (!exists || S_ISDIR(facts.st_mode))) {
        return throng_scene_parse(builtin, strlen(builtin), source, options, scene, error);
    }
    if (is_missing) {
        return fail_no_scene(source, error);
    }
    char *text = NULL;
    TRY(text_read_file(source, MAX_TEXT_BYTES, &text, error));
    return build_scene(text, source, options, scene, error);
}
