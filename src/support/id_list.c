#include "support/id_list.h"

uint32_t id_list_find(id_list ids, uint64_t id) {
    if (ids.count == 0) {
        return NOT_FOUND;
    }
    uint32_t last = ids.count - 1;
    if (id < id_list_at(ids, 0) || id > id_list_at(ids, last)) {
        return NOT_FOUND;
    }
    /* Ids differ by at least one. */
    uint32_t most_after = id_list_at(ids, last) - (uint32_t)id;
    uint32_t most_before = (uint32_t)id - id_list_at(ids, 0);
    uint32_t low = most_after < last ? last - most_after : 0;
    for (uint32_t span = (most_before < last ? most_before : last) - low + 1; span > 1;) {
        uint32_t half = span / 2;
        low += id_list_at(ids, low + half) <= id ? half : 0;
        span -= half;
    }
    return id_list_at(ids, low) == id ? low : NOT_FOUND;
}

int compare_ids(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

int compare_wide_ids(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}
