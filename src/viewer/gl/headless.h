/* An OpenGL context without a display, through EGL. */
#ifndef THRONG_VIEWER_HEADLESS_H
#define THRONG_VIEWER_HEADLESS_H

#include "throng.h"

typedef struct headless {
    void *display, *context;
} headless;

/* Makes the context current and loads OpenGL. A failure leaves nothing to close. */
throng_status headless_open(headless *gl, throng_error *error);

/* Does nothing to {0}. */
void headless_close(headless *gl);

#endif
