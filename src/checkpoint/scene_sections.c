/* The scene in a checkpoint: its document, which goes through the ordinary reader again. */
#include "checkpoint/sections.h"

#include "scene/edit/revision.h"
#include "scene/scene_limits.h"
#include "support/digest.h"
#include "support/memory.h"

enum {
    KIND_BITS = 3,
    FROM_EDIT = 4,
    HAS_LINE = 8,
    HAS_HANDLE = 16,
    /* An edit may put the deepest value at the end of the longest path. */
    DEEPEST_VALUE = 2 * MAX_NESTING + 1
};

#define NOT_SCALED UINT32_MAX
#define FARTHEST_ORIGIN 1e15

_Static_assert(NODE_EMPTY == 0 && NODE_TEXT == 1 && NODE_LIST == 2 && NODE_MAP == 3,
               "these numbers are part of the format");

static uint64_t fingerprint_of(const throng_scene *scene) {
    return digest_bytes(document_digest(scene->document), scene->origin, sizeof scene->origin);
}

/* ---- Writing --------------------------------------------------------------------------------- */

static void write_value(byte_writer *out, const node *at) {
    unsigned flags = at->kind;
    flags |= at->source->kind == SOURCE_EDIT ? FROM_EDIT : 0;
    flags |= at->source->kind == SOURCE_FILE ? HAS_LINE : 0;
    flags |= at->handle ? HAS_HANDLE : 0;
    put_whole(out, flags, 1);
    if (flags & HAS_LINE) {
        put_whole(out, at->line, sizeof(uint32_t));
    }
    if (flags & HAS_HANDLE) {
        put_whole(out, at->handle, sizeof(uint64_t));
    }
    if (at->kind == NODE_TEXT) {
        put_text(out, at->text);
    } else if (at->kind != NODE_EMPTY) {
        put_whole(out, node_count(at), sizeof(uint32_t));
    }
    for (const node *child = at->first; child; child = child->next) {
        if (at->kind == NODE_MAP) {
            put_text(out, child->key);
        }
        write_value(out, child);
    }
}

void write_scene_sections(byte_writer *out, const throng_scene *scene) {
    const scene_document *document = scene->document;
    size_t start = section_begin(out, SECTION_SCENE);
    put_whole(out, SCENE_VERSION, sizeof(uint32_t));
    put_whole(out, fingerprint_of(scene), sizeof(uint64_t));
    for (int axis = 0; axis < 3; axis++) {
        put_real(out, scene->origin[axis], sizeof(double));
    }
    put_text(out, document->source->name);
    put_whole(out, document->is_scaled ? document->scaled_agents : NOT_SCALED, sizeof(uint32_t));
    put_whole(out, document->last_handle, sizeof(uint64_t));
    write_value(out, document->root);
    section_end(out, start);

    start = section_begin(out, SECTION_FILES);
    for (size_t i = 0; i < document->files.files.count; i++) {
        put_text(out, file_set_at(&document->files, i)->name);
        put_text(out, file_set_at(&document->files, i)->text);
    }
    section_end(out, start);
}

/* ---- Reading --------------------------------------------------------------------------------- */

typedef struct tree_reader {
    byte_reader *in;
    scene_document *document;
    uint64_t last_handle;
    throng_error *error;
} tree_reader;

static throng_status read_words(const tree_reader *reader, const char **text) {
    *text = take_text_into(reader->in, &reader->document->storage);
    if (!*text) {
        return fail_memory(reader->error);
    }
    return text_is_utf8(*text, strlen(*text))
               ? THRONG_OK
               : FAIL_UNSOUND(reader->error, "its scene is not in UTF-8");
}

static throng_status read_handle(tree_reader *reader, node *at) {
    at->handle = take_whole(reader->in, sizeof at->handle);
    bool is_in_order =
        at->handle > reader->last_handle && at->handle <= reader->document->last_handle;
    reader->last_handle = at->handle;
    return is_in_order ? THRONG_OK
                       : FAIL_UNSOUND(reader->error, "its obstacles' handles are out of order");
}

/* Scenes could once write a whole number as 500.000, which is now refused as ambiguous. */
static void drop_zero_decimals(node *at) {
    static const char *const wholes[] = {"version", "dims",  "seed",  "steps",
                                         "count",   "total", "agent", "max_neighbours"};
    char *decimals = may_be_thousands(at->text) ? strstr(at->text, ".000") : NULL;
    for (size_t k = 0; decimals && at->key && k < sizeof wholes / sizeof *wholes; k++) {
        if (same_key(at->key, wholes[k])) {
            *decimals = '\0';
        }
    }
}

