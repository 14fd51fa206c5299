#include "support/array.h"

#include "support/memory.h"

#include <string.h>

void *array_push(growing_array *array, size_t size) {
    if (array->count == array->capacity) {
        size_t capacity = array->capacity + array->capacity / 2 + 16;
        void *items = memory_resize(array->items, capacity * size);
        if (!items) {
            return NULL;
        }
        array->items = items;
        array->capacity = capacity;
    }
    return memset((char *)array->items + array->count++ * size, 0, size);
}
