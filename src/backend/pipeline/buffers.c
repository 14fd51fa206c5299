#include "backend/pipeline/buffers.h"

#include "support/error.h"

static throng_status carry_over(device *where, void *old, size_t old_size, void *fresh, size_t size,
                                throng_error *error) {
    TRY(where->ops->clear(where, fresh, size, error));
    return old ? where->ops->copy(where, old, fresh, old_size, error) : THRONG_OK;
}

static void add_to_tally(buffer_tally *tally, size_t old_size, size_t size, bool keeps) {
    tally->added += size - old_size;
    tally->written += keeps ? size - old_size : 0;
    tally->largest = size > tally->largest ? size : tally->largest;
    if (old_size > tally->largest_replaced) {
        tally->largest_replaced = old_size;
    }
}

static throng_status grow(buffers *all, void **buffer, size_t size, bool keeps,
                          throng_error *error) {
    device *where = all->device;
    size = size > 0 ? size + -size % sizeof(uint32_t) : sizeof(uint32_t);
    size_t index = 0;
    while (index < all->count && all->held[index].handle != *buffer) {
        index++;
    }
    if (index == MOST_BUFFERS) {
        return FAIL(error, THRONG_ERROR_MEMORY, "more than %d buffers", MOST_BUFFERS);
    }
    if (size <= all->held[index].size) {
        return THRONG_OK;
    }
    if (all->tally) {
        add_to_tally(all->tally, all->held[index].size, size, keeps);
        return THRONG_OK;
    }

    void *fresh = NULL;
    TRY(where->ops->allocate(where, size, &fresh, error));
    throng_status status =
        keeps ? carry_over(where, *buffer, all->held[index].size, fresh, size, error) : THRONG_OK;
    if (status != THRONG_OK) {
        where->ops->release(where, fresh);
        return status;
    }
    if (*buffer) {
        where->ops->release(where, *buffer);
    } else {
        all->count++;
    }
    *buffer = all->held[index].handle = fresh;
    all->held[index].size = size;
    return THRONG_OK;
}

throng_status need_buffer(buffers *all, void **buffer, size_t count, size_t entry_size,
                          throng_error *error) {
    return grow(all, buffer, count * entry_size, false, error);
}

throng_status extend_buffer(buffers *all, void **buffer, size_t count, size_t entry_size,
                            throng_error *error) {
    return grow(all, buffer, count * entry_size, true, error);
}

throng_status fill_buffer(buffers *all, void **buffer, const void *bytes, size_t size,
                          throng_error *error) {
    TRY(need_buffer(all, buffer, size, 1, error));
    return size > 0 ? all->device->ops->write(all->device, *buffer, 0, size, bytes, error)
                    : THRONG_OK;
}

uint64_t buffers_size(const buffers *all) {
    uint64_t size = 0;
    for (size_t index = 0; index < all->count; index++) {
        size += all->held[index].size;
    }
    return size;
}

void release_buffers(buffers *all) {
    for (; all->count > 0; all->count--) {
        all->device->ops->release(all->device, all->held[all->count - 1].handle);
    }
}
