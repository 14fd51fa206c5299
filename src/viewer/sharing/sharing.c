#include "viewer/sharing/sharing.h"

#include "support/error.h"
#include "viewer/gl/check.h"

#include <stdlib.h>

const char *viewer_sharing_description(viewer_sharing path) {
    if (path == VIEWER_SHARING_GL) {
        return "a shared GL buffer";
    }
    return path == VIEWER_SHARING_MAPPED ? "a mapped buffer" : "a copy";
}

static bool find_usable_device(bool must_be_gpu, throng_device_info *device) {
    for (uint32_t i = 0; i < throng_device_count(THRONG_BACKEND_OPENCL); i++) {
        if (throng_device_get_info(THRONG_BACKEND_OPENCL, i, device, NULL) == THRONG_OK &&
            device->is_usable && (device->is_gpu || !must_be_gpu)) {
            return true;
        }
    }
    return false;
}

/* The OpenCL device that the library would take for `def`, if it would take one. */
static bool find_opencl_device(const throng_world_def *def, throng_device_info *device) {
    const throng_backend opencl = THRONG_BACKEND_OPENCL;
    if (def->backend != opencl && def->backend != THRONG_BACKEND_AUTO) {
        return false;
    }
    if (def->device) {
        return throng_device_get_info(opencl, *def->device, device, NULL) == THRONG_OK &&
               device->is_usable;
    }
    return find_usable_device(true, device) ||
           (def->backend == opencl && find_usable_device(false, device));
}

/* `device` is NULL for the back ends that run on the host, as it is below. */
static throng_status begin_gl(sharing *share, const throng_device_info *device) {
    if (!device) {
        return FAIL(&share->setback, THRONG_ERROR_DEVICE, "GL sharing needs the opencl back end");
    }
    return interop_open(&share->link, device, true, &share->setback);
}

static throng_status begin_mapped(sharing *share, const throng_device_info *device) {
    if (!GLAD_GL_ARB_buffer_storage) {
        return FAIL(&share->setback, THRONG_ERROR_DEVICE, "OpenGL lacks GL_ARB_buffer_storage");
    }
    if (device && device->is_gpu) {
        return FAIL(&share->setback, THRONG_ERROR_DEVICE, "a mapped buffer needs a CPU device");
    }
    return device ? interop_open(&share->link, device, false, &share->setback) : THRONG_OK;
}

static viewer_sharing choose_path(sharing *share, const throng_device_info *device) {
    viewer_sharing wanted = share->options->sharing;
    bool is_automatic = wanted == VIEWER_SHARING_AUTO;
    bool try_gl = is_automatic ? device != NULL : wanted == VIEWER_SHARING_GL;
    bool try_mapped = is_automatic ? !device || !device->is_gpu : wanted == VIEWER_SHARING_MAPPED;
    if (try_gl && begin_gl(share, device) == THRONG_OK) {
        return VIEWER_SHARING_GL;
    }
    if (try_mapped && begin_mapped(share, device) == THRONG_OK) {
        return VIEWER_SHARING_MAPPED;
    }
    return VIEWER_SHARING_COPY;
}

throng_status sharing_make_world(const sharing *share, const throng_scene *scene,
                                 throng_world **world, throng_error *error) {
    const viewer_options *options = share->options;
    return options->checkpoint ? throng_world_open(options->checkpoint, options->checkpoint_size,
                                                   &share->def, world, error)
                               : throng_world_create(scene, &share->def, world, error);
}

throng_status sharing_open(sharing *share, const viewer_options *options, const throng_scene *scene,
                           throng_world **world, throng_error *error) {
    *share = (sharing){.options = options, .def = *options->world};
    throng_device_info device = THRONG_INIT(throng_device_info);
    share->path = choose_path(share, find_opencl_device(&share->def, &device) ? &device : NULL);
    if (share->link.context) {
        share->def.backend = THRONG_BACKEND_OPENCL;
        share->def.device = NULL;
        share->def.opencl_context = share->link.context;
        share->def.opencl_queue = share->link.queue;
        throng_error refusal = {0};
        if (sharing_make_world(share, scene, world, &refusal) == THRONG_OK) {
            return THRONG_OK;
        }
        /* Left to itself, the library may yet run the scene. */
        error_set(&share->setback, refusal.status, "no world could be made in a shared context");
        interop_close(&share->link);
        share->def = *options->world;
        share->path = VIEWER_SHARING_COPY;
    }
    return sharing_make_world(share, scene, world, error);
}

