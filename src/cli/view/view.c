/* throng view: its options */
#include "cli/view/view.h"

#include "cli/commands.h"
#include "cli/json.h"
#include "cli/run/checkpointing.h"
#include "cli/run/recording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_SIDE 16384
#define COPIES_FOR_DRAWING 1

const char *const sharing_names[] = {"auto", "gl", "mapped", "copy", NULL};
static const char *const colouring_names[] = {"group", "heading", "speed", "density", NULL};

static const option steps_option = {
    .name = "steps",
    .kind = OPTION_NUMBER,
    .placeholder = "N",
    .help = "Stop after N steps [headless: as for 'throng run']",
    .most = UINT64_MAX,
};

static const option headless_option = {.name = "headless", .help = "Draw without a window"};

static const option screenshot_option = {
    .name = "screenshot",
    .kind = OPTION_TEXT,
    .placeholder = "FILE.png",
    .help = "Save the last frame",
};

static const option video_option = {
    .name = "video",
    .kind = OPTION_TEXT,
    .placeholder = "FILE",
    .help = "Save every frame through ffmpeg, in the format of the extension",
};

static const option size_option = {
    .name = "size",
    .kind = OPTION_TEXT,
    .placeholder = "WxH",
    .help = "The picture's size in pixels [1280x720]",
};

static const option sharing_option = {
    .name = "sharing",
    .kind = OPTION_CHOICE,
    .placeholder = "WAY",
    .help = "How agents reach OpenGL: auto, gl, mapped or copy",
    .choices = sharing_names,
};

static const option speed_option = {
    .name = "speed",
    .kind = OPTION_TEXT,
    .placeholder = "FACTOR",
    .help = "Simulated seconds in each second of the window or the video [1]",
};

static const option paused_option = {.name = "paused", .help = "Open the window paused"};

static const option colour_option = {
    .name = "colour",
    .kind = OPTION_CHOICE,
    .placeholder = "BY",
    .help = "Colour agents by group, heading, speed or density [group]",
    .choices = colouring_names,
};

static const option trails_option = {.name = "trails", .help = "Draw where agents have been"};

static const option trail_time_option = {
    .name = "trail-time",
    .kind = OPTION_TEXT,
    .placeholder = "SECONDS",
    .help = "Draw trails that reach this far back in simulated time [10]",
};

static const option select_option = {
    .name = "select",
    .kind = OPTION_NUMBER,
    .placeholder = "ID",
    .help = "Show an agent's range, neighbours, forces and aim",
    .most = UINT32_MAX,
};

static const option follow_option = {
    .name = "follow",
    .help = "Keep the camera on the selected agent, or else on agent 0",
};

static const option orbit_option = {
    .name = "orbit",
    .kind = OPTION_TEXT,
    .placeholder = "YAW,PITCH",
    .help = "The 3D camera's angles in degrees: 0,0 looks along -z, and 0,89 down",
};

static const option zoom_option = {
    .name = "zoom",
    .kind = OPTION_TEXT,
    .placeholder = "FACTOR",
    .help = "Move the camera this many times closer [1]",
};

static const option look_at_option = {
    .name = "look-at",
    .kind = OPTION_TEXT,
    .placeholder = "X,Y[,Z]",
    .help = "Hold the camera on this point",
};

static const option hide_option = {
    .name = "hide",
    .kind = OPTION_TEXT,
    .placeholder = "LIST",
    .help = "Leave out any of readout,legend,guides,forces; or all",
};

/* How many numbers, of at most 1e9 in size, `text` holds, or 0 if it holds more than `most` or
 * anything else. */
static size_t parse_numbers(const char *text, double *numbers, size_t most) {
    for (size_t count = 0; count < most; count++) {
        char *end = NULL;
        numbers[count] = strtod(text, &end);
        if (end == text || !(fabs(numbers[count]) <= 1e9) || (*end != ',' && *end != '\0')) {
            return 0;
        }
        if (*end == '\0') {
            return count + 1;
        }
        text = end + 1;
    }
    return 0;
}

static exit_status refuse(const option *wanted, const char *expected, const char *text) {
    return FAIL_WITH(STATUS_BAD_INPUT, "--%s takes %s, not '%.80s'", wanted->name, expected, text);
}

static exit_status read_amount(const arguments *given, const option *wanted, double *amount) {
    const char *text = option_text(given, wanted);
    if (text && (parse_numbers(text, amount, 1) != 1 || *amount < 1e-3 || *amount > 1e4)) {
        return refuse(wanted, "a number from 0.001 to 10000", text);
    }
    return STATUS_OK;
}

static bool parse_side(const char **text, char ending, int *side) {
    char *end = NULL;
    long pixels = strtol(*text, &end, 10);
    if (*end != ending || pixels < 1 || pixels > LARGEST_SIDE) {
        return false;
    }
    *side = (int)pixels;
    *text = end + 1;
    return true;
}

static exit_status read_size(const arguments *given, viewer_options *options) {
    const char *text = option_text(given, &size_option);
    const char *rest = text;
    if (text &&
        !(parse_side(&rest, 'x', &options->width) && parse_side(&rest, '\0', &options->height))) {
        return refuse(&size_option, "a width and a height from 1 to 16384, as in 1280x720", text);
    }
    return STATUS_OK;
}

