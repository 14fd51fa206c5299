#include "viewer/gl/canvas.h"

#include "support/error.h"
#include "viewer/gl/check.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

static void attach(GLuint buffer, GLenum format, GLenum attachment, int width, int height) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static int largest_side(void) {
    GLint buffer = 0;
    GLint viewport[2] = {0};
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &buffer);
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    GLint drawn = viewport[0] < viewport[1] ? viewport[0] : viewport[1];
    return buffer < drawn ? buffer : drawn;
}

throng_status canvas_resize(canvas *picture, int width, int height, throng_error *error) {
    if (width == picture->width && height == picture->height) {
        return THRONG_OK;
    }
    int largest = largest_side();
    if (width > largest || height > largest) {
        return FAIL(error, THRONG_ERROR_INPUT,
                    "a picture of %dx%d is too large: this OpenGL draws up to %d pixels a side",
                    width, height, largest);
    }
    canvas_destroy(picture);
    glGenFramebuffers(1, &picture->framebuffer);
    glGenRenderbuffers(2, picture->buffers);
    glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
    attach(picture->buffers[0], GL_RGBA8, GL_COLOR_ATTACHMENT0, width, height);
    attach(picture->buffers[1], GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT, width, height);
    TRY(check_gl("making the picture", error));
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return FAIL(error, THRONG_ERROR_DEVICE,
                    "OpenGL cannot make a picture of %dx%d; try a smaller --size", width, height);
    }
    picture->width = width;
    picture->height = height;
    return THRONG_OK;
}

void canvas_destroy(canvas *picture) {
    glDeleteFramebuffers(1, &picture->framebuffer);
    glDeleteRenderbuffers(2, picture->buffers);
    *picture = (canvas){0};
}

void canvas_bind(const canvas *picture) {
    glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
    glViewport(0, 0, picture->width, picture->height);
}

void canvas_copy(const canvas *picture, GLuint framebuffer, int width, int height) {
    bool same_size = width == picture->width && height == picture->height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, picture->width, picture->height, 0, 0, width, height,
                      GL_COLOR_BUFFER_BIT, same_size ? GL_NEAREST : GL_LINEAR);
}

throng_status canvas_read(const canvas *picture, uint8_t **pixels, throng_error *error) {
    uint8_t *room = calloc((size_t)picture->height, 3 * (size_t)picture->width);
    if (!room) {
        return fail_memory(error);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, picture->width, picture->height, GL_RGB, GL_UNSIGNED_BYTE, room);
    throng_status status = check_gl("reading the picture", error);
    if (status != THRONG_OK) {
        free(room);
        return status;
    }
    *pixels = room;
    return THRONG_OK;
}

throng_status canvas_write_png(const canvas *picture, FILE *stream, throng_error *error) {
    uint8_t *pixels = NULL;
    TRY(canvas_read(picture, &pixels, error));
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)picture->width,
                       .height = (png_uint_32)picture->height,
                       .format = PNG_FORMAT_RGB};
    int bottom_up_stride = -3 * picture->width;
    bool written = png_image_write_to_stdio(&image, stream, 0, pixels, bottom_up_stride, NULL);
    const char *reason = ferror(stream) ? strerror(errno) : image.message;
    free(pixels);
    return written ? THRONG_OK
                   : FAIL(error, THRONG_ERROR_FILE, "cannot write the picture: %s", reason);
}
