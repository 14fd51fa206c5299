#include "output/kernel_columns.h"

#include <stdlib.h>
#include <string.h>

static size_t count_numbers(const throng_scene *scene) {
    size_t count = 0;
    throng_kernel_info kernel = THRONG_INIT(throng_kernel_info);
    for (uint32_t k = 0; throng_scene_get_kernel(scene, k, &kernel); k++) {
        count += kernel.state_count;
    }
    return count;
}

static void add_name(kernel_columns *copy, const char *name) {
    for (size_t column = 0; column < copy->count; column++) {
        if (strcmp(copy->names[column], name) == 0) {
            return;
        }
    }
    copy->names[copy->count++] = name;
}

kernel_columns kernel_columns_name(const throng_scene *scene) {
    kernel_columns named = {.names =
                                (const char **)calloc(count_numbers(scene) + 1, sizeof(char *))};
    throng_kernel_info kernel = THRONG_INIT(throng_kernel_info);
    for (uint32_t k = 0; named.names && throng_scene_get_kernel(scene, k, &kernel); k++) {
        for (size_t number = 0; number < kernel.state_count; number++) {
            add_name(&named, kernel.state_names[number]);
        }
    }
    return named;
}

throng_status kernel_columns_capture(kernel_columns *copy, const throng_scene *scene,
                                     throng_world *world, size_t agents, throng_error *error) {
    kernel_columns_destroy(copy);
    *copy = kernel_columns_name(scene);
    copy->values = calloc(copy->count * agents + 1, sizeof *copy->values);
    if (!copy->names || !copy->values) {
        *error = (throng_error){.status = THRONG_ERROR_MEMORY,
                                .message = "out of memory for the kernels' state"};
        return error->status;
    }
    throng_status status = THRONG_OK;
    for (size_t column = 0; column < copy->count && status == THRONG_OK; column++) {
        status = throng_world_read_kernel_state(world, copy->names[column], NULL, agents,
                                                copy->values + column * agents, error);
    }
    return status;
}

void kernel_columns_destroy(kernel_columns *copy) {
    free((void *)copy->names);
    free(copy->values);
    *copy = (kernel_columns){0};
}
