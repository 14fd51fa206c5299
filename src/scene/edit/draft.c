/* Drafts: typed changes that a host lists, and how they go into a tree. */
#include "scene/edit/draft.h"

#include "scene/edit/revision.h"
#include "scene/input/values.h"
#include "scene/scene_limits.h"
#include "support/array.h"
#include "support/memory.h"

#include <string.h>

typedef enum change_kind {
    CHANGE_NUMBER,
    CHANGE_TEXT,
    CHANGE_VECTOR,
    CHANGE_POINTS,
    CHANGE_YAML
} change_kind;

typedef struct change {
    change_kind kind;
    const char *path;
    const void *value; /* text, or numbers */
    size_t count;      /* of its bytes or numbers */
} change;

/* ---- Listing changes ------------------------------------------------------------------------- */

throng_status draft_create(throng_draft **draft, throng_error *error) {
    *draft = memory_zeroed(1, sizeof **draft);
    if (!*draft) {
        return fail_memory(error);
    }
    (*draft)->allocator = memory_allocator();
    return THRONG_OK;
}

/* Notes that a call has failed, unless an earlier one did, and passes its status on. */
static throng_status draft_fail(throng_draft *draft, const throng_error *error) {
    if (draft && draft->failure.status == THRONG_OK) {
        draft->failure = *error;
    }
    return error->status;
}

throng_status draft_refuse(throng_draft *draft, const char *problem) {
    throng_error error;
    input_error(&error, "draft: %s", problem);
    return draft_fail(draft, &error);
}

void throng_draft_destroy(throng_draft *draft) {
    if (draft) {
        memory_release(draft->changes.items);
        file_set_destroy(&draft->files);
        arena_destroy(&draft->storage);
        memory_release(draft);
    }
}

static throng_status add_change(throng_draft *draft, change given, size_t item_size) {
    if (!draft || !given.path || (!given.value && given.count > 0)) {
        return draft_refuse(draft, "a path or its value is NULL");
    }
    ENTER_LIBRARY(draft->allocator);
    given.path = arena_copy_text(&draft->storage, given.path, strlen(given.path));
    given.value = arena_copy(&draft->storage, given.value, given.count, item_size);
    change *room = given.path && given.value ? array_push(&draft->changes, sizeof *room) : NULL;
    if (!room) {
        throng_error error;
        (void)fail_memory(&error);
        return draft_fail(draft, &error);
    }
    *room = given;
    return THRONG_OK;
}

throng_status throng_draft_set_number(throng_draft *draft, const char *path, double number) {
    return add_change(draft, (change){CHANGE_NUMBER, path, &number, 1}, sizeof number);
}

throng_status throng_draft_set_text(throng_draft *draft, const char *path, const char *text) {
    return add_change(draft, (change){CHANGE_TEXT, path, text, text ? strlen(text) + 1 : 1}, 1);
}

throng_status throng_draft_set_vector(throng_draft *draft, const char *path,
                                      const double vector[3]) {
    return add_change(draft, (change){CHANGE_VECTOR, path, vector, 3}, sizeof(double));
}

throng_status throng_draft_set_points(throng_draft *draft, const char *path, const double *points,
                                      size_t count) {
    if (count > MAX_VALUES / 4) {
        return draft_refuse(draft, "more points than a scene can hold");
    }
    return add_change(draft, (change){CHANGE_POINTS, path, points, 3 * count}, sizeof(double));
}

throng_status throng_draft_set_yaml(throng_draft *draft, const char *path, const char *yaml) {
    return add_change(draft, (change){CHANGE_YAML, path, yaml, yaml ? strlen(yaml) + 1 : 1}, 1);
}

throng_status throng_draft_add_file(throng_draft *draft, const char *name, const void *bytes,
                                    size_t size) {
    if (!draft || !name || !bytes) {
        return draft_refuse(draft, "a file's name or its bytes are NULL");
    }
    ENTER_LIBRARY(draft->allocator);
    throng_error error;
    char *text = NULL;
    if (text_decode(bytes, size, MAX_TABLE_BYTES, name, &text, &error) != THRONG_OK ||
        file_set_put_text(&draft->files, name, text, &error) != THRONG_OK) {
        return draft_fail(draft, &error);
    }
    return THRONG_OK;
}

/* ---- Applying them --------------------------------------------------------------------------- */

typedef struct value_maker {
    const tree_source *source;
    arena *storage;
    growing_array flat_vectors; /* pointers to those whose z is 0 */
    throng_error *error;
} value_maker;

