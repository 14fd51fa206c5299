#include "scene/edit/revision.h"

#include "scene/read/reader.h"
#include "support/arguments.h"
#include "support/entry.h"
#include "support/sized.h"

#include <inttypes.h>
#include <stdio.h>

/* Edits leave dead nodes behind. Once they outweigh the living by this many bytes, the next edit
 * starts from a copy. */
#define TOLERATED_WASTE ((size_t)1 << 16)

/* Takes over a reference to `document`, even if it fails. */
static throng_status begin(scene_document *document, revision *work, throng_error *error) {
    document->edit++;
    *work = (revision){
        .document = document,
        .edit = {.root = document->root, .storage = &document->storage},
        .old_last_handle = document->last_handle,
    };
    throng_status status = file_set_copy(&document->files, &work->old_files, error);
    if (status == THRONG_OK) {
        status = plain_numbers_enter(&work->callers, error);
    }
    if (status != THRONG_OK) {
        file_set_destroy(&work->old_files);
        document_release(document);
    }
    return status;
}

throng_status revision_begin_new(const char *name, revision *work, throng_error *error) {
    scene_document *document = NULL;
    TRY(document_create(name, &document, error));
    return begin(document, work, error);
}

static throng_status revision_begin_copy(const throng_scene *base, revision *work,
                                         throng_error *error) {
    scene_document *document = NULL;
    TRY(document_copy(base->document, &document, error));
    return begin(document, work, error);
}

bool scene_is_private(const throng_scene *scene) {
    return scene->is_live && atomic_load(&scene->references) == 1;
}

throng_status revision_begin_live(const throng_scene *running, revision *work,
                                  throng_error *error) {
    scene_document *document = running->document;
    bool is_tidy = document->storage.size <= 2 * document->tidy_size + TOLERATED_WASTE;
    if (scene_is_private(running) && is_tidy) {
        atomic_fetch_add(&document->references, 1);
        TRY(begin(document, work, error));
    } else {
        TRY(revision_begin_copy(running, work, error));
    }
    work->origin = running->origin;
    work->running = running;
    work->clock = running->clock;
    return THRONG_OK;
}

throng_status revision_apply_options(revision *work, const throng_scene_options *options,
                                     throng_error *error) {
    throng_scene_options given;
    sized_import(&given, sizeof given, options);
    for (size_t i = 0; i < given.override_count; i++) {
        if (!given.overrides || !given.overrides[i]) {
            return FAIL_INPUT(error, "override %zu is NULL", i);
        }
        throng_status status = tree_edit_override(&work->edit, given.overrides[i], error);
        if (status != THRONG_OK) {
            TRY(check_version(work->edit.root, error));
            return status;
        }
    }
    if (given.agents) {
        work->document->is_scaled = true;
        work->document->scaled_agents = *given.agents;
    }
    if (!given.seed) {
        return THRONG_OK;
    }
    char override[64];
    (void)snprintf(override, sizeof override, "seed=%" PRIu64, *given.seed);
    return tree_edit_override(&work->edit, override, error);
}

/* A part's key tells a file only by its name, and says nothing of the origin. */
static bool may_share_parts(const revision *work) {
    const throng_scene *running = work->running;
    if (!running || !work->origin) {
        return false;
    }
    bool is_in_place = running->document == work->document;
    const file_set *old_files = is_in_place ? &work->old_files : &running->document->files;
    for (size_t i = 0; i < work->document->files.files.count; i++) {
        const document_file *file = file_set_at(&work->document->files, i);
        bool is_kept = i < old_files->files.count && file_set_at(old_files, i) == file;
        const document_file *old = is_kept ? file : file_set_find(old_files, file->name);
        if (old && old->digest != file->digest) {
            return false;
        }
    }
    return squared_distance(running->origin, work->origin) == 0;
}

throng_status revision_read(revision *work, throng_scene **scene, throng_error *error) {
    throng_scene *made = scene_create();
    if (!made) {
        return fail_memory(error);
    }
    atomic_fetch_add(&work->document->references, 1);
    made->document = work->document;
    made->clock = work->clock;
    made->is_live = work->origin != NULL;
    if (made->is_live) {
        memcpy(made->origin, work->origin, sizeof made->origin);
    }
    document_number_obstacles(work->document);

    arena scratch = {0};
    size_t vertex_count = 0;
    scene_reader reader = {.name = work->document->source->name,
                           .scene = made,
                           .is_live = made->is_live,
                           .is_sealed = work->is_sealed,
                           .previous = may_share_parts(work) ? work->running : NULL,
                           .scratch = &scratch,
                           .vertex_count = &vertex_count,
                           .error = error};
    throng_status status = read_scene(&reader);
    arena_destroy(&scratch);
    if (status == THRONG_OK && made->claims.failed) {
        status = fail_memory(error);
    }
    if (status != THRONG_OK) {
        throng_scene_destroy(made);
        return status;
    }
    *scene = made;
    return THRONG_OK;
}

throng_status revision_end(revision *work, throng_status status) {
    scene_document *document = work->document;
    if (status == THRONG_OK) {
        tree_edit_keep(&work->edit);
        if (file_set_digest(&document->files) != file_set_digest(&work->old_files)) {
            document_drop_unnamed_files(document);
        }
        file_set_destroy(&work->old_files);
    } else {
        tree_edit_undo(&work->edit);
        file_set_destroy(&document->files);
        document->files = work->old_files;
        document->last_handle = work->old_last_handle;
    }
    if (document->tidy_size == 0) {
        document->tidy_size = document->storage.size;
    }
    /* From now on threads may share the tree, so no digest may be left to work out. */
    (void)node_digest(document->root);
    document_release(document);
    plain_numbers_leave(&work->callers);
    return status;
}

throng_status scene_on_clock(const throng_scene *scene, scene_clock clock, throng_scene **timed,
                             throng_error *error) {
    if (scene->clock.step == clock.step && scene->clock.time == clock.time) {
        *timed = scene_retain(scene);
        return THRONG_OK;
    }
    revision work;
    TRY(revision_begin_copy(scene, &work, error));
    work.origin = scene->origin;
    work.running = scene;
    work.clock = clock;
    return revision_end(&work, revision_read(&work, timed, error));
}

static throng_status change_and_read(revision *work, const throng_draft *draft,
                                     const throng_scene_options *options, throng_scene **scene,
                                     throng_error *error) {
    TRY(revision_apply_draft(work, draft, error));
    TRY(revision_apply_options(work, options, error));
    return revision_read(work, scene, error);
}

throng_status throng_scene_build(const throng_scene *base, const throng_draft *draft,
                                 const throng_scene_options *options, throng_scene **scene,
                                 throng_error *error) {
    NEED(scene);
    NEED_SIZE(options);
    *scene = NULL;
    ENTER_LIBRARY(allocator_in_options(options));
    revision work;
    TRY(base ? revision_begin_copy(base, &work, error) : revision_begin_new("draft", &work, error));
    return revision_end(&work, change_and_read(&work, draft, options, scene, error));
}
