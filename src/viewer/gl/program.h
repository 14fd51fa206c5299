/* The shader programs, built from the files under shaders/. */
#ifndef THRONG_VIEWER_PROGRAM_H
#define THRONG_VIEWER_PROGRAM_H

#include "throng.h"

#include <glad/gl.h>

typedef enum program_kind {
    PROGRAM_SKY,
    PROGRAM_FACE,
    PROGRAM_LINE,
    PROGRAM_DISC,
    PROGRAM_SIFT,
    PROGRAM_SPECK,
    PROGRAM_WALKER,
    PROGRAM_BIRD,
    PROGRAM_OVERLAY,
    PROGRAM_COUNT
} program_kind;

typedef enum uniform_block {
    BLOCK_VIEW,
    BLOCK_STYLE,
    BLOCK_COUNT
} uniform_block;

typedef struct programs {
    GLuint ids[PROGRAM_COUNT];
    GLuint blocks[BLOCK_COUNT];
} programs;

throng_status programs_create(programs *set, throng_error *error);
void programs_destroy(programs *set);

void programs_use(const programs *set, program_kind kind);
void programs_fill_block(const programs *set, uniform_block block, const void *data, size_t size);

#endif
