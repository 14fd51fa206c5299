#include "viewer/gl/headless.h"

#include "support/error.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/gl.h>

enum {
    MOST_DEVICES = 16
};

/* Only some drivers make a context with no configuration, and some have none to offer. */
static EGLConfig any_config(EGLDisplay display) {
    static const EGLint wanted[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_SURFACE_TYPE,
                                    EGL_PBUFFER_BIT, EGL_NONE};
    EGLConfig config = EGL_NO_CONFIG_KHR;
    EGLint count = 0;
    return eglChooseConfig(display, wanted, &config, 1, &count) && count > 0 ? config
                                                                             : EGL_NO_CONFIG_KHR;
}

/* A context that does not ask to hear of a reset may go on afterwards, and draw nothing. */
static EGLContext create_context(EGLDisplay display, bool hears_of_resets) {
    /* clang-format off */
    static const EGLint wanted[] = {
        EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET,
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    /* clang-format on */
    return eglCreateContext(display, any_config(display), EGL_NO_CONTEXT,
                            hears_of_resets ? wanted : wanted + 2);
}

static bool open_on(headless *gl, EGLenum platform, void *device) {
    gl->display = eglGetPlatformDisplay(platform, device, NULL);
    if (gl->display && eglInitialize(gl->display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API)) {
        gl->context = create_context(gl->display, true);
        gl->context = gl->context ? gl->context : create_context(gl->display, false);
    }
    if (gl->context && eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context) &&
        gladLoadGL(eglGetProcAddress)) {
        return true;
    }
    headless_close(gl);
    return false;
}

/* Devices come first, since Mesa's surfaceless platform would draw in software beside another
 * maker's GPU. */
throng_status headless_open(headless *gl, throng_error *error) {
    *gl = (headless){0};
    PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (query_devices && query_devices(MOST_DEVICES, devices, &count)) {
        for (EGLint i = 0; i < count; i++) {
            if (open_on(gl, EGL_PLATFORM_DEVICE_EXT, devices[i])) {
                return THRONG_OK;
            }
        }
    }
    if (open_on(gl, EGL_PLATFORM_SURFACELESS_MESA, NULL)) {
        return THRONG_OK;
    }
    return FAIL(error, THRONG_ERROR_DEVICE,
                "EGL has no driver for OpenGL 3.3; Mesa's (libegl-mesa0 and libgl1-mesa-dri on "
                "Debian) needs no GPU, and 'throng run' needs no OpenGL");
}

void headless_close(headless *gl) {
    if (gl->context) {
        eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(gl->display, gl->context);
    }
    if (gl->display) {
        eglTerminate(gl->display);
        eglReleaseThread();
    }
    *gl = (headless){0};
}
