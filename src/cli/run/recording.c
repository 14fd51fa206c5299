#include "cli/run/recording.h"

#include "cli/calls.h"
#include "cli/run/checkpointing.h"
#include "output/csv.h"
#include "output/heat_map/heat_map.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* Simulated seconds between the heat map's samples, in which a walker moves less than a body. */
#define SAMPLE_SECONDS 0.2

#define USUAL_ROW_BYTES 128
#define USUAL_HEAT_MAP_BYTES 500000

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

/* ---- Opening --------------------------------------------------------------------------------- */

exit_status check_png_name(const arguments *given, const option *picture) {
    const char *path = option_text(given, picture);
    const char *extension = path ? strrchr(path, '.') : NULL;
    if (extension && !strchr(extension, '/') && strcasecmp(extension, ".png") != 0) {
        return FAIL_WITH(STATUS_BAD_INPUT, "--%s takes the name of a .png file, not '%s'",
                         picture->name, path);
    }
    return STATUS_OK;
}

static exit_status open_trajectory(recording *files, const char *path, const throng_scene *scene,
                                   const arguments *given) {
    output_error error;
    const trajectory_format *format = trajectory_format_for(path, scene, &error);
    if (!format) {
        return FAIL_WITH(STATUS_BAD_INPUT, "%s", error.message);
    }
    trajectory *recorded = &files->trajectories[files->trajectory_count++];
    REQUIRE(destination_claim(&files->outputs, &recorded->file, path));
    struct stat existing;
    if (option_given(given, &resume_option) && recorded->file.target &&
        stat(path, &existing) == 0 && existing.st_size > 0) {
        return FAIL_WITH(STATUS_BAD_INPUT,
                         "%s may hold the earlier part of this run, and will not be overwritten; "
                         "name another file for the resumed part",
                         path);
    }
    return trajectory_prepare(recorded, format, files->every, &error) ? STATUS_OK
                                                                      : report_output_error(&error);
}

static exit_status open_trajectories(recording *files, const throng_scene *scene,
                                     const arguments *given) {
    if (option_given(given, &every_option) && !option_given(given, &trajectory_option)) {
        return FAIL_WITH(STATUS_BAD_INPUT, "--every needs --trajectory");
    }
    files->trajectories = allocate(given->value_count, sizeof *files->trajectories);
    size_t count = 0;
    const char **paths = option_texts(given, &trajectory_option, &count);
    files->every = option_number(given, &every_option, 1);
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
    return destination_claim(&files->outputs, &files->heat_map,
                             option_text(given, &heat_map_option));
}

exit_status recording_open(recording *files, const throng_scene *scene, const arguments *given) {
    *files = (recording){.outputs = destinations_begin(given, scene)};
    files->outputs.resumed = option_text(given, &resume_option);
    REQUIRE(open_trajectories(files, scene, given));
    REQUIRE(open_heat_map(files, scene, given));
    return destination_claim(&files->outputs, &files->state, option_text(given, &state_out_option));
}

/* ---- Running --------------------------------------------------------------------------------- */

/* Recording holds a copy of the agents. Saving takes one, and packs it into another. */
uint32_t copies_for_files(const arguments *given) {
    bool records = option_given(given, &state_out_option) ||
                   option_given(given, &trajectory_option) || option_given(given, &heat_map_option);
    return records + 2U * option_given(given, &checkpoint_option);
}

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

void recording_keep_room(recording *files, uint64_t agents) {
    (void)output_file_keep_room(&files->state, (agents + 1) * USUAL_ROW_BYTES);
    (void)output_file_keep_room(&files->heat_map, USUAL_HEAT_MAP_BYTES);
}

