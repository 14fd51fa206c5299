/* throng view: the run and its summary */
#include "cli/view/view.h"

#include "cli/calls.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "cli/run/checkpointing.h"
#include "cli/run/recording.h"
#include "cli/run/summary.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct viewing {
    throng_scene *scene; /* until the viewer takes it over */
    viewer *view;
    recording files;
    checkpointing checkpoints;
    saved_world resumed; /* the checkpoint to start from, with any changes */
    uint64_t first_step;
    output_file screenshot;
    output_file video; /* only claimed, since ffmpeg writes it */
    run_summary summary;
} viewing;

static void pass_on(const char *message) {
    notice("%s", message);
}

static exit_status check_against_scene(const view_request *request,
                                       const throng_scene_info *scene) {
    const viewer_options *options = &request->viewer;
    bool has_later_ids = options->checkpoint || scene->sources > 0;
    if (options->selected && !has_later_ids && request->selected >= scene->agents) {
        return FAIL_WITH(STATUS_BAD_INPUT, "there is no agent %" PRIu32 " among the scene's %s",
                         request->selected, grouped(scene->agents).text);
    }
    if (options->camera.angles && scene->dims == 2) {
        return FAIL_WITH(STATUS_BAD_INPUT, "--orbit needs a 3D scene");
    }
    if (options->camera.look_at && request->look_at_dims != scene->dims) {
        return FAIL_WITH(STATUS_BAD_INPUT, "--look-at takes %" PRIu32 " numbers in this scene",
                         scene->dims);
    }
    return STATUS_OK;
}

static exit_status play(viewer *view) {
    progress bar = progress_begin(viewer_get_report(view).last_step);
    throng_error error;
    while (!viewer_is_finished(view) && !interrupted()) {
        if (viewer_advance(view, &error) != THRONG_OK) {
            return report_error(&error);
        }
        viewer_report now = viewer_get_report(view);
        if (now.headless) {
            throng_outcome outcome;
            REQUIRE(world_outcome(now.world, &outcome));
            throng_world_info world = world_info(now.world);
            progress_set_crowd(&bar, outcome.exited, world.agents, world.time);
            progress_update(&bar, world.steps);
        }
    }
    return STATUS_OK;
}

static exit_status save_screenshot(viewing *show) {
    if (!show->screenshot.stream) {
        return STATUS_OK;
    }
    REQUIRE(destination_start(&show->screenshot));
    throng_error error;
    if (viewer_write_png(show->view, show->screenshot.stream, &error) != THRONG_OK) {
        return report_error(&error);
    }
    return destination_commit(&show->screenshot, false);
}

/* A video that cannot be completed need not cost the screenshot. */
static exit_status save_pictures(viewing *show) {
    throng_error error;
    throng_status status = viewer_finish(show->view, &error);
    exit_status finished = status == THRONG_OK ? STATUS_OK : report_error(&error);
    if (status == THRONG_OK || status == THRONG_ERROR_FILE) {
        REQUIRE(save_screenshot(show));
    }
    return finished;
}

static void print_drawing(FILE *stream, const viewer_report *drawn, const view_request *request) {
    print_to(stream, "Drawn         %s frame%s on %s, %s ms each\n", grouped(drawn->frames).text,
             plural(drawn->frames), drawn->renderer, three_digits(drawn->ms_per_frame).text);
    print_to(stream, "Sharing       %s: drawn from %s\n", sharing_names[drawn->sharing],
             viewer_sharing_description(drawn->sharing));
    if (request->screenshot) {
        print_name(stream, "Screenshot    ", request->screenshot);
        print_to(stream, "\n");
    } else if (drawn->headless && !request->viewer.headless && !request->viewer.video) {
        print_to(stream, "Screenshot    none: add --screenshot FILE.png to see the last frame\n");
    }
    if (request->viewer.video) {
        print_name(stream, "Video         ", request->viewer.video);
        print_to(stream, "\n");
    }
}

