/* Public structs begin with the size that the caller compiled, which may be older than ours. */
#ifndef THRONG_SUPPORT_SIZED_H
#define THRONG_SUPPORT_SIZED_H

#include <stddef.h>

/* Copies the caller's struct, or NULL, into ours. The fields that it lacks become zero. */
void sized_import(void *ours, size_t our_size, const void *theirs);

/* The same, but those fields keep the values that ours has. */
void sized_overlay(void *ours, size_t our_size, const void *theirs);

/* Copies as much of ours as the caller's struct holds, and leaves its size alone. */
void sized_export(void *theirs, const void *ours, size_t our_size);

#endif
