/* Ids in rising order, each of which may be a field of a larger entry. */
#ifndef THRONG_SUPPORT_ID_LIST_H
#define THRONG_SUPPORT_ID_LIST_H

#include <stddef.h>
#include <stdint.h>

#define NOT_FOUND UINT32_MAX

typedef struct id_list {
    const uint32_t *first;
    size_t stride; /* in bytes */
    uint32_t count;
} id_list;

static inline uint32_t id_list_at(id_list ids, size_t index) {
    return *(const uint32_t *)((const char *)ids.first + index * ids.stride);
}

/* The index of an id, or NOT_FOUND. It takes the longer the more gaps the list has. */
uint32_t id_list_find(id_list ids, uint64_t id);

/* For qsort, over uint32_t or over entries that begin with one. */
int compare_ids(const void *left, const void *right);

/* The same over uint64_t, as the public ids and handles are. */
int compare_wide_ids(const void *left, const void *right);

#endif
