/* What the keys and the mouse do. */
#include "viewer/state.h"

#include "support/error.h"

#include <ctype.h>

static const double fastest_speed = 64;
static const double zoom_per_notch = 1.2;
static const double drag_per_arrow_key = 0.04; /* of the window */

const control_help controls_help[] = {
    {"Drag, arrows", "Orbit; in 2D, pan"},
    {"Right drag, Shift drag", "Pan"},
    {"Wheel, Z, X", "Zoom in and out"},
    {"Home, 0", "Frame the whole scene"},
    {"Click", "Select an agent"},
    {"F", "Follow it"},
    {"Space", "Pause"},
    {". or N", "Take one step"},
    {"+ and \u2212, 1", "Faster, slower, real time"},
    {"R", "Restart"},
    {"C", "Colour by group, heading, speed or density"},
    {"T", "Trails"},
    {"G", "Paths, targets and places"},
    {"V", "The selected agent's forces"},
    {"Tab", "Readout and legend"},
    {"H", "This help"},
    {"Esc", "Close the help, deselect, or quit"},
    {"Q", "Quit"},
    {NULL, NULL},
};

static void drag(viewer *view, bool orbits, double right, double down) {
    const camera *cam = &view->crew.cam;
    if (orbits && !view->crew.is_flat) {
        director_orbit(&view->crew, -1.5 * M_PI * right, M_PI * down);
    } else {
        director_pan(&view->crew, right * cam->width, down * cam->height);
    }
}

static void zoom(viewer *view, double notches, double x, double y) {
    const camera *cam = &view->crew.cam;
    director_zoom(&view->crew, pow(zoom_per_notch, notches), x * cam->width, y * cam->height);
}

static throng_status update_selection(viewer *view, throng_error *error) {
    TRY(playback_inspect(view, error));
    view->crew.followed = view->lens.position;
    return THRONG_OK;
}

static throng_status select_at(viewer *view, double x, double y, throng_error *error) {
    const camera *cam = &view->crew.cam;
    TRY(playback_fill_buffer(view, error));
    TRY(inspector_pick(&view->lens, &view->share, cam, x * cam->width, y * cam->height, error));
    return view->lens.is_active ? update_selection(view, error) : THRONG_OK;
}

/* With nobody selected, it takes the first agent. */
static throng_status toggle_following(viewer *view, throng_error *error) {
    if (view->crew.mode == DIRECTION_FOLLOWING || view->progress.agents == 0) {
        director_set_mode(&view->crew, DIRECTION_FRAMING);
        return THRONG_OK;
    }
    if (!view->lens.is_active) {
        TRY(playback_fill_sample(view, error));
        view->lens.is_active = true;
        view->lens.is_awaited = false;
        view->lens.id = view->few.agents[0].id;
    }
    director_set_mode(&view->crew, DIRECTION_FOLLOWING);
    return update_selection(view, error);
}

static void back_out(viewer *view) {
    if (view->display.help) {
        view->display.help = false;
    } else if (view->lens.is_active) {
        view->lens.is_active = false;
    } else {
        view->wants_to_close = true;
    }
}

static throng_status press_camera_key(viewer *view, unsigned key, throng_error *error) {
    switch (key) {
    case KEY_LEFT:
    case KEY_RIGHT:
        drag(view, true, key == KEY_LEFT ? drag_per_arrow_key : -drag_per_arrow_key, 0);
        break;
    case KEY_UP:
    case KEY_DOWN:
        drag(view, true, 0, key == KEY_UP ? drag_per_arrow_key : -drag_per_arrow_key);
        break;
    case 'z':
    case 'x':
        zoom(view, key == 'z' ? 1 : -1, 0.5, 0.5);
        break;
    case KEY_HOME:
    case '0':
        director_reset(&view->crew, view->scene);
        break;
    case 'f':
        return toggle_following(view, error);
    default:
        break;
    }
    return THRONG_OK;
}

static throng_status press_time_key(viewer *view, unsigned key, throng_error *error) {
    pace *clock = &view->clock;
    switch (key) {
    case ' ':
        clock->paused = !clock->paused;
        break;
    case '.':
    case 'n':
        clock->paused = true;
        return playback_step(view, 1, INFINITY, error);
    case '+':
    case '=':
        clock->speed = fmin(2 * clock->speed, fmax(clock->speed, fastest_speed));
        break;
    case '-':
        clock->speed = fmax(clock->speed / 2, fmin(clock->speed, 1 / fastest_speed));
        break;
    case '1':
        clock->speed = 1;
        break;
    case 'r':
        return playback_restart(view, error);
    case KEY_ESCAPE:
        back_out(view);
        break;
    case 'q':
        view->wants_to_close = true;
        break;
    default:
        break;
    }
    return THRONG_OK;
}

static throng_status press_display_key(viewer *view, unsigned key, throng_error *error) {
    viewer_display *display = &view->display;
    switch (key) {
    case 'c':
        display->colouring = (viewer_colouring)((display->colouring + 1) % VIEWER_COLOURINGS);
        view->buffer_is_current = false;
        break;
    case 't':
        display->trails = !display->trails;
        return playback_reset_trails(view, error);
    case 'g':
        display->guides = !display->guides;
        break;
    case 'v':
        display->forces = !display->forces;
        break;
    case KEY_TAB:
        display->readout = display->legend = !display->readout;
        break;
    case 'h':
    case '?':
        display->help = !display->help;
        break;
    default:
        break;
    }
    return THRONG_OK;
}

static throng_status press(viewer *view, unsigned key, throng_error *error) {
    if (key < 0x80) {
        key = (unsigned)tolower((int)key);
    }
    TRY(press_camera_key(view, key, error));
    TRY(press_time_key(view, key, error));
    return press_display_key(view, key, error);
}

void controls_handle(void *listener, const event *happened) {
    viewer *view = listener;
    /* One poll may bring more events after a failure, which can have left things half made. */
    if (view->failure.status != THRONG_OK) {
        return;
    }
    /* Moving the camera by hand starts from a shot, and a reset leaves none until it is drawn. */
    if (!view->crew.has_shot && viewer_draw(view, &view->failure) != THRONG_OK) {
        return;
    }
    view->needs_frame = true;
    switch (happened->kind) {
    case EVENT_KEY:
        (void)press(view, happened->key, &view->failure);
        break;
    case EVENT_CLICK:
        (void)select_at(view, happened->x, happened->y, &view->failure);
        break;
    case EVENT_DRAG:
    case EVENT_OTHER_DRAG:
        drag(view, happened->kind == EVENT_DRAG, happened->right, happened->down);
        break;
    case EVENT_SCROLL:
        zoom(view, -happened->down, happened->x, happened->y);
        break;
    case EVENT_EXPOSE:
        break;
    }
}
