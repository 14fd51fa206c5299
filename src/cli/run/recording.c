#include "cli/run/recording.h"

#include "cli/json.h"
#include "cli/run/checkpointing.h"
#include "cli/setup.h"
#include "output/csv.h"
#include "output/heat_map/heat_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* Simulated seconds between the heat map's samples, in which a walker moves less than a body. */
#define SAMPLE_SECONDS 0.2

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
    .help = "Record the run as .csv, .txt (PedPy), .sqlite (JuPedSim) or .pvd (ParaView); may be "
            "repeated",
};

const option every_option = {
    .name = "every",
    .kind = OPTION_NUMBER,
    .placeholder = "N",
    .help = "Record the start and every Nth step [1]",
    .least = 1,
    .most = UINT64_MAX,
};

const option heat_map_option = {
    .name = "heat-map",
    .kind = OPTION_TEXT,
    .placeholder = "FILE.png",
    .help = "Draw the run's mean density on the plan of a 2D scene",
};

static exit_status report_output_error(const output_error *error) {
    return FAIL_WITH(STATUS_FAILED, "%s", error->message);
}

/* ---- Opening --------------------------------------------------------------------------------- */

static bool is_taken(const recording *files, const output_file *file) {
    bool taken = file != &files->state && output_files_collide(file, &files->state);
    taken |= file != &files->heat_map && output_files_collide(file, &files->heat_map);
    for (size_t i = 0; i < files->trajectory_count; i++) {
        const output_file *other = &files->trajectories[i].file;
        taken |= file != other && output_files_collide(file, other);
    }
    return taken;
}