static exit_status report(viewing *show, const view_request *request, const arguments *given) {
    viewer_report drawn = viewer_get_report(show->view);
    run_summary *summary = &show->summary;
    REQUIRE(summarise_run(request->viewer.source, drawn.scene, drawn.world, summary));
    summary->ms_per_step = drawn.ms_per_step;
    summary->agents_per_step = summary->world.agents;
    if (!option_given(given, &json_option)) {
        print_summary(show->files.outputs.summary_stream, summary);
        print_drawing(show->files.outputs.summary_stream, &drawn, request);
        return STATUS_OK;
    }
    cJSON *root = json_begin();
    add_summary(root, summary);
    cJSON_AddStringToObject(root, "sharing", sharing_names[drawn.sharing]);
    cJSON_AddStringToObject(root, "renderer", drawn.renderer);
    cJSON_AddBoolToObject(root, "headless", drawn.headless);
    json_add_integer(root, "frames", drawn.frames);
    cJSON_AddNumberToObject(root, "ms_per_frame", drawn.ms_per_frame);
    if (request->screenshot) {
        cJSON_AddStringToObject(root, "screenshot", request->screenshot);
    }
    json_print(root);
    return STATUS_OK;
}

static uint64_t step_after(const viewing *show, uint64_t steps) {
    return steps < UINT64_MAX - show->first_step ? show->first_step + steps : UINT64_MAX;
}

static exit_status open_viewer(viewing *show, view_request *request) {
    throng_scene *scene = show->scene;
    show->scene = NULL;
    request->viewer.headless_steps = step_after(show, default_steps(scene, show->first_step));
    request->steps = step_after(show, request->steps);
    request->viewer.notify = pass_on;
    throng_error error;
    if (viewer_open(scene, &request->viewer, &show->view, &error) != THRONG_OK) {
        return report_error(&error);
    }
    announce_world(scene, viewer_get_report(show->view).world, request->setup.world.backend);
    return STATUS_OK;
}

/* The viewer makes its own world, in a context that it can draw from. */
static exit_status hand_over(viewing *show, throng_world *world, viewer_options *options) {
    show->scene = throng_world_copy_scene(world);
    show->first_step = world_info(world).steps;
    REQUIRE(save_in_memory(world, &show->resumed));
    options->checkpoint = show->resumed.bytes;
    options->checkpoint_size = show->resumed.size;
    return STATUS_OK;
}

static exit_status load_source(viewing *show, view_request *request, const arguments *given) {
    if (!option_given(given, &resume_option)) {
        return load_scene(request->viewer.source, &request->setup.scene, &show->scene);
    }
    throng_world *world = NULL;
    exit_status status = resume_world(given, &request->setup, &world);
    if (status == STATUS_OK) {
        status = hand_over(show, world, &request->viewer);
    }
    throng_world_destroy(world);
    return status;
}

static exit_status carry_out(viewing *show, view_request *request, const arguments *given) {
    REQUIRE(load_source(show, request, given));
    throng_scene_info scene = scene_info(show->scene);
    REQUIRE(check_against_scene(request, &scene));
    REQUIRE(recording_open(&show->files, show->scene, given));
    REQUIRE(checkpointing_open(&show->checkpoints, &show->files.outputs));
    REQUIRE(destination_claim(&show->files.outputs, &show->screenshot, request->screenshot));
    REQUIRE(destination_claim(&show->files.outputs, &show->video, request->viewer.video));
    catch_interrupts();
    REQUIRE(open_viewer(show, request));
    exit_status played = play(show->view);

    /* If only the drawing has failed, the run so far is worth keeping. */
    viewer_report end = viewer_get_report(show->view);
    bool is_cut_short = played != STATUS_OK;
    if (is_cut_short && throng_world_finish(end.world, NULL) != THRONG_OK) {
        return played;
    }
    exit_status saved = checkpointing_finish(&show->checkpoints, end.world);
    exit_status written = recording_finish(&show->files, end.scene, end.world, is_cut_short);
    REQUIRE(played);
    REQUIRE(save_pictures(show));
    REQUIRE(report(show, request, given));
    REQUIRE(saved);
    REQUIRE(written);
    REQUIRE(interrupt_status());
    return results_status(&show->summary.results);
}

exit_status view_run(view_request *request, const arguments *given) {
    viewing show = {0};
    exit_status status = carry_out(&show, request, given);
    summary_destroy(&show.summary);
    output_file_discard(&show.screenshot);
    output_file_discard(&show.video);
    checkpointing_destroy(&show.checkpoints);
    recording_destroy(&show.files);
    viewer_close(show.view);
    throng_scene_destroy(show.scene);
    free(show.resumed.bytes);
    return status;
}
