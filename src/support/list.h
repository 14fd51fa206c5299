/* Typed arrays that grow. They share one flag for running out of memory, so that an algorithm
 * checks once, at its end. */
#ifndef THRONG_SUPPORT_LIST_H
#define THRONG_SUPPORT_LIST_H

#include "support/order.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Start from {0}, and free `at`. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *at;                                                                                  \
        uint32_t count, capacity;                                                                  \
    }

/* Adds an item. If there is no room for it, sets `*failed` instead. */
#define APPEND(list, item, failed)                                                                 \
    ((list).at =                                                                                   \
         list_with_room((list).at, (list).count, &(list).capacity, sizeof *(list).at, failed),     \
     (list).count < (list).capacity ? (void)((list).at[(list).count++] = (item)) : (void)0)

void *list_with_room(void *items, uint32_t count, uint32_t *capacity, size_t size, bool *failed);

/* qsort, for a list that may be empty. Equal items must be alike, or their order would depend on
 * the C library. */
void list_sort(void *items, uint32_t count, size_t size,
               int (*compare)(const void *, const void *));

#endif
