#include "support/arena.h"

#include "support/memory.h"
#include "support/poison.h"

#include <stdint.h>
#include <string.h>

enum {
    SMALLEST_BLOCK = 512,
    LARGEST_BLOCK = 64 * 1024,
    ALIGNMENT = sizeof(double)
};

typedef struct arena_block {
    struct arena_block *next;
    double contents[];
} arena_block;

static void *add_block(arena *storage, size_t size) {
    arena_block *block = memory_zeroed(1, sizeof *block + size);
    if (!block) {
        return NULL;
    }
    block->next = storage->blocks;
    storage->blocks = block;
    storage->size += size;
    POISON(block->contents, size);
    return block->contents;
}

static void *take_room(arena *storage, size_t bytes) {
    if (bytes > storage->spare_size) {
        size_t block = storage->size + SMALLEST_BLOCK;
        block = block < LARGEST_BLOCK ? block : LARGEST_BLOCK;
        if (bytes > block / 4) {
            return add_block(storage, bytes);
        }
        char *fresh = add_block(storage, block);
        if (!fresh) {
            return NULL;
        }
        storage->spare = fresh;
        storage->spare_size = block;
    }
    void *room = storage->spare;
    storage->spare += bytes;
    storage->spare_size -= bytes;
    return room;
}

void *arena_allocate(arena *storage, size_t count, size_t size) {
    if (count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    size_t bytes = count == 0 ? ALIGNMENT : (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    void *room = take_room(storage, bytes + POISONED_GAP);
    if (room) {
        UNPOISON(room, count * size);
    }
    return room;
}

void *arena_copy(arena *storage, const void *items, size_t count, size_t size) {
    void *copy = arena_allocate(storage, count, size);
    if (copy && count > 0) {
        memcpy(copy, items, count * size);
    }
    return copy;
}

char *arena_copy_text(arena *storage, const char *text, size_t length) {
    char *copy = arena_allocate(storage, length + 1, 1);
    if (copy) {
        memcpy(copy, text, length);
    }
    return copy;
}

void arena_destroy(arena *storage) {
    while (storage->blocks) {
        arena_block *next = storage->blocks->next;
        memory_release(storage->blocks);
        storage->blocks = next;
    }
    *storage = (arena){0};
}
