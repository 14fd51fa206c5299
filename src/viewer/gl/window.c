#include "viewer/gl/window.h"

#include "support/error.h"

#include <GLFW/glfw3.h>
#include <X11/Xlib.h>
#include <math.h>
#include <stdlib.h>

/* A press and a release nearer together than this, in pixels, are a click. */
static const double click_slack = 4;

struct window {
    window_def def;
    GLFWwindow *handle;
    double cursor_x, cursor_y;
    bool pressed;
    event_kind drag_kind;
    double dragged; /* since the press */
};

/* Xlib's own handler would end the program, with its files unwritten, if another program destroyed
 * the window. A handler takes no argument of ours. */
static bool lost_to_server;

static int note_server_error(Display *display, XErrorEvent *fault) {
    (void)display;
    lost_to_server |= fault->error_code == BadWindow || fault->error_code == BadDrawable;
    return 0;
}

static void tell(GLFWwindow *handle, event happened) {
    const window *frame = glfwGetWindowUserPointer(handle);
    int width = 0;
    int height = 0;
    glfwGetWindowSize(handle, &width, &height);
    if (width <= 0 || height <= 0) {
        return;
    }
    happened.x = frame->cursor_x / width;
    happened.y = frame->cursor_y / height;
    if (happened.kind != EVENT_SCROLL) {
        happened.right /= width;
        happened.down /= height;
    }
    frame->def.handle(frame->def.listener, &happened);
}

/* Characters, unlike key codes, follow the keyboard's layout. */
static void on_character(GLFWwindow *handle, unsigned character) {
    tell(handle, (event){.kind = EVENT_KEY, .key = character});
}

static void on_key(GLFWwindow *handle, int code, int scan_code, int action, int modifiers) {
    static const struct {
        int code;
        unsigned key;
    } keys[] = {{GLFW_KEY_ESCAPE, KEY_ESCAPE}, {GLFW_KEY_TAB, KEY_TAB},
                {GLFW_KEY_HOME, KEY_HOME},     {GLFW_KEY_LEFT, KEY_LEFT},
                {GLFW_KEY_RIGHT, KEY_RIGHT},   {GLFW_KEY_UP, KEY_UP},
                {GLFW_KEY_DOWN, KEY_DOWN},     {GLFW_KEY_F1, 'h'}};
    (void)scan_code;
    if (action == GLFW_RELEASE || (modifiers & GLFW_MOD_ALT)) {
        return;
    }
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        if (keys[i].code == code) {
            on_character(handle, keys[i].key);
        }
    }
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    window *frame = glfwGetWindowUserPointer(handle);
    if (action == GLFW_PRESS) {
        bool is_plain = button == GLFW_MOUSE_BUTTON_LEFT && !(modifiers & GLFW_MOD_SHIFT);
        frame->drag_kind = is_plain ? EVENT_DRAG : EVENT_OTHER_DRAG;
        frame->dragged = 0;
    } else if (frame->pressed && frame->drag_kind == EVENT_DRAG && frame->dragged < click_slack) {
        tell(handle, (event){.kind = EVENT_CLICK});
    }
    frame->pressed = action == GLFW_PRESS;
}

static void on_cursor(GLFWwindow *handle, double x, double y) {
    window *frame = glfwGetWindowUserPointer(handle);
    event drag = {frame->drag_kind, .right = x - frame->cursor_x, .down = y - frame->cursor_y};
    frame->cursor_x = x;
    frame->cursor_y = y;
    frame->dragged += hypot(drag.right, drag.down);
    if (frame->pressed && frame->dragged >= click_slack) {
        tell(handle, drag);
    }
}

static void on_scroll(GLFWwindow *handle, double right, double up) {
    (void)right;
    tell(handle, (event){.kind = EVENT_SCROLL, .down = -up});
}

static void on_refresh(GLFWwindow *handle) {
    tell(handle, (event){.kind = EVENT_EXPOSE});
}

static GLFWwindow *create_handle(const window_def *def) {
    if (!glfwInit()) {
        return NULL;
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_RESIZABLE, def->resizable);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Throng");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "throng");
    /* So that a reset of the GPU is an error, where the driver can tell. */
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    GLFWwindow *handle = glfwCreateWindow(def->width, def->height, def->title, NULL, NULL);
    if (!handle) {
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_NO_ROBUSTNESS);
        handle = glfwCreateWindow(def->width, def->height, def->title, NULL, NULL);
    }
    if (handle) {
        glfwMakeContextCurrent(handle);
    }
    return handle && gladLoadGL(glfwGetProcAddress) ? handle : NULL;
}

static void listen_to(window *frame) {
    glfwSetWindowUserPointer(frame->handle, frame);
    glfwGetCursorPos(frame->handle, &frame->cursor_x, &frame->cursor_y);
    glfwSetCharCallback(frame->handle, on_character);
    glfwSetKeyCallback(frame->handle, on_key);
    glfwSetMouseButtonCallback(frame->handle, on_button);
    glfwSetCursorPosCallback(frame->handle, on_cursor);
    glfwSetScrollCallback(frame->handle, on_scroll);
    glfwSetWindowRefreshCallback(frame->handle, on_refresh);
    XSetErrorHandler(note_server_error);
}

throng_status window_open(const window_def *def, window **opened, throng_error *error) {
    window *frame = calloc(1, sizeof *frame);
    if (!frame) {
        return fail_memory(error);
    }
    frame->def = *def;
    frame->handle = create_handle(def);
    if (!frame->handle) {
        const char *reason = NULL;
        glfwGetError(&reason);
        error_set(error, THRONG_ERROR_DEVICE, "%s", reason ? reason : "OpenGL did not load");
        window_close(frame);
        return THRONG_ERROR_DEVICE;
    }
    glfwSwapInterval(1);
    listen_to(frame);
    *opened = frame;
    return THRONG_OK;
}

void window_close(window *frame) {
    if (frame) {
        glfwTerminate();
        free(frame);
    }
}

void window_poll(window *frame, double seconds) {
    (void)frame;
    if (seconds > 0) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
}

bool window_is_closing(const window *frame) {
    return lost_to_server || glfwWindowShouldClose(frame->handle);
}

bool window_get_size(const window *frame, int *width, int *height) {
    glfwGetFramebufferSize(frame->handle, width, height);
    return !lost_to_server && *width > 0 && *height > 0;
}

double window_pixel_scale(const window *frame) {
    float scale = 1;
    glfwGetWindowContentScale(frame->handle, NULL, &scale);
    return scale;
}

void window_show(window *frame, const canvas *picture) {
    int width = 0;
    int height = 0;
    if (window_get_size(frame, &width, &height)) {
        canvas_copy(picture, 0, width, height);
        glfwSwapBuffers(frame->handle);
    }
}
