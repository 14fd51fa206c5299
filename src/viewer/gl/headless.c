#include "viewer/gl/headless.h"

#include "support/error.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <glad/gl.h>

enum {
    MOST_DEVICES = 16
};

static bool open_on(headless *gl, EGLenum platform, void *device) {
    /* clang-format off */
    static const EGLint wanted[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    /* clang-format on */
    gl->display = eglGetPlatformDisplay(platform, device, NULL);
    if (gl->display && eglInitialize(gl->display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API)) {
        gl->context = eglCreateContext(gl->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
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
