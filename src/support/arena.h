/* Memory that is handed out piece by piece, and freed as a whole. */
#ifndef THRONG_SUPPORT_ARENA_H
#define THRONG_SUPPORT_ARENA_H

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

#endif
