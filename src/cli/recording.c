#include "cli/recording.h"

#include "cli/json.h"
#include "cli/setup.h"
#include "output/csv.h"

const option state_out_option = {
    .name = "state-out",
    .kind = OPTION_TEXT,
    .placeholder = "FILE",
    .help = "Write the final state as CSV",
};

const option trajectory_option = {
    .name = "trajectory",
    .kind = OPTION_TEXT,
    .placeholder = "FILE",
    .help = "Record the run, in the format of the extension: .csv",
};

const option every_option = {
    .name = "every",
    .kind = OPTION_NUMBER,
    .placeholder = "N",
    .help = "Record the start and every Nth step [1]",
    .least = 1,
    .most = UINT64_MAX,
};

static exit_status report_output_error(const output_error *error) {
    return FAIL_WITH(STATUS_FAILED, "%s", error->message);
}

static exit_status open_trajectory(recording *files, const arguments *given) {
    const char *path = option_text(given, &trajectory_option);
    if (!path) {
        return option_given(given, &every_option)
                   ? FAIL_WITH(STATUS_BAD_INPUT, "--every needs --trajectory")
                   : STATUS_OK;
    }
    output_error error;
    const trajectory_format *format = trajectory_format_for(path, &error);
    if (!format) {
        return FAIL_WITH(STATUS_BAD_INPUT, "%s", error.message);
    }
    uint64_t every = option_number(given, &every_option, 1);
    if (!trajectory_open(&files->trajectory, format, path, every, &error)) {
        return report_output_error(&error);
    }
    return STATUS_OK;
}

exit_status recording_check_destination(recording *files, const output_file *file,
                                        const arguments *given) {
    if (output_file_replaces(file, given->operands[0])) {
        return FAIL_WITH(STATUS_BAD_INPUT, "%s is the scene, and will not be overwritten",
                         file->path);
    }
    if (file->is_standard_output) {
        if (option_given(given, &json_option)) {
            return FAIL_WITH(STATUS_BAD_INPUT, "%s is standard output, which --json needs alone",
                             file->path);
        }
        files->summary_stream = stderr;
    }
    return STATUS_OK;
}

exit_status recording_open(recording *files, const arguments *given) {
    *files = (recording){.summary_stream = stdout};
    REQUIRE(open_trajectory(files, given));
    const char *state_path = option_text(given, &state_out_option);
    output_error error;
    if (state_path && !output_file_open(&files->state, state_path, &error)) {
        return report_output_error(&error);
    }

    if (output_files_collide(&files->state, &files->trajectory.file)) {
        return FAIL_WITH(STATUS_BAD_INPUT, "--state-out and --trajectory both name %s", state_path);
    }
    REQUIRE(recording_check_destination(files, &files->state, given));
    return recording_check_destination(files, &files->trajectory.file, given);
}

uint64_t recording_steps_allowed(const recording *files, uint64_t step) {
    uint64_t every = files->trajectory.every;
    return files->trajectory.format ? every - step % every : UINT64_MAX;
}

static exit_status capture(recording *files, const throng_scene *scene, throng_world *world) {
    throng_error error;
    if (frame_capture(&files->frame, scene, world, &error) != THRONG_OK) {
        return report_error(&error);
    }
    /* The file may be the terminal. */
    if (!files->trajectory.file.temporary) {
        clear_passing_line();
    }
    return STATUS_OK;
}

exit_status recording_update(recording *files, const throng_scene *scene, throng_world *world) {
    if (!files->trajectory.format || world_info(world).steps % files->trajectory.every != 0) {
        return STATUS_OK;
    }
    REQUIRE(capture(files, scene, world));
    output_error error;
    if (!trajectory_add_frame(&files->trajectory, &files->frame, &error)) {
        return report_output_error(&error);
    }
    return STATUS_OK;
}

static exit_status write_state(recording *files, const throng_scene *scene, throng_world *world) {
    REQUIRE(capture(files, scene, world));
    csv_write_state(files->state.stream, &files->frame);
    output_error error;
    return output_file_commit(&files->state, &error) ? STATUS_OK : report_output_error(&error);
}

/* If one file fails, the other is still worth having. */
exit_status recording_finish(recording *files, const throng_scene *scene, throng_world *world) {
    exit_status status = STATUS_OK;
    output_error error;
    if (files->trajectory.format && !trajectory_commit(&files->trajectory, &error)) {
        status = report_output_error(&error);
    }
    if (files->state.stream) {
        REQUIRE(write_state(files, scene, world));
    }
    return status;
}

void recording_destroy(recording *files) {
    output_file_discard(&files->state);
    trajectory_discard(&files->trajectory);
    frame_destroy(&files->frame);
}
