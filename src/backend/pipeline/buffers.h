/* The buffers that a simulation holds on its device, which grow as they are needed. A failure
 * leaves the buffer as it was. */
#ifndef THRONG_PIPELINE_BUFFERS_H
#define THRONG_PIPELINE_BUFFERS_H

#include "backend/pipeline/device.h"

#define MOST_BUFFERS 96

typedef struct buffers {
    device *device;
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

void release_buffers(buffers *all);

#endif
