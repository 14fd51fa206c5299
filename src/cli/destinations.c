#include "cli/destinations.h"

#include "cli/interrupt.h"
#include "cli/json.h"
#include "output/partial.h"

#include <stdlib.h>
#include <sys/stat.h>

destinations destinations_begin(const arguments *given, const throng_scene *scene) {
    return (destinations){
        .given = given,
        .scene = scene,
        .claimed = (const output_file **)allocate(given->value_count, sizeof(output_file *)),
        .summary_stream = stdout,
    };
}

void destinations_destroy(destinations *all) {
    free((void *)all->claimed);
}

static exit_status spare(const output_file *file, const char *input, const char *what) {
    if (input && output_file_replaces(file, input)) {
        return FAIL_WITH(STATUS_BAD_INPUT, "%s is %s, and will not be overwritten", file->path,
                         what);
    }
    return STATUS_OK;
}

static exit_status spare_inputs(const destinations *all, const output_file *file) {
    for (size_t i = 0; i < all->given->operand_count; i++) {
        REQUIRE(spare(file, all->given->operands[i], "the scene"));
    }
    for (size_t i = 0; all->scene && throng_scene_file_path(all->scene, i); i++) {
        REQUIRE(spare(file, throng_scene_file_path(all->scene, i), "read by the scene"));
    }
    return spare(file, all->resumed, "the checkpoint");
}

/* No signal may find the temporary there. But one must be able to end the wait for a pipe's reader.
 */
static bool open_postponed(output_file *file, const char *path, output_error *error) {
    struct stat old;
    if (stat(path, &old) == 0 && S_ISFIFO(old.st_mode)) {
        return output_file_open(file, path, error);
    }
    lock_files();
    bool is_open = output_file_open(file, path, error);
    output_file_postpone(file);
    unlock_files();
    return is_open;
}

exit_status destination_claim(destinations *all, output_file *file, const char *path) {
    if (!path) {
        return STATUS_OK;
    }
    output_error error;
    restore_output(); /* so that /dev/stdout is known for what it is */
    bool is_open = open_postponed(file, path, &error);
    bool wants_json = option_given(all->given, &json_option);
    if (wants_json) {
        divert_output();
    }
    if (!is_open) {
        return report_output_error(&error);
    }
    REQUIRE(spare_inputs(all, file));
    for (size_t i = 0; i < all->count; i++) {
        if (output_files_collide(file, all->claimed[i])) {
            return FAIL_WITH(STATUS_BAD_INPUT, "two outputs both name %s", path);
        }
    }
    all->claimed[all->count++] = file;
    if (file->is_standard_output) {
        if (wants_json) {
            return FAIL_WITH(STATUS_BAD_INPUT, "%s is standard output, which --json needs alone",
                             path);
        }
        all->summary_stream = stderr;
    }
    /* A full disk still takes an empty file. */
    if (!output_file_keep_room(file, 1)) {
        (void)output_file_fail(file, &error);
        return report_output_error(&error);
    }
    return STATUS_OK;
}

exit_status destination_start(output_file *file) {
    /* The file may be the terminal. */
    clear_passing_line();
    output_error error;
    return output_file_start(file, &error) ? STATUS_OK : report_output_error(&error);
}

exit_status destination_commit(output_file *file, bool is_cut_short) {
    output_error error;
    partial_name aside;
    const char *path = file->path;
    bool steps_aside = is_cut_short && output_file_replaces(file, path);
    if ((steps_aside && !take_partial_name(file, &aside, &error)) ||
        !output_file_commit(file, &error)) {
        return report_output_error(&error);
    }
    if (steps_aside) {
        notice("%s stays as it was; the new file is %s", path, aside.text);
    }
    return STATUS_OK;
}
