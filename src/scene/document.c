#include "scene/document.h"

#include "support/digest.h"
#include "support/memory.h"

throng_status document_create(const char *name, scene_document **document, throng_error *error) {
    scene_document *made = memory_zeroed(1, sizeof *made);
    if (!made) {
        return fail_memory(error);
    }
    atomic_init(&made->references, 1);
    made->source = tree_source_create(name, SOURCE_FILE, &made->storage);
    node empty = {.source = made->source, .line = 1, .kind = NODE_MAP};
    made->root = arena_copy(&made->storage, &empty, 1, sizeof empty);
    if (!made->source || !made->root) {
        document_release(made);
        return fail_memory(error);
    }
    *document = made;
    return THRONG_OK;
}

throng_status document_copy(const scene_document *document, scene_document **copy,
                            throng_error *error) {
    scene_document *made = NULL;
    TRY(document_create(document->source->name, &made, error));
    made->is_scaled = document->is_scaled;
    made->scaled_agents = document->scaled_agents;
    made->last_handle = document->last_handle;
    made->root = tree_copy(document->root, made->source, &made->storage);
    made->tidy_size = made->storage.size;
    throng_status status =
        made->root ? file_set_copy(&document->files, &made->files, error) : fail_memory(error);
    if (status != THRONG_OK) {
        document_release(made);
        return status;
    }
    *copy = made;
    return THRONG_OK;
}

void document_release(scene_document *document) {
    if (document && atomic_fetch_sub(&document->references, 1) == 1) {
        file_set_destroy(&document->files);
        arena_destroy(&document->storage);
        memory_release(document);
    }
}

void document_number_obstacles(scene_document *document) {
    const node *list = node_get(document->root, "obstacles");
    if (!list || list->digest) {
        return; /* unchanged since it was last read */
    }
    for (node *item = list->first; item; item = item->next) {
        if (!item->handle) {
            item->handle = ++document->last_handle;
        }
    }
}

static void mark_named_files(const node *at, file_set *set) {
    if (at->text) {
        file_set_mark(set, at->text);
    }
    for (const node *child = at->first; child; child = child->next) {
        mark_named_files(child, set);
    }
}

void document_drop_unnamed_files(scene_document *document) {
    mark_named_files(document->root, &document->files);
    file_set_sweep(&document->files);
}

uint64_t document_digest(const scene_document *document) {
    uint64_t digest = digest_word(node_digest(document->root), file_set_digest(&document->files));
    digest = digest_word(digest, document->is_scaled ? document->scaled_agents : UINT64_MAX);
    return digest_word(digest, document->last_handle);
}
