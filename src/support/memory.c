#include "support/memory.h"

#include "support/poison.h"

#include <errno.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#define CACHE_LINE 64

/* Stands just before each block. */
typedef struct label {
    alignas(16) void (*release)(void *context, void *block, size_t size); /* NULL for free */
    void *context;
    char *start;
    size_t size; /* from `start` */
} label;

static _Thread_local throng_allocator in_use;

throng_allocator memory_allocator(void) {
    return in_use;
}

void memory_use(throng_allocator allocator) {
    in_use = allocator.allocate && allocator.release ? allocator : (throng_allocator){0};
}

static label *label_of(void *block) {
    return (label *)block - 1;
}

static void *labelled(char *start, size_t size, size_t alignment) {
    if (!start) {
        errno = ENOMEM; /* which a host's allocator need not have set */
        return NULL;
    }
    char *block = start + sizeof(label);
    block += -(uintptr_t)block % alignment;
    *label_of(block) = (label){in_use.release, in_use.context, start, size};
    return block;
}

static void *take(size_t size, size_t overhead, size_t alignment) {
    if (size > PTRDIFF_MAX - overhead) {
        return NULL;
    }
    size += overhead;
    char *start = in_use.allocate ? in_use.allocate(in_use.context, size) : malloc(size);
    return labelled(start, size, alignment);
}

void *memory_allocate(size_t size) {
    return take(size, sizeof(label), 1);
}

void *memory_in_cache_lines(size_t size) {
    char *block = take(size, sizeof(label) + 2 * CACHE_LINE, CACHE_LINE);
    if (block) {
        POISON(block + size, CACHE_LINE);
    }
    return block;
}

void *memory_zeroed(size_t count, size_t size) {
    if (size > 0 && count > (PTRDIFF_MAX - sizeof(label)) / size) {
        return NULL;
    }
    size_t total = count * size;
    /* Pages from calloc cost nothing until they are used. */
    if (!in_use.allocate) {
        return labelled(calloc(1, total + sizeof(label)), total + sizeof(label), 1);
    }
    void *block = memory_allocate(total);
    return block ? memset(block, 0, total) : NULL;
}

void *memory_resize(void *block, size_t size) {
    if (!block || size > PTRDIFF_MAX - sizeof(label)) {
        return memory_allocate(size);
    }
    label old = *label_of(block);
    if (!old.release && !in_use.allocate) {
        return labelled(realloc(old.start, size + sizeof(label)), size + sizeof(label), 1);
    }
    void *moved = memory_allocate(size);
    if (moved) {
        size_t held = old.size - sizeof(label);
        memcpy(moved, block, held < size ? held : size);
        memory_release(block);
    }
    return moved;
}

void memory_release(void *block) {
    if (!block) {
        return;
    }
    label own = *label_of(block);
    if (own.release) {
        UNPOISON(own.start, own.size);
        own.release(own.context, own.start, own.size);
    } else {
        free(own.start);
    }
}

char *memory_copy_chars(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    char *copy = memory_zeroed(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *memory_copy_text(const char *text) {
    return memory_copy_chars(text, strlen(text));
}
