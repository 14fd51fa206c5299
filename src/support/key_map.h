/* A map from digests to pointers. */
#ifndef THRONG_SUPPORT_KEY_MAP_H
#define THRONG_SUPPORT_KEY_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Start from {0}, and free `entries`. */
typedef struct key_map {
    struct key_entry *entries;
    size_t count, capacity;
} key_map;

/* NULL if there is none. */
const void *key_map_get(const key_map *map, uint64_t key);

/* `value` is not NULL. False if memory has run out. */
bool key_map_put(key_map *map, uint64_t key, const void *value);

#endif
