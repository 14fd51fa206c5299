#include "support/list.h"

#include "support/memory.h"

#include <stdlib.h>

#define MOST_ITEMS (1U << 30)

void *list_with_room(void *items, uint32_t count, uint32_t *capacity, size_t size, bool *failed) {
    if (count < *capacity) {
        return items;
    }
    uint32_t wanted = count + count / 2 + 16;
    void *grown = wanted <= MOST_ITEMS ? memory_resize(items, wanted * size) : NULL;
    if (!grown) {
        *failed = true;
        return items;
    }
    *capacity = wanted;
    return grown;
}

void list_sort(void *items, uint32_t count, size_t size,
               int (*compare)(const void *, const void *)) {
    if (count > 1) {
        qsort(items, count, size, compare);
    }
}
