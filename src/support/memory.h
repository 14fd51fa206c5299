/* All of the library's memory. It comes from the allocator that the present call was entered with
 * (see entry.h), and each block remembers its own, so any call on any thread can release it. */
#ifndef THRONG_SUPPORT_MEMORY_H
#define THRONG_SUPPORT_MEMORY_H

#include "throng.h"

/* These four do as malloc, calloc, realloc and free. */
void *memory_allocate(size_t size);
void *memory_zeroed(size_t count, size_t size);
void *memory_resize(void *block, size_t size);
void memory_release(void *block);

/* Begins on a cache line and shares none with other blocks. It cannot be resized. */
void *memory_in_cache_lines(size_t size);

char *memory_copy_text(const char *text);
char *memory_copy_chars(const char *text, size_t most);

/* This thread's. */
throng_allocator memory_allocator(void);
void memory_use(throng_allocator allocator);

#endif
