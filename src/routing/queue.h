/* Numbers that wait their turn, by the length of a route. */
#ifndef THRONG_ROUTING_QUEUE_H
#define THRONG_ROUTING_QUEUE_H

#include "support/list.h"

typedef struct queue_entry {
    double length;
    uint32_t number;
} queue_entry;

/* A binary heap. Start from {0}, and free `at`. */
typedef LIST(queue_entry) route_queue;

void enqueue(route_queue *queue, queue_entry entry, bool *failed);

/* Takes the shortest, and of those the lowest number. */
queue_entry dequeue(route_queue *queue);

#endif