exit_status recording_check_destination(recording *files, const output_file *file,
                                        const arguments *given) {
    if (given->operand_count > 0 && output_file_replaces(file, given->operands[0])) {
        return FAIL_WITH(STATUS_BAD_INPUT, "%s is the scene, and will not be overwritten",
                         file->path);
    }
    const char *resumed = option_text(given, &resume_option);
    bool is_checkpoint = file->path == option_text(given, &checkpoint_option);
    if (resumed && !is_checkpoint && output_file_replaces(file, resumed)) {
        return FAIL_WITH(STATUS_BAD_INPUT, "%s is the checkpoint, and will not be overwritten",
                         file->path);
    }
    if (is_taken(files, file)) {
        return FAIL_WITH(STATUS_BAD_INPUT, "two outputs both name %s", file->path);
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

exit_status check_png_name(const arguments *given, const option *picture) {
    const char *path = option_text(given, picture);
    const char *extension = path ? strrchr(path, '.') : NULL;
    if (extension && !strchr(extension, '/') && strcasecmp(extension, ".png") != 0) {
        return FAIL_WITH(STATUS_BAD_INPUT, "--%s takes the name of a .png file, not '%s'",
                         picture->name, path);
    }
    return STATUS_OK;
}

static exit_status open_file(recording *files, output_file *file, const option *named_by,
                             const arguments *given) {
    const char *path = option_text(given, named_by);
    output_error error;
    if (path && !output_file_open(file, path, &error)) {
        return report_output_error(&error);
    }
    return recording_check_destination(files, file, given);
}

static exit_status open_trajectory(recording *files, const char *path, const throng_scene *scene,
                                   const arguments *given) {
    output_error error;
    const trajectory_format *format = trajectory_format_for(path, scene, &error);
    if (!format) {
        return FAIL_WITH(STATUS_BAD_INPUT, "%s", error.message);
    }
    struct stat existing;
    if (option_given(given, &resume_option) && stat(path, &existing) == 0 &&
        S_ISREG(existing.st_mode) && existing.st_size > 0) {
        return FAIL_WITH(STATUS_BAD_INPUT,
                         "%s may hold the earlier part of this run, and will not be overwritten; "
                         "name another file for the resumed part",
                         path);
    }
    trajectory *recorded = &files->trajectories[files->trajectory_count++];
    if (!trajectory_open(recorded, format, path, files->every, &error)) {
        return report_output_error(&error);
    }
    return recording_check_destination(files, &recorded->file, given);
}

static exit_status open_trajectories(recording *files, const throng_scene *scene,
                                     const arguments *given) {
    if (option_given(given, &every_option) && !option_given(given, &trajectory_option)) {
        return FAIL_WITH(STATUS_BAD_INPUT, "--every needs --trajectory");
    }
    size_t count = 0;
    const char **paths = option_texts(given, &trajectory_option, &count);
    files->every = option_number(given, &every_option, 1);
    files->trajectories = allocate(count, sizeof *files->trajectories);
    exit_status status = STATUS_OK;
    for (size_t i = 0; i < count && status == STATUS_OK; i++) {
        status = open_trajectory(files, paths[i], scene, given);
    }
    free(paths);
    return status;
}

static exit_status open_heat_map(recording *files, const throng_scene *scene,
                                 const arguments *given) {
    if (!option_given(given, &heat_map_option)) {
        return STATUS_OK;
    }
    REQUIRE(check_png_name(given, &heat_map_option));
    if (!heat_map_is_available()) {
        return FAIL_WITH(STATUS_BAD_INPUT, "--heat-map needs cairo, which this build lacks");
    }
    throng_scene_info info = scene_info(scene);
    if (info.dims != 2) {
        return FAIL_WITH(STATUS_BAD_INPUT, "--heat-map needs a 2D scene");
    }
    if (!density_begin(&files->density, scene)) {
        return FAIL_WITH(STATUS_FAILED, "out of memory for the heat map");
    }
    files->sample_every = (uint64_t)fmin(fmax(round(SAMPLE_SECONDS / info.dt), 1), 1e9);
    const char *source =
        given->operand_count > 0 ? given->operands[0] : option_text(given, &resume_option);
    files->title = strrchr(source, '/') ? strrchr(source, '/') + 1 : source;
    return open_file(files, &files->heat_map, &heat_map_option, given);
}

exit_status recording_open(recording *files, const throng_scene *scene, const arguments *given) {
    *files = (recording){.summary_stream = stdout};
    REQUIRE(open_trajectories(files, scene, given));
    REQUIRE(open_heat_map(files, scene, given));
    return open_file(files, &files->state, &state_out_option, given);
}

/* ---- Running --------------------------------------------------------------------------------- */

bool recording_needs_events(const arguments *given, const throng_scene *scene) {
    return option_given(given, &trajectory_option) && (!scene || scene_info(scene).lines > 0);
}

uint64_t recording_steps_allowed(const recording *files, uint64_t step) {
    uint64_t allowed = UINT64_MAX;
    if (files->trajectory_count > 0) {
        allowed = files->every - step % files->every;
    }
    if (files->heat_map.stream && files->sample_every - step % files->sample_every < allowed) {
        allowed = files->sample_every - step % files->sample_every;
    }
    return allowed;
}

static exit_status capture(frame *copy, const throng_scene *scene, throng_world *world) {
    throng_error error;
    return frame_capture(copy, scene, world, &error) == THRONG_OK ? STATUS_OK
                                                                  : report_error(&error);
}

static exit_status add_frame(trajectory *recorded, frame agents, const leaver_rows *further) {
    /* The file may be the terminal. */
    if (!recorded->file.temporary) {
        clear_passing_line();
    }
    agents.leavers = further->points;
    agents.leaver_count = further->count;
    output_error error;
    return trajectory_add_frame(recorded, &agents, &error) ? STATUS_OK
                                                           : report_output_error(&error);
}

static exit_status record_if_due(recording *files, const throng_scene *scene, throng_world *world,
                                 bool is_start) {
    uint64_t step = world_info(world).steps;
    if (files->trajectory_count > 0 && step % files->every == 0) {
        leavers_remember(&files->gone, &files->frame);
        REQUIRE(capture(&files->frame, scene, world));
        for (size_t i = 0; i < files->trajectory_count; i++) {
            REQUIRE(add_frame(&files->trajectories[i], files->frame, &files->gone.coming[0]));
        }
        leavers_advance(&files->gone);
    }
    if (files->heat_map.stream && (is_start || step % files->sample_every == 0)) {
        REQUIRE(capture(&files->sample, scene, world));
        density_add_frame(&files->density, &files->sample);
    }
    return STATUS_OK;
}

exit_status recording_begin(recording *files, const throng_scene *scene, throng_world *world) {
    bool takes_leavers = false;
    for (size_t i = 0; i < files->trajectory_count; i++) {
        output_error error;
        if (!trajectory_begin(&files->trajectories[i], scene, &error)) {
            return report_output_error(&error);
        }
        takes_leavers |= files->trajectories[i].format->takes_leavers;
    }
    if (takes_leavers && !leavers_begin(&files->gone, scene)) {
        return FAIL_WITH(STATUS_FAILED, "out of memory for the trajectory");
    }
    return record_if_due(files, scene, world, true);
}

static exit_status note_leavers(recording *files, throng_world *world) {
    const throng_event *events = NULL;
    size_t count = 0;
    throng_error error;
    if (throng_world_get_events(world, &events, &count, &error) != THRONG_OK) {
        return report_error(&error);
    }
    if (!leavers_note(&files->gone, &files->frame, events, count)) {
        return FAIL_WITH(STATUS_FAILED, "out of memory for the trajectory");
    }
    return STATUS_OK;
}

exit_status recording_update(recording *files, const throng_scene *scene, throng_world *world) {
    if (files->gone.line_count > 0) {
        REQUIRE(note_leavers(files, world));
    }
    return record_if_due(files, scene, world, false);
}

/* ---- Finishing ------------------------------------------------------------------------------- */

/* A run that has come to its own end still owes the last leavers their rows. */
static exit_status finish_trajectory(recording *files, trajectory *recorded, throng_world *world) {
    throng_outcome outcome = THRONG_INIT(throng_outcome);
    bool owes_rows = recorded->format->takes_leavers &&
                     throng_world_get_outcome(world, &outcome, NULL) == THRONG_OK &&
                     outcome.state != THRONG_RUN_GOING;
    frame nobody = {.step = world_info(world).steps / files->every * files->every};
    for (size_t later = 0; owes_rows && later < MOST_FURTHER_ROWS; later++) {
        nobody.step += files->every;
        if (files->gone.coming[later].count > 0) {
            REQUIRE(add_frame(recorded, nobody, &files->gone.coming[later]));
        }
    }
    output_error error;
    return trajectory_commit(recorded, &error) ? STATUS_OK : report_output_error(&error);
}

static exit_status write_state(recording *files, const throng_scene *scene, throng_world *world) {
    REQUIRE(capture(&files->frame, scene, world));
    clear_passing_line();
    csv_write_state(files->state.stream, &files->frame);
    output_error error;
    return output_file_commit(&files->state, &error) ? STATUS_OK : report_output_error(&error);
}

static exit_status write_heat_map(recording *files, const throng_scene *scene) {
    output_error error;
    bool written = heat_map_write(&files->heat_map, &files->density, scene, files->title, &error) &&
                   output_file_commit(&files->heat_map, &error);
    return written ? STATUS_OK : report_output_error(&error);
}

/* If one file fails, the others are still worth having. */
exit_status recording_finish(recording *files, const throng_scene *scene, throng_world *world) {
    bool failed = false;
    for (size_t i = 0; i < files->trajectory_count; i++) {
        failed |= finish_trajectory(files, &files->trajectories[i], world) != STATUS_OK;
    }
    if (files->state.stream) {
        failed |= write_state(files, scene, world) != STATUS_OK;
    }
    if (files->heat_map.stream) {
        failed |= write_heat_map(files, scene) != STATUS_OK;
    }
    return failed ? STATUS_FAILED : STATUS_OK;
}

void recording_destroy(recording *files) {
    output_file_discard(&files->state);
    output_file_discard(&files->heat_map);
    for (size_t i = 0; i < files->trajectory_count; i++) {
        trajectory_discard(&files->trajectories[i]);
    }
    free(files->trajectories);
    leavers_destroy(&files->gone);
    density_destroy(&files->density);
    frame_destroy(&files->frame);
    frame_destroy(&files->sample);
}
