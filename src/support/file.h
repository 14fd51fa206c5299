/* Writing a file so that a failure never damages the one that was there.
 *
 * The text goes to a temporary beside the file, which takes its place once it is whole. A symbolic
 * link is followed, not replaced. Devices, pipes and open descriptors are written directly. */
#ifndef THRONG_SUPPORT_FILE_H
#define THRONG_SUPPORT_FILE_H

#include <stdbool.h>
#include <stdio.h>

typedef struct output_error {
    char message[4352];
} output_error;

__attribute__((format(printf, 2, 3))) void output_error_set(output_error *error, const char *format,
                                                            ...);

/* Sets the error and yields false. A macro, so that analysers see the false. */
#define OUTPUT_FAIL(error, ...) (output_error_set(error, __VA_ARGS__), false)

/* All zeros is a file that is not open. */
typedef struct output_file {
    FILE *stream;
    const char *path; /* as the user gave it; must outlive the file */
    char *target;     /* with links followed; NULL when writing directly, as is the next */
    char *temporary;
    bool is_standard_output;
} output_file;

bool output_file_open(output_file *file, const char *path, output_error *error);

/* Reports errno, and returns false. */
bool output_file_fail(const output_file *file, output_error *error);

/* Hands what has been written to the system, and reports any write that failed. */
bool output_file_flush(output_file *file, output_error *error);

/* Closes the file, whatever the result, and puts it in place if it is whole. */
bool output_file_commit(output_file *file, output_error *error);

/* Does nothing to a file that is not open. */
void output_file_discard(output_file *file);

/* Whether committing one would overwrite the other. */
bool output_files_collide(const output_file *a, const output_file *b);
bool output_file_replaces(const output_file *file, const char *path);

#endif
