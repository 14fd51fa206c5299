/* A list of like things that the host builds and OpenGL draws in one call. */
#ifndef THRONG_VIEWER_BATCH_H
#define THRONG_VIEWER_BATCH_H

#include <glad/gl.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct attribute {
    GLint components;
    GLenum type; /* GL_FLOAT, GL_UNSIGNED_INT, or GL_UNSIGNED_BYTE for a colour */
    size_t offset;
} attribute;

enum {
    MOST_ATTRIBUTES = 4
};

/* How a shader reads one item. The attributes take locations 0, 1 and so on. */
typedef struct item_layout {
    size_t size;
    bool instanced; /* an item is one square, not one corner of a triangle */
    attribute attributes[MOST_ATTRIBUTES];
} item_layout;

/* Points the bound vertex array at `buffer`. */
void item_layout_bind(const item_layout *layout, GLuint buffer);

/* Start from {.layout = ...}. */
typedef struct batch {
    const item_layout *layout;
    unsigned char *items;
    size_t count, capacity;
    GLuint buffer;
    bool uploaded;
} batch;

void batch_destroy(batch *list);
void batch_clear(batch *list);

void batch_add(batch *list, const void *item);

/* False if memory has run out for an item of any batch since the last call. */
bool batches_were_whole(void);

/* Draws with the program in use. */
void batch_draw(batch *list);

#endif
