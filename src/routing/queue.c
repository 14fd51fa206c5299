#include "routing/queue.h"

static bool precedes(queue_entry a, queue_entry b) {
    return a.length < b.length || (a.length == b.length && a.number < b.number);
}

void enqueue(route_queue *queue, queue_entry entry, bool *failed) {
    uint32_t hole = queue->count;
    APPEND(*queue, entry, failed);
    if (queue->count == hole) {
        return;
    }
    for (; hole > 0 && precedes(entry, queue->at[(hole - 1) / 2]); hole = (hole - 1) / 2) {
        queue->at[hole] = queue->at[(hole - 1) / 2];
    }
    queue->at[hole] = entry;
}

queue_entry dequeue(route_queue *queue) {
    queue_entry *heap = queue->at;
    queue_entry first = heap[0];
    uint32_t count = --queue->count;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; hole = child, child = 2 * hole + 1) {
        child += child + 1 < count && precedes(heap[child + 1], heap[child]);
        if (!precedes(heap[child], heap[count])) {
            break;
        }
        heap[hole] = heap[child];
    }
    heap[hole] = heap[count];
    return first;
}
