/* An array that grows, and says at once when it cannot. table.h and list.h are for loops that
 * check once, at their end. */
#ifndef THRONG_SUPPORT_ARRAY_H
#define THRONG_SUPPORT_ARRAY_H

#include <stddef.h>

/* Start from {0}, and free `items`. */
typedef struct growing_array {
    void *items;
    size_t count, capacity;
} growing_array;

/* Adds a zeroed item and returns it, or NULL if memory has run out. Earlier items may move. */
void *array_push(growing_array *array, size_t size);

#endif