/* Ends a trajectory without replacing any file. */
static exit_status set_aside(trajectory *recorded) {
    const char *path = recorded->file.path;
    exit_status status = STATUS_OK;
    if (trajectory_is_worth_keeping(recorded)) {
        partial_name aside;
        output_error error;
        if (trajectory_set_aside(recorded, &aside, &error)) {
            notice("the first %s frames for %s are in %s", grouped(recorded->frames).text, path,
                   aside.text);
        } else {
            status = report_output_error(&error);
        }
    }
    trajectory_discard(recorded);
    return status;
}

static exit_status give_up(trajectory *recorded, const output_error *error) {
    (void)report_output_error(error);
    (void)set_aside(recorded);
    return STATUS_FAILED;
}

static exit_status add_frame(trajectory *recorded, frame agents, const leaver_rows *further) {
    /* The file may be the terminal. */
    if (!recorded->file.target) {
        clear_passing_line();
    }
    agents.leavers = further->points;
    agents.leaver_count = further->count;
    output_error error;
    return trajectory_add_frame(recorded, &agents, &error) ? STATUS_OK : give_up(recorded, &error);
}

static exit_status record_if_due(recording *files, const throng_scene *scene, throng_world *world,
                                 bool is_start) {
    uint64_t step = world_info(world).steps;
    if (files->trajectory_count > 0 && step % files->every == 0) {
        leavers_remember(&files->gone, &files->frame);
        REQUIRE(capture(&files->frame, scene, world));
        for (size_t i = 0; i < files->trajectory_count; i++) {
            files->has_failed |= add_frame(&files->trajectories[i], files->frame,
                                           &files->gone.coming[0]) != STATUS_OK;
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
    REQUIRE(record_if_due(files, scene, world, true));
    return files->has_failed ? STATUS_FAILED : STATUS_OK;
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
static exit_status add_last_rows(recording *files, trajectory *recorded, throng_world *world) {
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
    return STATUS_OK;
}

static exit_status finish_trajectory(recording *files, trajectory *recorded, throng_world *world,
                                     bool is_cut_short) {
    if (!recorded->format) {
        return STATUS_FAILED; /* and reported when it was set aside */
    }
    if (!is_cut_short) {
        REQUIRE(add_last_rows(files, recorded, world));
    } else if (recorded->frames == 0 ||
               output_file_replaces(&recorded->file, recorded->file.path)) {
        return set_aside(recorded);
    }
    output_error error;
    if (!trajectory_commit(recorded, &error)) {
        return give_up(recorded, &error);
    }
    trajectory_discard(recorded);
    return STATUS_OK;
}

static exit_status write_state(recording *files, const throng_scene *scene, throng_world *world,
                               bool is_cut_short) {
    REQUIRE(capture(&files->frame, scene, world));
    REQUIRE(destination_start(&files->state));
    csv_write_state(files->state.stream, &files->frame);
    return destination_commit(&files->state, is_cut_short);
}

static exit_status write_heat_map(recording *files, const throng_scene *scene, bool is_cut_short) {
    REQUIRE(destination_start(&files->heat_map));
    output_error error;
    if (!heat_map_write(&files->heat_map, &files->density, scene, files->title, &error)) {
        return report_output_error(&error);
    }
    return destination_commit(&files->heat_map, is_cut_short);
}

/* If one file fails, the others are still worth having. */
exit_status recording_finish(recording *files, const throng_scene *scene, throng_world *world,
                             bool is_cut_short) {
    bool failed = false;
    if (files->state.stream && world) {
        failed |= write_state(files, scene, world, is_cut_short) != STATUS_OK;
    }
    for (size_t i = 0; i < files->trajectory_count; i++) {
        failed |=
            finish_trajectory(files, &files->trajectories[i], world, is_cut_short) != STATUS_OK;
    }
    if (files->heat_map.stream && (!is_cut_short || files->density.frames > 1)) {
        failed |= write_heat_map(files, scene, is_cut_short) != STATUS_OK;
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
    destinations_destroy(&files->outputs);
    leavers_destroy(&files->gone);
    density_destroy(&files->density);
    frame_destroy(&files->frame);
    frame_destroy(&files->sample);
}
