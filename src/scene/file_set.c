#include "scene/file_set.h"

#include "support/digest.h"
#include "support/memory.h"

/* Takes over `text`, even if it fails. */
static throng_status file_create(const char *name, char *text, document_file **file,
                                 throng_error *error) {
    document_file *made = memory_zeroed(1, sizeof *made);
    char *own_name = memory_copy_text(name);
    if (!made || !own_name) {
        memory_release(made);
        memory_release(own_name);
        memory_release(text);
        return fail_memory(error);
    }
    atomic_init(&made->references, 1);
    made->name = own_name;
    made->text = text;
    made->length = strlen(text);
    made->digest = digest_bytes(digest_text(0, name), text, made->length);
    *file = made;
    return THRONG_OK;
}

void file_release(document_file *file) {
    if (file && atomic_fetch_sub(&file->references, 1) == 1) {
        memory_release(file->name);
        memory_release(file->path);
        memory_release(file->text);
        memory_release(file);
    }
}

static document_file **slot_named(const file_set *set, const char *name) {
    document_file **files = (document_file **)set->files.items;
    for (size_t i = 0; i < set->files.count; i++) {
        if (strcmp(files[i]->name, name) == 0) {
            return &files[i];
        }
    }
    return NULL;
}

const document_file *file_set_find(const file_set *set, const char *name) {
    document_file **slot = slot_named(set, name);
    return slot ? *slot : NULL;
}

static throng_status append_file(file_set *set, document_file *file, throng_error *error) {
    document_file **slot = (document_file **)array_push(&set->files, sizeof(document_file *));
    if (!slot) {
        return fail_memory(error);
    }
    atomic_fetch_add(&file->references, 1);
    *slot = file;
    return THRONG_OK;
}

throng_status file_set_put(file_set *set, document_file *file, throng_error *error) {
    document_file **slot = slot_named(set, file->name);
    if (!slot) {
        return append_file(set, file, error);
    }
    atomic_fetch_add(&file->references, 1);
    file_release(*slot);
    *slot = file;
    return THRONG_OK;
}

throng_status file_set_put_text(file_set *set, const char *name, char *text, throng_error *error) {
    document_file *file = NULL;
    TRY(file_create(name, text, &file, error));
    throng_status status = file_set_put(set, file, error);
    file_release(file);
    return status;
}

throng_status file_set_put_read(file_set *set, const char *name, const char *path, char *text,
                                throng_error *error) {
    TRY(file_set_put_text(set, name, text, error));
    document_file *file = *slot_named(set, name);
    file->path = memory_copy_text(path);
    return file->path ? THRONG_OK : fail_memory(error);
}

throng_status file_set_copy(const file_set *set, file_set *copy, throng_error *error) {
    for (size_t i = 0; i < set->files.count; i++) {
        TRY(append_file(copy, file_set_at(set, i), error));
    }
    return THRONG_OK;
}

uint64_t file_set_digest(const file_set *set) {
    uint64_t sum = 0;
    for (size_t i = 0; i < set->files.count; i++) {
        sum += file_set_at(set, i)->digest;
    }
    return sum;
}

void file_set_destroy(file_set *set) {
    for (size_t i = 0; i < set->files.count; i++) {
        file_release(file_set_at(set, i));
    }
    memory_release(set->files.items);
    *set = (file_set){0};
}
