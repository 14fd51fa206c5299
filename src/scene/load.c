/* Loading a scene from a file, from memory or from those built in. */
#include "scene/edit/revision.h"
#include "scene/scene_limits.h"
#include "support/arguments.h"
#include "support/embedded.h"
#include "support/entry.h"
#include "support/memory.h"

#include <errno.h>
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

static throng_status parse_and_read(revision *work, const char *text,
                                    const throng_scene_options *options, throng_scene **scene,
                                    throng_error *error) {
    scene_document *document = work->document;
    TRY(tree_parse(text, document->source, &document->storage, &document->root, error));
    work->edit.root = document->root;
    if (document->root->kind == NODE_MAP) {
        TRY(revision_apply_options(work, options, error));
    }
    return revision_read(work, scene, error);
}

/* Frees `text`. */
static throng_status build_scene(char *text, const char *name, const throng_scene_options *options,
                                 throng_scene **scene, throng_error *error) {
    revision work;
    throng_status status = revision_begin_new(name, &work, error);
    if (status == THRONG_OK) {
        status = revision_end(&work, parse_and_read(&work, text, options, scene, error));
    }
    memory_release(text);
    return status;
}

throng_status throng_scene_parse(const char *text, size_t length, const char *name,
                                 const throng_scene_options *options, throng_scene **scene,
                                 throng_error *error) {
    NEED(text);
    NEED(scene);
    NEED_SIZE(options);
    *scene = NULL;
    ENTER_LIBRARY(allocator_in_options(options));
    name = name ? name : "scene";
    char *decoded = NULL;
    TRY(text_decode(text, length, MAX_TEXT_BYTES, name, &decoded, error));
    return build_scene(decoded, name, options, scene, error);
}

static throng_status fail_no_scene(const char *source, throng_error *error) {
    name_hint hint = {.written = source};
    for (const embedded_file *file = builtin_scenes; file->path; file++) {
        hint_offer(&hint, file->stem);
    }
    return FAIL_INPUT(error, "%s: no such file or built-in scene%s", excerpt_of_path(source).text,
                      hint.nearest ? hint_text(&hint) : "");
}

throng_status throng_scene_load(const char *source, const throng_scene_options *options,
                                throng_scene **scene, throng_error *error) {
    NEED(source);
    NEED(scene);
    NEED_SIZE(options);
    *scene = NULL;
    ENTER_LIBRARY(allocator_in_options(options));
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
