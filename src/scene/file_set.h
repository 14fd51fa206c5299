/* The files that a scene names, held in memory. */
#ifndef THRONG_SCENE_FILE_SET_H
#define THRONG_SCENE_FILE_SET_H

#include "support/array.h"
#include "support/error.h"

#include <stdatomic.h>

/* It never changes, and documents share it. */
typedef struct document_file {
    atomic_uint references;
    char *name; /* as the scene writes it */
    char *path; /* where it was read from, or NULL if not from the disk */
    char *text; /* decoded, as by text_decode */
    size_t length;
    uint64_t digest;
} document_file;

typedef struct file_entry {
    document_file *file;
    bool is_marked;
} file_entry;

/* Start from {0}. */
typedef struct file_set {
    growing_array files; /* of entries, in order of name */
} file_set;

static inline document_file *file_set_at(const file_set *set, size_t index) {
    return ((const file_entry *)set->files.items)[index].file;
}

const document_file *file_set_find(const file_set *set, const char *name);

/* Takes a reference to `file`, which replaces any of the same name. */
throng_status file_set_put(file_set *set, document_file *file, throng_error *error);
/* The same for a file that is made from `text`, which it takes over even if it fails. */
throng_status file_set_put_text(file_set *set, const char *name, char *text, throng_error *error);
/* And for one that was read from the disk. */
throng_status file_set_put_read(file_set *set, const char *name, const char *path, char *text,
                                throng_error *error);
throng_status file_set_copy(const file_set *set, file_set *copy, throng_error *error);

/* A sweep drops every file whose name has not been marked since the last. */
void file_set_mark(file_set *set, const char *name);
void file_set_sweep(file_set *set);

uint64_t file_set_digest(const file_set *set);
void file_set_destroy(file_set *set);

#endif
