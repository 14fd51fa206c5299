/* All that a scene is read from: its tree, with every edit so far, and the files that it names. A
 * scene keeps its document, so that it can be edited and saved without going back to the disk. */
#ifndef THRONG_SCENE_DOCUMENT_H
#define THRONG_SCENE_DOCUMENT_H

#include "scene/input/tree.h"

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

/* Takes over `text`, even if it fails. */
throng_status file_create(const char *name, char *text, document_file **file, throng_error *error);
void file_release(document_file *file);

/* Start from {0}. */
typedef struct file_set {
    growing_array files; /* of pointers */
} file_set;

static inline document_file *file_set_at(const file_set *set, size_t index) {
    return ((document_file **)set->files.items)[index];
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
uint64_t file_set_digest(const file_set *set);
void file_set_destroy(file_set *set);

typedef struct scene_document {
    atomic_uint references;
    const tree_source *source; /* the scene's file, from whose folder relative paths start */
    node *root;
    file_set files;
    bool is_scaled;
    uint32_t scaled_agents;
    uint64_t last_handle; /* of an obstacle */
    uint64_t edit;        /* counts from 1, and starts again in a copy */
    arena storage;
    size_t tidy_size; /* of `storage`, before edits left dead nodes in it */
} scene_document;

/* An empty map, under the name of a file. */
throng_status document_create(const char *name, scene_document **document, throng_error *error);
throng_status document_copy(const scene_document *document, scene_document **copy,
                            throng_error *error);
void document_release(scene_document *document);

/* Gives a handle to each obstacle that has none. Handles rise along the list. */
void document_number_obstacles(scene_document *document);

/* Forgets the files that no value in the tree names. */
void document_drop_unnamed_files(scene_document *document);

/* Once a scene has been read from the document, this only reads it. */
uint64_t document_digest(const scene_document *document);

#endif
