/* The files that a command is to write. Each is claimed before any work is done, and written and
 * put in place later. These functions report their own failures. */
#ifndef THRONG_CLI_DESTINATIONS_H
#define THRONG_CLI_DESTINATIONS_H

#include "cli/usage/options.h"
#include "support/file.h"

typedef struct destinations {
    const arguments *given;    /* its operands are scenes */
    const throng_scene *scene; /* or NULL */
    const char *resumed;       /* a checkpoint to spare, or NULL */
    const output_file **claimed;
    size_t count;
    FILE *summary_stream; /* standard error if one of the files is standard output */
} destinations;

destinations destinations_begin(const arguments *given, const throng_scene *scene);
void destinations_destroy(destinations *all);

/* Refuses a path that cannot be written, or that is an input, or another output, or standard
 * output while --json needs that. It does nothing if `path` is NULL. The file must not move, and
 * is postponed. Call output_file_discard whatever the result. */
exit_status destination_claim(destinations *all, output_file *file, const char *path);

/* Call this before writing to the file. */
exit_status destination_start(output_file *file);

/* What a failure has cut short replaces no file, and takes a partial name instead. */
exit_status destination_commit(output_file *file, bool is_cut_short);

static inline exit_status report_output_error(const output_error *error) {
    return FAIL_WITH(STATUS_FAILED, "%s", error->message);
}

#endif
