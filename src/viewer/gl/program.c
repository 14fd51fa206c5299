#include "viewer/gl/program.h"

#include "support/embedded.h"
#include "support/error.h"

#include <string.h>

extern const embedded_file viewer_shaders[];

enum {
    MOST_FILES = 3,
    LOG_SIZE = 2048
};

/* A stage is its files joined in order, after view.glsl. */
typedef struct recipe {
    const char *vertex[MOST_FILES];
    const char *fragment[MOST_FILES];
    const char *geometry[MOST_FILES];
} recipe;

static const recipe recipes[PROGRAM_COUNT] = {
    [PROGRAM_SKY] = {.vertex = {"sky.vert"}, .fragment = {"sky.frag"}},
    [PROGRAM_FACE] = {.vertex = {"face.vert"}, .fragment = {"face.frag"}},
    [PROGRAM_LINE] = {.vertex = {"line.vert"}, .fragment = {"line.frag"}},
    [PROGRAM_DISC] = {.vertex = {"disc.vert"}, .fragment = {"disc.frag"}},
    [PROGRAM_SIFT] = {.vertex = {"agent.glsl", "sift.vert"}, .geometry = {"sift.geom"}},
    [PROGRAM_SPECK] = {.vertex = {"agent.glsl", "speck.vert"}, .fragment = {"speck.frag"}},
    [PROGRAM_WALKER] = {.vertex = {"agent.glsl", "walker.vert"}, .fragment = {"walker.frag"}},
    [PROGRAM_BIRD] = {.vertex = {"agent.glsl", "bird.glsl", "bird.vert"},
                      .fragment = {"bird.glsl", "bird.frag"}},
    [PROGRAM_OVERLAY] = {.vertex = {"overlay.vert"}, .fragment = {"overlay.frag"}},
};

static const char *const block_names[BLOCK_COUNT] = {"View", "Style"};

static const char *text_of(const char *path) {
    const embedded_file *file = viewer_shaders;
    while (file->path && strcmp(file->path, path) != 0) {
        file++;
    }
    return file->text;
}

static throng_status attach_stage(GLuint program, GLenum stage, const char *const *files,
                                  throng_error *error) {
    if (!files[0]) {
        return THRONG_OK;
    }
    const char *texts[2 + MOST_FILES] = {"#version 330 core\n", text_of("view.glsl")};
    GLsizei count = 0;
    for (; count < MOST_FILES && files[count]; count++) {
        texts[2 + count] = text_of(files[count]);
    }
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2 + count, texts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);

    GLint compiled = 0;
    char log[LOG_SIZE] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glDeleteShader(shader);
    if (!compiled) {
        return FAIL(error, THRONG_ERROR_DEVICE, "OpenGL cannot compile %s: %s", files[count - 1],
                    log);
    }
    return THRONG_OK;
}

static throng_status build(GLuint program, const recipe *files, throng_error *error) {
    TRY(attach_stage(program, GL_VERTEX_SHADER, files->vertex, error));
    TRY(attach_stage(program, GL_GEOMETRY_SHADER, files->geometry, error));
    TRY(attach_stage(program, GL_FRAGMENT_SHADER, files->fragment, error));
    if (!files->fragment[0]) {
        /* It draws nothing: its output is the three parts of an instance. */
        const char *const outputs[] = {"first", "second", "third"};
        glTransformFeedbackVaryings(program, 3, outputs, GL_INTERLEAVED_ATTRIBS);
    }
    glLinkProgram(program);

    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        return FAIL(error, THRONG_ERROR_DEVICE, "OpenGL cannot link a program: %s", log);
    }
    for (GLuint block = 0; block < BLOCK_COUNT; block++) {
        GLuint index = glGetUniformBlockIndex(program, block_names[block]);
        if (index != GL_INVALID_INDEX) {
            glUniformBlockBinding(program, index, block);
        }
    }
    return THRONG_OK;
}

throng_status programs_create(programs *set, throng_error *error) {
    glGenBuffers(BLOCK_COUNT, set->blocks);
    for (size_t kind = 0; kind < PROGRAM_COUNT; kind++) {
        set->ids[kind] = glCreateProgram();
        TRY(build(set->ids[kind], &recipes[kind], error));
    }
    return THRONG_OK;
}

void programs_destroy(programs *set) {
    glUseProgram(0);
    for (size_t kind = 0; kind < PROGRAM_COUNT; kind++) {
        glDeleteProgram(set->ids[kind]);
    }
    glDeleteBuffers(BLOCK_COUNT, set->blocks);
}

void programs_use(const programs *set, program_kind kind) {
    glUseProgram(set->ids[kind]);
}

/* In OpenGL 3.3, glBindBufferBase takes the size that the buffer has then, which may not be 0. */
void programs_fill_block(const programs *set, uniform_block block, const void *data, size_t size) {
    glBindBuffer(GL_UNIFORM_BUFFER, set->blocks[block]);
    glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)size, data, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, block, set->blocks[block]);
}
