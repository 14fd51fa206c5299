/* A GLFW window with an OpenGL context, and what the user does in it. */
#ifndef THRONG_VIEWER_WINDOW_H
#define THRONG_VIEWER_WINDOW_H

#include "viewer/gl/canvas.h"

/* Keys that type nothing are numbered past the end of Unicode. */
enum {
    KEY_ESCAPE = 0x110000,
    KEY_TAB,
    KEY_HOME,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN
};

typedef enum event_kind {
    EVENT_KEY,
    EVENT_CLICK,
    EVENT_DRAG,       /* with the left button */
    EVENT_OTHER_DRAG, /* with another button, or with Shift */
    EVENT_SCROLL,
    EVENT_EXPOSE
} event_kind;

/* Places are fractions of the window's size, from its top left. */
typedef struct event {
    event_kind kind;
    unsigned key;
    double x, y;
    double right, down; /* how far a drag went; a scroll's notches are in `down` */
} event;

typedef struct window_def {
    const char *title; /* in UTF-8 */
    int width, height;
    bool resizable;
    void (*handle)(void *listener, const event *happened);
    void *listener;
} window_def;

typedef struct window window;

/* Makes the context current and loads OpenGL. A failure leaves nothing to close. */
throng_status window_open(const window_def *def, window **opened, throng_error *error);
void window_close(window *frame);

/* Hands events to the listener, waiting up to `seconds` for the first. */
void window_poll(window *frame, double seconds);
bool window_is_closing(const window *frame);

/* In pixels. False if the window has no area, as when it is minimised. */
bool window_get_size(const window *frame, int *width, int *height);
double window_pixel_scale(const window *frame);

void window_show(window *frame, const canvas *picture);

#endif
