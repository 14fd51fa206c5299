/* The folder of a ParaView series. It fills under a temporary name, and then changes places with
 * the old one. A function that fails sets errno. */
#ifndef THRONG_OUTPUT_FRAME_FOLDER_H
#define THRONG_OUTPUT_FRAME_FOLDER_H

#include <dirent.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define WALLS_NAME "walls.vtp"

typedef struct file_name {
    char text[48];
} file_name;

file_name frame_name(uint64_t number);

/* Start from all zeros. */
typedef struct frame_folder {
    char temporary[PATH_MAX];
    DIR *files;   /* that folder, open */
    bool is_kept; /* discarding leaves it alone */
} frame_folder;

/* Fails if what is at `path` could not be replaced. Call frame_folder_discard even so. */
bool frame_folder_begin(frame_folder *folder, const char *path);

/* Closing takes NULL for a failure too, and removes a file that is not whole. */
FILE *frame_folder_create(const frame_folder *folder, const char *name);
bool frame_folder_close(const frame_folder *folder, const char *name, FILE *stream);

/* Puts the folder at `path` and renames the list of its frames, or else does neither. The old
 * folder's frames go, and its other files move over. */
bool frame_folder_commit(frame_folder *folder, const char *path, const char *new_list,
                         const char *list);

void frame_folder_discard(frame_folder *folder);

#endif
