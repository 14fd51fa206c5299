/* A picture that OpenGL draws into. A window shows a copy, so it matches a headless picture. */
#ifndef THRONG_VIEWER_CANVAS_H
#define THRONG_VIEWER_CANVAS_H

#include "throng.h"

#include <glad/gl.h>
#include <stdio.h>

/* Start from {0}. */
typedef struct canvas {
    GLuint framebuffer;
    GLuint buffers[2]; /* colour; depth and stencil */
    int width, height;
} canvas;

throng_status canvas_resize(canvas *picture, int width, int height, throng_error *error);
void canvas_destroy(canvas *picture);

void canvas_bind(const canvas *picture);

/* Stretches the picture over another framebuffer, which is 0 for the window's. */
void canvas_copy(const canvas *picture, GLuint framebuffer, int width, int height);

/* Three bytes a pixel, bottom row first. The caller frees them. */
throng_status canvas_read(const canvas *picture, uint8_t **pixels, throng_error *error);

throng_status canvas_write_png(const canvas *picture, FILE *stream, throng_error *error);

#endif
