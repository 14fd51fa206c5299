#include "viewer/screen.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/XTest.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

static pid_t server, viewer;
static Display *display;
static Window window;
static picture seen;

bool keep_waiting(int *tries) {
    nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    return ++*tries < 6000;
}

/* Xvfb finds a free display, and writes its number when it is ready. */
static bool start_server(char *name, size_t size) {
    int ends[2];
    char descriptor[16];
    if (pipe(ends) != 0) {
        return false;
    }
    (void)snprintf(descriptor, sizeof descriptor, "%d", ends[1]);
    char *words[] = {"Xvfb",       "-displayfd", descriptor, "-screen",    "0",
                     "800x600x24", "-nolisten",  "tcp",      "-terminate", NULL};
    bool started = posix_spawnp(&server, words[0], NULL, NULL, words, environ) == 0;
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    name[0] = ':';
    started = started && fgets(name + 1, (int)size - 1, answer);
    name[strcspn(name, "\n")] = '\0';
    return fclose(answer) == 0 && started;
}

int start_screen(void **state) {
    char name[16] = "";
    if (!start_server(name, sizeof name)) {
        print_error("Xvfb did not start\n");
        return -1;
    }
    setenv("DISPLAY", name, 1);
    unsetenv("WAYLAND_DISPLAY");
    display = XOpenDisplay(name);
    return display ? enter_scratch_folder(state) : -1;
}

/* A test that failed has left its viewer running. */
static void end_stray_viewer(void) {
    if (viewer) {
        kill(viewer, SIGKILL);
        waitpid(viewer, NULL, 0);
        viewer = 0;
    }
}

int stop_screen(void **state) {
    end_stray_viewer();
    free_picture(&seen);
    XCloseDisplay(display);
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
    return leave_scratch_folder(state);
}

static Window find_window(void) {
    Window unused = 0;
    Window *children = NULL;
    unsigned count = 0;
    Window found = 0;
    XQueryTree(display, DefaultRootWindow(display), &unused, &unused, &children, &count);
    for (unsigned i = 0; i < count; i++) {
        XWindowAttributes attributes;
        if (XGetWindowAttributes(display, children[i], &attributes) &&
            attributes.map_state == IsViewable) {
            found = children[i];
        }
    }
    XFree(children);
    return found;
}

/* A window may go between being listed and being asked about. */
static int ignore_error(__attribute__((unused)) Display *on,
                        __attribute__((unused)) XErrorEvent *fault) {
    return 0;
}

static void move_to(spot place) {
    XTestFakeMotionEvent(display, 0, (int)place.x, (int)place.y, CurrentTime);
}

pid_t open_viewer(const char *environment, const char *arguments) {
    end_stray_viewer();
    XSetErrorHandler(ignore_error);
    assert_soon(!find_window());
    move_to((spot){1, 1});
    char line[2048];
    (void)snprintf(line, sizeof line, "exec env %s throng view --json --size " FIELD_SIZE " %s",
                   environment, arguments);
    viewer = start_command(line);
    assert_soon((window = find_window()) != 0);
    assert_soon(colour_at(look(), (spot){630, 160}) != 0);
    return viewer;
}

static bool has_exited(pid_t child) {
    siginfo_t ending = {0};
    return waitid(P_PID, (id_t)child, &ending, WEXITED | WNOHANG | WNOWAIT) == 0 && ending.si_pid;
}

const outcome *await_exit(int status) {
    pid_t child = viewer;
    assert_soon(has_exited(child));
    viewer = 0;
    return expect_end(child, status);
}

void press_key(unsigned long symbol) {
    KeyCode code = XKeysymToKeycode(display, symbol);
    XTestFakeKeyEvent(display, code, True, CurrentTime);
    XTestFakeKeyEvent(display, code, False, CurrentTime);
    XSync(display, False);
}

void drag_between(unsigned button, spot from, spot to) {
    move_to(from);
    XTestFakeButtonEvent(display, button, True, CurrentTime);
    move_to(to);
    XTestFakeButtonEvent(display, button, False, CurrentTime);
    XSync(display, False);
}

void click_at(spot place) {
    drag_between(Button1, place, place);
}

void scroll_at(spot place, int notches_in) {
    for (int i = 0; i < abs(notches_in); i++) {
        drag_between(notches_in > 0 ? Button4 : Button5, place, place);
    }
}

void resize_window(int width, int height) {
    XResizeWindow(display, window, (unsigned)width, (unsigned)height);
    XSync(display, False);
}

/* As a window manager does for its close button. */
void ask_window_to_close(void) {
    XEvent request = {.xclient = {.type = ClientMessage,
                                  .window = window,
                                  .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                                  .format = 32}};
    request.xclient.data.l[0] = (long)XInternAtom(display, "WM_DELETE_WINDOW", False);
    XSendEvent(display, window, False, NoEventMask, &request);
    XSync(display, False);
}

void destroy_window(void) {
    XDestroyWindow(display, window);
    XSync(display, False);
}

const picture *look(void) {
    XWindowAttributes size;
    assert_true(XGetWindowAttributes(display, window, &size));
    XImage *image = XGetImage(display, window, 0, 0, (unsigned)size.width, (unsigned)size.height,
                              AllPlanes, ZPixmap);
    assert_non_null(image);
    free_picture(&seen);
    seen = (picture){size.width, size.height, calloc((size_t)size.width * (size_t)size.height, 3)};
    for (int i = 0; i < size.width * size.height; i++) {
        unsigned long pixel = XGetPixel(image, i % size.width, i / size.width);
        seen.rgb[3 * i] = (uint8_t)(pixel >> 16U);
        seen.rgb[3 * i + 1] = (uint8_t)(pixel >> 8U);
        seen.rgb[3 * i + 2] = (uint8_t)pixel;
    }
    XDestroyImage(image);
    return &seen;
}
