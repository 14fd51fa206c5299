#include "scene/file_set.h"

#include "scene/input/text.h"
#include "scene/scene_limits.h"
#include "support/array.h"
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

static void file_release(document_file *file) {
    if (file && atomic_fetch_sub(&file->references, 1) == 1) {
        memory_release(file->name);
        memory_release(file->path);
        memory_release(file->text);
        memory_release(file);
    }
}

/* Where a file of this name is, or belongs. */
static size_t place_for(const file_set *set, const char *name) {
    size_t low = 0;
    for (size_t high = set->files.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(file_set_at(set, middle)->name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static file_entry *entry_named(const file_set *set, const char *name) {
    size_t place = place_for(set, name);
    bool is_there = place < set->files.count && strcmp(file_set_at(set, place)->name, name) == 0;
    return is_there ? (file_entry *)set->files.items + place : NULL;
}

const document_file *file_set_find(const file_set *set, const char *name) {
    const file_entry *entry = entry_named(set, name);
    return entry ? entry->file : NULL;
}

static throng_status insert_file(file_set *set, size_t place, document_file *file,
                                 throng_error *error) {
    if (set->files.count == MAX_FILES) {
        return FAIL_INPUT(error, "%s: more files than the limit of %d", file->name, MAX_FILES);
    }
    if (!array_push(&set->files, sizeof(file_entry))) {
        return fail_memory(error);
    }
    file_entry *entry = (file_entry *)set->files.items + place;
    memmove(entry + 1, entry, (set->files.count - 1 - place) * sizeof *entry);
    atomic_fetch_add(&file->references, 1);
    *entry = (file_entry){.file = file};
    return THRONG_OK;
}

throng_status file_set_put(file_set *set, document_file *file, throng_error *error) {
    file_entry *entry = entry_named(set, file->name);
    if (!entry) {
        return insert_file(set, place_for(set, file->name), file, error);
    }
    atomic_fetch_add(&file->references, 1);
    file_release(entry->file);
    entry->file = file;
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
    document_file *file = entry_named(set, name)->file;
    file->path = memory_copy_text(path);
    return file->path ? THRONG_OK : fail_memory(error);
}

throng_status file_set_copy(const file_set *set, file_set *copy, throng_error *error) {
    for (size_t i = 0; i < set->files.count; i++) {
        TRY(insert_file(copy, i, file_set_at(set, i), error));
    }
    return THRONG_OK;
}

void file_set_mark(file_set *set, const char *name) {
    file_entry *entry = entry_named(set, name);
    if (entry) {
        entry->is_marked = true;
    }
}

void file_set_sweep(file_set *set) {
    file_entry *entries = set->files.items;
    size_t kept = 0;
    for (size_t i = 0; i < set->files.count; i++) {
        if (entries[i].is_marked) {
            entries[kept++] = (file_entry){.file = entries[i].file};
        } else {
            file_release(entries[i].file);
        }
    }
    set->files.count = kept;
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
