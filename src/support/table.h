/* A growing array of bytes, whose failure to grow is checked once, at the end. */
#ifndef THRONG_SUPPORT_TABLE_H
#define THRONG_SUPPORT_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct table {
    void *data;
    size_t size, capacity;
    uint32_t count; /* of calls to table_append */
    bool failed;
} table;

/* Copies an entry in, or zeros if it is NULL, and returns its index. */
uint32_t table_append(table *entries, const void *entry, size_t size);
void table_destroy(table *entries);

#endif
