#include "viewer/gl/check.h"

#include "support/error.h"

#include <glad/gl.h>

enum {
    CONTEXT_LOST = 0x0507, /* from KHR_robustness */
    MOST_FLAGS = 16        /* a lost context may never run out of them */
};

throng_status check_gl(const char *doing, throng_error *error) {
    GLenum fault = glGetError();
    for (int k = 0; fault != GL_NO_ERROR && k < MOST_FLAGS && glGetError() != GL_NO_ERROR; k++) {
    }
    switch (fault) {
    case GL_NO_ERROR:
        return THRONG_OK;
    case GL_OUT_OF_MEMORY:
        return FAIL(error, THRONG_ERROR_MEMORY, "OpenGL ran out of memory while %s", doing);
    case CONTEXT_LOST:
        return FAIL(error, THRONG_ERROR_DEVICE, "the graphics device was reset while %s", doing);
    default:
        return FAIL(error, THRONG_ERROR_DEVICE, "OpenGL reported error 0x%04X while %s", fault,
                    doing);
    }
}
