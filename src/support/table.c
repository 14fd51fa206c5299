#include "support/table.h"

#include "support/memory.h"

#include <string.h>

uint32_t table_append(table *entries, const void *entry, size_t size) {
    if (size > entries->capacity - entries->size) {
        size_t capacity = 2 * entries->size + size;
        void *grown = entries->failed ? NULL : memory_resize(entries->data, capacity);
        if (!grown) {
            entries->failed = true;
            return 0;
        }
        entries->data = grown;
        entries->capacity = capacity;
    }
    if (size > 0) {
        char *place = (char *)entries->data + entries->size;
        if (entry) {
            memcpy(place, entry, size);
        } else {
            memset(place, 0, size);
        }
    }
    entries->size += size;
    return entries->count++;
}

void table_destroy(table *entries) {
    memory_release(entries->data);
    *entries = (table){0};
}