static bool is_word(const char *text, size_t length, const char *word) {
    return strlen(word) == length && strncmp(text, word, length) == 0;
}

static bool hide_part(viewer_display *display, const char *name, size_t length) {
    const struct {
        const char *name;
        bool *shown;
    } parts[] = {{"readout", &display->readout},
                 {"legend", &display->legend},
                 {"guides", &display->guides},
                 {"forces", &display->forces}};
    bool found = false;
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        if (is_word(name, length, parts[i].name) || is_word(name, length, "all")) {
            *parts[i].shown = false;
            found = true;
        }
    }
    return found;
}

static exit_status read_display(const arguments *given, viewer_display *display) {
    *display = (viewer_display){
        .colouring = (viewer_colouring)option_number(given, &colour_option, VIEWER_COLOUR_GROUP),
        .trails = option_given(given, &trails_option) || option_given(given, &trail_time_option),
        .readout = true,
        .legend = true,
        .guides = true,
        .forces = true,
    };
    const char *text = option_text(given, &hide_option);
    for (const char *name = text; name;) {
        size_t length = strcspn(name, ",");
        if (!hide_part(display, name, length)) {
            return refuse(&hide_option, "all, or any of readout,legend,guides,forces", text);
        }
        name = name[length] == ',' ? name + length + 1 : NULL;
    }
    return STATUS_OK;
}

static exit_status read_camera(const arguments *given, view_request *request) {
    viewer_camera *camera = &request->viewer.camera;
    *camera = (viewer_camera){.zoom = 1, .follow = option_given(given, &follow_option)};
    const char *orbit = option_text(given, &orbit_option);
    if (orbit) {
        if (parse_numbers(orbit, request->angles, 2) != 2 || fabs(request->angles[1]) > 90) {
            return refuse(&orbit_option, "a yaw, and a pitch from -90 to 90, as in 30,15", orbit);
        }
        camera->angles = request->angles;
    }
    const char *point = option_text(given, &look_at_option);
    if (point) {
        request->look_at_dims = parse_numbers(point, request->look_at, 3);
        if (request->look_at_dims < 2) {
            return refuse(&look_at_option, "a point, as in 10,5 or 10,5,0", point);
        }
        if (camera->follow) {
            return FAIL_WITH(STATUS_BAD_INPUT, "give either --look-at or --follow");
        }
        camera->look_at = request->look_at;
    }
    return read_amount(given, &zoom_option, &camera->zoom);
}

static exit_status read_request(const arguments *given, view_request *request) {
    request->screenshot = option_text(given, &screenshot_option);
    request->steps = option_number(given, &steps_option, 0);
    request->selected = (uint32_t)option_number(given, &select_option, 0);
    bool selects = option_given(given, &select_option) || option_given(given, &follow_option);
    bool headless = option_given(given, &headless_option);

    viewer_options *options = &request->viewer;
    *options = (viewer_options){
        .scene_options = &request->setup.scene,
        .world = &request->setup.world,
        .sharing = (viewer_sharing)option_number(given, &sharing_option, VIEWER_SHARING_AUTO),
        .width = 1280,
        .height = 720,
        .headless = headless,
        .draw_unseen = headless && !request->screenshot,
        .video = option_text(given, &video_option),
        .steps = option_given(given, &steps_option) ? &request->steps : NULL,
        .paused = option_given(given, &paused_option),
        .speed = 1,
        .trail_seconds = 10,
        .selected = selects ? &request->selected : NULL,
    };
    REQUIRE(choose_source(given, &options->source));
    REQUIRE(check_png_name(given, &screenshot_option));
    REQUIRE(read_size(given, options));
    REQUIRE(read_amount(given, &speed_option, &options->speed));
    REQUIRE(read_amount(given, &trail_time_option, &options->trail_seconds));
    REQUIRE(read_display(given, &options->display));
    return read_camera(given, request);
}

static exit_status view_scene(const arguments *given) {
    view_request request = {0};
    setup_init(&request.setup, given);
    request.setup.world.spare_copies = COPIES_FOR_DRAWING + copies_for_files(given);
    exit_status status = read_request(given, &request);
    if (status == STATUS_OK) {
        status = view_run(&request, given);
    }
    setup_destroy(&request.setup);
    return status;
}

const command view_command = {
    .name = "view",
    .operands = "SCENE",
    .most_operands = 1,
    .summary = "Simulate and draw",
    .details = "In the window, H lists the controls, and saving the scene file applies it to the\n"
               "running simulation. Without a display, the run is headless. Drawing never\n"
               "changes a result: the hash is that of 'throng run'.\n",
    .options = (const option *const[]){&steps_option,      SCENE_OPTIONS,     WORLD_OPTIONS,
                                       &sharing_option,    &headless_option,  &screenshot_option,
                                       &video_option,      &size_option,      &speed_option,
                                       &paused_option,     &colour_option,    &trails_option,
                                       &trail_time_option, &select_option,    &follow_option,
                                       &orbit_option,      &zoom_option,      &look_at_option,
                                       &hide_option,       &state_out_option, &checkpoint_option,
                                       &resume_option,     &json_option,      NULL},
    .run = view_scene,
};
