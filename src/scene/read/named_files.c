/* The files that a scene names. */
#include "scene/read/reader.h"

#include "scene/input/paths.h"
#include "scene/scene_limits.h"

#include <sys/stat.h>

/* A file that is too large by itself is refused as it is opened. */
static throng_status check_room_for_file(const scene_reader *reader, const node *at,
                                         const char *path, size_t max_bytes) {
    const file_set *held = &reader->scene->document->files;
    if (held->files.count >= MAX_FILES) {
        return FAIL_AT(reader->error, at, "more files than the limit of %d", MAX_FILES);
    }
    struct stat facts;
    size_t size = stat(path, &facts) == 0 ? (size_t)facts.st_size : 0;
    size = size <= max_bytes ? size : 0;
    for (size_t i = 0; i < held->files.count; i++) {
        size += file_set_at(held, i)->length;
    }
    if (size > MAX_FILE_BYTES_IN_ALL) {
        return FAIL_AT(reader->error, at, "brings the scene's files above the limit of %zu MiB",
                       MAX_FILE_BYTES_IN_ALL / MEBIBYTE);
    }
    return THRONG_OK;
}

/* Brings a file from the disk into the document, which keeps it from then on. */
static throng_status fetch_file(const scene_reader *reader, const node *at, const char **path,
                                size_t max_bytes) {
    if (reader->is_sealed) {
        return FAIL_AT(reader->error, at, "the file \"%.200s\" is not included", at->text);
    }
    TRY(node_blame(reader->error, at,
                   path_find(reader->name, at->text, reader->scratch, path, reader->error)));
    TRY(check_room_for_file(reader, at, *path, max_bytes));
    char *text = NULL;
    TRY(node_blame(reader->error, at, text_read_file(*path, max_bytes, &text, reader->error)));
    return file_set_put_read(&reader->scene->document->files, at->text, *path, text, reader->error);
}

throng_status find_named_file(const scene_reader *reader, const node *at, size_t max_bytes,
                              const char **path, const document_file **file) {
    *path = path_beside(reader->name, at->text, reader->scratch);
    if (!*path) {
        return fail_memory(reader->error);
    }
    const file_set *files = &reader->scene->document->files;
    if (!file_set_find(files, at->text)) {
        TRY(fetch_file(reader, at, path, max_bytes));
    }
    *file = file_set_find(files, at->text);
    if ((*file)->path) {
        *path = (*file)->path;
    }
    if ((*file)->length > max_bytes) {
        return FAIL_AT(reader->error, at, "%s: larger than the limit of %zu MiB", *path,
                       max_bytes / MEBIBYTE);
    }
    return THRONG_OK;
}