static throng_status make_node(value_maker *maker, node_kind kind, const char *text, node **made) {
    node fresh = {.source = maker->source, .kind = (uint8_t)kind};
    fresh.text = text ? arena_copy_text(maker->storage, text, strlen(text)) : NULL;
    *made = arena_copy(maker->storage, &fresh, 1, sizeof fresh);
    return *made && (fresh.text || !text) ? THRONG_OK : fail_memory(maker->error);
}

static throng_status make_number(value_maker *maker, double number, node **made) {
    char text[NUMBER_ROOM];
    text_from_number(number, text);
    return make_node(maker, NODE_TEXT, text, made);
}

static throng_status make_vector(value_maker *maker, const double vector[3], node **made) {
    TRY(make_node(maker, NODE_LIST, NULL, made));
    node **link = &(*made)->first;
    for (int axis = 0; axis < 3; axis++, link = &(*link)->next) {
        TRY(make_number(maker, vector[axis], link));
        (*link)->parent = *made;
    }
    if (vector[2] == 0) {
        node **y = (node **)array_push(&maker->flat_vectors, sizeof(node *));
        if (!y) {
            return fail_memory(maker->error);
        }
        *y = (*made)->first->next;
    }
    return THRONG_OK;
}

static throng_status make_points(value_maker *maker, const change *given, node **made) {
    TRY(make_node(maker, NODE_LIST, NULL, made));
    node **link = &(*made)->first;
    for (size_t i = 0; i < given->count; i += 3, link = &(*link)->next) {
        TRY(make_vector(maker, (const double *)given->value + i, link));
        (*link)->parent = *made;
    }
    return THRONG_OK;
}

static throng_status make_value(value_maker *maker, const change *given, node **made) {
    switch (given->kind) {
    case CHANGE_NUMBER:
        return make_number(maker, *(const double *)given->value, made);
    case CHANGE_TEXT:
        if (!text_is_utf8(given->value, given->count)) {
            return FAIL_AT(maker->error, &(node){.source = maker->source}, "expected UTF-8");
        }
        return make_node(maker, NODE_TEXT, given->value, made);
    case CHANGE_VECTOR:
        return make_vector(maker, given->value, made);
    case CHANGE_POINTS:
        return make_points(maker, given, made);
    default:
        return tree_parse(given->value, maker->source, maker->storage, made, maker->error);
    }
}

/* NULL if memory has run out. */
static const tree_source *source_for(const revision *work, const char *path) {
    scene_document *document = work->document;
    if (!*path && !work->origin) {
        return document->source; /* a whole scene's text has lines for messages to point at */
    }
    tree_source *source =
        tree_source_create(path, work->origin ? SOURCE_EDIT : SOURCE_DRAFT, &document->storage);
    if (source) {
        source->edit = document->edit;
    }
    return source;
}

static throng_status apply_changes(revision *work, const throng_draft *draft, value_maker *maker) {
    const change *changes = draft->changes.items;
    for (const change *given = changes; given < changes + draft->changes.count; given++) {
        maker->source = source_for(work, given->path);
        if (!maker->source) {
            return fail_memory(maker->error);
        }
        node *value = NULL;
        TRY(make_value(maker, given, &value));
        TRY(tree_edit_set(&work->edit, given->path, value, maker->error));
    }
    return THRONG_OK;
}

/* Only once all is in does the tree say how many components a vector has. */
static void flatten_vectors(const value_maker *maker, const node *root) {
    uint64_t dims = 2;
    (void)read_whole(node_get(root, "dims"), 2, 3, &dims, NULL);
    node *const *ys = (node *const *)maker->flat_vectors.items;
    for (size_t i = 0; dims == 2 && i < maker->flat_vectors.count; i++) {
        ys[i]->next = NULL;
    }
}

throng_status revision_apply_draft(revision *work, const throng_draft *draft, throng_error *error) {
    if (!draft) {
        return THRONG_OK;
    }
    if (draft->failure.status != THRONG_OK) {
        return FAIL(error, draft->failure.status, "%s", draft->failure.message);
    }
    for (size_t i = 0; i < draft->files.files.count; i++) {
        TRY(file_set_put(&work->document->files, file_set_at(&draft->files, i), error));
    }
    value_maker maker = {.storage = &work->document->storage, .error = error};
    throng_status status =
        draft->changes.count > 0 ? apply_changes(work, draft, &maker) : THRONG_OK;
    flatten_vectors(&maker, work->document->root);
    memory_release(maker.flat_vectors.items);
    return status;
}
