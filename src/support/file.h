/* Writing a file so that a failure never damages the one that was there.
 *
 * The text goes to a temporary beside the file, which takes its place once it is whole. A symbolic
 * link is followed, not replaced. Devices, pipes and open descriptors are written directly. */
#ifndef THRONG_SUPPORT_FILE_H
#define THRONG_SUPPORT_FILE_H

#include <stdbool.h>
#include <stdint.h>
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
    char *target;     /* with links followed; NULL when writing directly */
    char *temporary;  /* NULL then too, and while the file is postponed */
    bool is_standard_output;
} output_file;

bool output_file_open(output_file *file, const char *path, output_error *error);

/* For a file that is written later. Until output_file_start its temporary has no name, and so is
 * not left behind however the program ends. These three do nothing to a file written directly. */
void output_file_postpone(output_file *file);
bool output_file_start(output_file *file, output_error *error);

/* Holds space on the disk, if the file is postponed. False, with errno, if there is not so much. */
bool output_file_keep_room(output_file *file, uint64_t bytes);

/* Reports errno, and returns false. */
bool output_file_fail(const output_file *file, output_error *error);

/* Hands what has been written to the system, and reports any write that failed. */
bool output_file_flush(output_file *file, output_error *error);

/* Closes the stream, whatever the result, once all is on the disk. The temporary stays. */
bool output_file_close(output_file *file, output_error *error);

/* Closes the file if need be, and puts it in place if it is whole. Either way it is done with. */
bool output_file_commit(output_file *file, output_error *error);

/* Does nothing to a file that is not open. */
void output_file_discard(output_file *file);

/* Whether committing one would overwrite the other, or their texts would mingle. */
bool output_files_collide(const output_file *a, const output_file *b);
bool output_file_replaces(const output_file *file, const char *path);

#endif
