/* The buffers that a simulation holds on its device, which grow as they are needed. A failure
 * leaves the buffer as it was. */
#ifndef THRONG_PIPELINE_BUFFERS_H
#define THRONG_PIPELINE_BUFFERS_H

#include "backend/pipeline/device.h"

#define MOST_BUFFERS 96

/* The bytes that some calls would allocate. */
typedef struct buffer_tally {
    uint64_t added;
    uint64_t written; /* at once, of those */
    uint64_t largest, largest_replaced;
} buffer_tally;

typedef struct buffers {
    device *device;
    buffer_tally *tally; /* while it is set, need_buffer and extend_buffer only add to it */
    struct {
        void *handle;
        size_t size;
    } held[MOST_BUFFERS];
    size_t count;
} buffers;

/* Makes `*buffer`, which may be NULL, hold `count` entries. If it must grow, its contents are lost.
 */
throng_status need_buffer(buffers *all, void **buffer, size_t count, size_t entry_size,
                          throng_error *error);

/* The same, but it keeps its contents, and is zero beyond them. */
throng_status extend_buffer(buffers *all, void **buffer, size_t count, size_t entry_size,
                            throng_error *error);

/* Makes `*buffer` begin with a copy of `size` bytes. */
throng_status fill_buffer(buffers *all, void **buffer, const void *bytes, size_t size,
                          throng_error *error);

uint64_t buffers_size(const buffers *all);

void release_buffers(buffers *all);

#endif
