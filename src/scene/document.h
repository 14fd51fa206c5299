/* All that a scene is read from: its tree, with every edit so far, and the files that it names. A
 * scene keeps its document, so that it can be edited and saved without going back to the disk. */
#ifndef THRONG_SCENE_DOCUMENT_H
#define THRONG_SCENE_DOCUMENT_H

#include "scene/file_set.h"
#include "scene/input/tree.h"

#include <stdatomic.h>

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