static throng_status read_value(tree_reader *reader, unsigned depth, node *at) {
    byte_reader *in = reader->in;
    uint64_t flags = take_whole(in, 1);
    if (in->failed || flags >= (uint64_t)2 * HAS_HANDLE || depth > DEEPEST_VALUE) {
        return FAIL_UNSOUND(reader->error, "a value in its scene is malformed");
    }
    at->kind = flags & KIND_BITS;
    at->source = flags & FROM_EDIT ? &from_edit : &from_draft;
    if (flags & HAS_LINE) {
        at->source = reader->document->source;
        at->line = take_word(in);
    }
    if (flags & HAS_HANDLE) {
        TRY(read_handle(reader, at));
    }
    if (at->kind == NODE_TEXT) {
        TRY(read_words(reader, &at->text));
        drop_zero_decimals(at);
        return THRONG_OK;
    }
    node **link = &at->first;
    for (uint32_t left = at->kind == NODE_EMPTY ? 0 : take_word(in); left > 0; left--) {
        node *child = *link = arena_allocate(&reader->document->storage, 1, sizeof(node));
        if (!child) {
            return fail_memory(reader->error);
        }
        *child = (node){.parent = at, .source = at->source};
        if (at->kind == NODE_MAP) {
            TRY(read_words(reader, &child->key));
        }
        TRY(read_value(reader, depth + 1, child));
        link = &child->next;
    }
    return THRONG_OK;
}

static throng_status read_files(byte_reader *in, scene_document *document, throng_error *error) {
    while (in->left > 0) {
        const char *name = take_text_into(in, &document->storage);
        size_t length = 0;
        const char *bytes = take_text(in, &length);
        if (!text_is_utf8(bytes, length)) {
            return FAIL_UNSOUND(error, "a file in it is not in UTF-8");
        }
        char *text = name ? memory_copy_chars(bytes, length) : NULL;
        if (!text) {
            return fail_memory(error);
        }
        TRY(file_set_put_text(&document->files, name, text, error));
    }
    return section_check(in, SECTION_FILES, error);
}

static throng_status read_document(byte_reader *sections, revision *work, throng_scene **scene,
                                   throng_error *error) {
    byte_reader *in = &sections[SECTION_SCENE];
    scene_document *document = work->document;
    document->scaled_agents = take_word(in);
    document->is_scaled = document->scaled_agents != NOT_SCALED;
    document->last_handle = take_whole(in, sizeof document->last_handle);
    if (document->last_handle > INT64_MAX) {
        return FAIL_UNSOUND(error, "it has used up its obstacles' handles");
    }
    tree_reader reader = {.in = in, .document = document, .error = error};
    TRY(read_value(&reader, 0, document->root));
    TRY(section_check(in, SECTION_SCENE, error));
    TRY(read_files(&sections[SECTION_FILES], document, error));

    throng_status status = revision_read(work, scene, error);
    if (status == THRONG_ERROR_INPUT && error) {
        input_error(error, "the checkpoint's scene cannot be read: %s", error->message);
    }
    return status;
}

throng_status read_scene_sections(byte_reader *sections, const throng_scene *running,
                                  throng_scene **scene, throng_error *error) {
    byte_reader *in = &sections[SECTION_SCENE];
    uint32_t version = take_word(in);
    if (version > SCENE_VERSION) {
        return FAIL_INPUT(
            error, "the checkpoint's scene has version %u, which needs a newer Throng", version);
    }
    uint64_t fingerprint = take_whole(in, sizeof fingerprint);
    if (running && fingerprint == fingerprint_of(running)) {
        *scene = scene_retain(running);
        return THRONG_OK;
    }
    double origin[3];
    for (int axis = 0; axis < 3; axis++) {
        origin[axis] = take_real(in, sizeof(double));
        if (!(fabs(origin[axis]) <= FARTHEST_ORIGIN)) {
            return FAIL_UNSOUND(error, "its origin is out of range");
        }
    }
    arena scratch = {0};
    const char *name = take_text_into(in, &scratch);
    revision work;
    throng_status status = name ? revision_begin_new(name, &work, error) : fail_memory(error);
    arena_destroy(&scratch);
    TRY(status);
    work.origin = origin;
    work.running = running;
    work.is_sealed = true;
    return revision_end(&work, read_document(sections, &work, scene, error));
}
