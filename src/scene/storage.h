/* Memory for loading: an arena that is freed as a whole, and an array that grows. */
#ifndef THRONG_SCENE_STORAGE_H
#define THRONG_SCENE_STORAGE_H

#include <stdbool.h>
#include <stddef.h>

/* Start from {0}. */
typedef struct arena {
    struct arena_block *blocks;
    char *spare;
    size_t spare_size;
    size_t size; /* of all its blocks */
} arena;

/* Zeroed room for `count` items, which may be none. NULL means that memory has run out. */
void *arena_allocate(arena *storage, size_t count, size_t size);
void *arena_copy(arena *storage, const void *items, size_t count, size_t size);
char *arena_copy_text(arena *storage, const char *text, size_t length);
void arena_destroy(arena *storage);

/* Start from {0}, and free `items`. */
typedef struct growing_array {
    void *items;
    size_t count, capacity;
} growing_array;

/* Adds a zeroed item and returns it, or NULL if memory has run out. Earlier items may move. */
void *array_push(growing_array *array, size_t size);

#endif