static void release_buffer(sharing *share) {
    interop_detach(&share->link);
    if (share->path == VIEWER_SHARING_COPY) {
        free(share->memory);
    }
    if (share->buffer) {
        glDeleteBuffers(1, &share->buffer);
    }
    share->buffer = 0;
    share->memory = NULL;
    share->capacity = 0;
}

void sharing_close(sharing *share) {
    interop_close(&share->link);
    release_buffer(share);
}

static throng_status map_buffer(sharing *share, GLsizeiptr size, throng_error *error) {
    const GLbitfield access =
        GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glBufferStorage(GL_ARRAY_BUFFER, size, NULL, access);
    share->memory = glMapBufferRange(GL_ARRAY_BUFFER, 0, size, access);
    if (!share->memory) {
        return FAIL(error, THRONG_ERROR_DEVICE, "glMapBufferRange failed");
    }
    return share->link.context
               ? interop_attach_memory(&share->link, share->memory, (size_t)size, error)
               : THRONG_OK;
}

/* A buffer that OpenCL has seen must never be resized, so a larger one takes its place. */
static throng_status reserve(sharing *share, uint32_t capacity, throng_error *error) {
    release_buffer(share);
    GLsizeiptr size = (GLsizeiptr)(capacity * sizeof(throng_instance));
    glGenBuffers(1, &share->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, share->buffer);
    share->capacity = capacity;
    if (share->path == VIEWER_SHARING_MAPPED) {
        return map_buffer(share, size, error);
    }
    glBufferData(GL_ARRAY_BUFFER, size, NULL, GL_DYNAMIC_DRAW);
    TRY(check_gl("making room for the agents", error));
    if (share->path == VIEWER_SHARING_GL) {
        glFinish();
        return interop_attach_gl(&share->link, share->buffer, error);
    }
    share->memory = aligned_alloc(16, (size_t)size);
    return share->memory ? THRONG_OK : fail_memory(error);
}

static throng_status write_buffer(sharing *share, throng_world *world, double neighbour_range,
                                  throng_error *error) {
    if (!share->buffer || share->count > share->capacity) {
        TRY(reserve(share, share->count + (share->buffer ? share->count / 2 : 1), error));
    }
    throng_instance_target target = THRONG_INIT(throng_instance_target);
    target.capacity = share->capacity;
    target.neighbour_range = neighbour_range;
    glFinish();
    if (share->link.buffer) {
        return interop_write(&share->link, world, target, error);
    }
    target.memory = share->memory;
    TRY(throng_world_read_instances(world, &target, error));
    if (share->path == VIEWER_SHARING_COPY) {
        glBindBuffer(GL_ARRAY_BUFFER, share->buffer);
        glBufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)(share->count * sizeof(throng_instance)),
                        share->memory);
    }
    return THRONG_OK;
}

static void own_up(sharing *share) {
    if (share->setback.status != THRONG_OK) {
        throng_error line;
        error_set(&line, THRONG_OK, "drawing from %s, since %s",
                  viewer_sharing_description(share->path), share->setback.message);
        share->options->notify(line.message);
        share->setback.status = THRONG_OK;
    }
}

throng_status sharing_update(sharing *share, throng_world *world, double neighbour_range,
                             throng_error *error) {
    throng_world_info info = THRONG_INIT(throng_world_info);
    throng_world_get_info(world, &info);
    share->count = info.agents;
    if (share->path != VIEWER_SHARING_COPY &&
        write_buffer(share, world, neighbour_range, &share->setback) != THRONG_OK) {
        release_buffer(share);
        (void)check_gl("sharing", NULL);
        share->path = VIEWER_SHARING_COPY;
    }
    if (share->path == VIEWER_SHARING_COPY) {
        TRY(write_buffer(share, world, neighbour_range, error));
    }
    own_up(share);
    return THRONG_OK;
}

throng_instance *sharing_read(const sharing *share) {
    throng_instance *agents = calloc(share->count + 1, sizeof *agents);
    if (agents) {
        glBindBuffer(GL_COPY_READ_BUFFER, share->buffer);
        glGetBufferSubData(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)(share->count * sizeof *agents),
                           agents);
    }
    return agents;
}
