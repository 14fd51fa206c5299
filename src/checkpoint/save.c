/* Saving a world, to memory or to a file. */
#include "checkpoint/sections.h"

#include "support/file.h"
#include "support/memory.h"

#include <errno.h>

static throng_status write_checkpoint(byte_writer *out, throng_world *world, throng_error *error) {
    container_begin(out);
    write_scene_sections(out, world->scene);
    TRY(write_state_sections(out, world, error));
    container_end(out);
    return THRONG_OK;
}

throng_status throng_world_save(throng_world *world, void *bytes, size_t capacity, size_t *size,
                                throng_error *error) {
    ENTER_WORLD(world);
    NEED(size);
    byte_writer measure = {0};
    TRY(write_checkpoint(&measure, world, error));
    *size = measure.size;
    if (!bytes) {
        return THRONG_OK;
    }
    if (capacity < measure.size) {
        return FAIL_INPUT(error, "the checkpoint takes %zu bytes, and there is room for only %zu",
                          measure.size, capacity);
    }
    return write_checkpoint(&(byte_writer){.bytes = bytes}, world, error);
}

static throng_status write_file(const char *path, const byte_writer *checkpoint,
                                throng_error *error) {
    output_file file;
    output_error fault;
    errno = 0;
    if (output_file_open(&file, path, &fault)) {
        /* Committing finds out whether it all went. */
        (void)fwrite(checkpoint->bytes, 1, checkpoint->size, file.stream);
        if (output_file_commit(&file, &fault)) {
            return THRONG_OK;
        }
    }
    throng_status status = errno == ENOMEM ? THRONG_ERROR_MEMORY : THRONG_ERROR_FILE;
    return FAIL(error, status, "%s", fault.message);
}

throng_status throng_world_save_file(throng_world *world, const char *path, throng_error *error) {
    ENTER_WORLD(world);
    NEED(path);
    size_t size = 0;
    TRY(throng_world_save(world, NULL, 0, &size, error));
    byte_writer out = {.bytes = memory_allocate(size)};
    throng_status status = out.bytes ? write_checkpoint(&out, world, error) : fail_memory(error);
    if (status == THRONG_OK) {
        status = write_file(path, &out, error);
    }
    memory_release(out.bytes);
    return status;
}
