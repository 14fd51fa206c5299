#include "viewer/gl/batch.h"

#include <stdlib.h>
#include <string.h>

/* Like OpenGL's own errors, it is looked at once a frame. */
static bool has_dropped_items;

void item_layout_bind(const item_layout *layout, GLuint buffer) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    for (GLuint location = 0; location < MOST_ATTRIBUTES; location++) {
        const attribute *field = &layout->attributes[location];
        if (field->components == 0) {
            glDisableVertexAttribArray(location);
            continue;
        }
        const void *offset = (const void *)field->offset;
        GLsizei stride = (GLsizei)layout->size;
        if (field->type == GL_UNSIGNED_INT) {
            glVertexAttribIPointer(location, field->components, field->type, stride, offset);
        } else {
            glVertexAttribPointer(location, field->components, field->type,
                                  field->type == GL_UNSIGNED_BYTE, stride, offset);
        }
        glVertexAttribDivisor(location, layout->instanced);
        glEnableVertexAttribArray(location);
    }
}

void batch_destroy(batch *list) {
    glDeleteBuffers(1, &list->buffer);
    free(list->items);
    *list = (batch){.layout = list->layout};
}

void batch_clear(batch *list) {
    list->count = 0;
}

void batch_add(batch *list, const void *item) {
    size_t size = list->layout->size;
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 64;
        unsigned char *items = realloc(list->items, capacity * size);
        if (!items) {
            has_dropped_items = true;
            return;
        }
        list->items = items;
        list->capacity = capacity;
    }
    memcpy(list->items + list->count * size, item, size);
    list->count++;
    list->uploaded = false;
}

bool batches_were_whole(void) {
    bool were_whole = !has_dropped_items;
    has_dropped_items = false;
    return were_whole;
}

void batch_draw(batch *list) {
    if (list->count == 0) {
        return;
    }
    if (!list->buffer) {
        glGenBuffers(1, &list->buffer);
    }
    item_layout_bind(list->layout, list->buffer);
    if (!list->uploaded) {
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->count * list->layout->size), list->items,
                     GL_DYNAMIC_DRAW);
        list->uploaded = true;
    }
    if (list->layout->instanced) {
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)list->count);
    } else {
        glDrawArrays(GL_TRIANGLES, 0, (GLsizei)list->count);
    }
}
