#include "support/key_map.h"

#include "support/memory.h"

typedef struct key_entry {
    uint64_t key;
    const void *value;
} key_entry;

/* The entry that holds `key`, or the empty one where it belongs. */
static key_entry *find_entry(const key_map *map, uint64_t key) {
    for (uint64_t place = key;; place++) {
        key_entry *entry = &map->entries[place & (map->capacity - 1)];
        if (!entry->value || entry->key == key) {
            return entry;
        }
    }
}

const void *key_map_get(const key_map *map, uint64_t key) {
    return map->capacity > 0 ? find_entry(map, key)->value : NULL;
}

static bool grow(key_map *map) {
    key_map grown = {.count = map->count, .capacity = map->capacity > 0 ? 2 * map->capacity : 64};
    grown.entries = memory_zeroed(grown.capacity, sizeof *grown.entries);
    if (!grown.entries) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].value) {
            *find_entry(&grown, map->entries[i].key) = map->entries[i];
        }
    }
    memory_release(map->entries);
    *map = grown;
    return true;
}

bool key_map_put(key_map *map, uint64_t key, const void *value) {
    if (2 * map->count >= map->capacity && !grow(map)) {
        return false;
    }
    key_entry *entry = find_entry(map, key);
    map->count += !entry->value;
    *entry = (key_entry){key, value};
    return true;
}
