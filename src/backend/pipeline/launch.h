/* Spells a launch much as a call: LAUNCH(where, KERNEL_X, units, error, buffer(a), number(b)). */
#ifndef THRONG_PIPELINE_LAUNCH_H
#define THRONG_PIPELINE_LAUNCH_H

#include "backend/pipeline/device.h"
#include "shared/layout.h"

#define LAUNCH(where, id, units, error, ...)                                                       \
    launch(where, id, units, (const kernel_argument[]){__VA_ARGS__, {.size = 0}}, error)

static inline kernel_argument buffer(void *handle) {
    return (kernel_argument){{.buffer = handle}, sizeof handle};
}

static inline kernel_argument number(uint64_t value) {
    return (kernel_argument){{.number = value}, sizeof value};
}

static inline kernel_argument real(float value) {
    return (kernel_argument){{.real = value}, sizeof value};
}

/* The units of a kernel that takes blocks are given in agents. */
static inline throng_status launch(device *where, kernel_id id, size_t units,
                                   const kernel_argument *arguments, throng_error *error) {
    if (kernel_descriptions[id].shape == SHAPE_BLOCK && where->lanes > 1) {
        units = (units + BLOCK_SIZE - 1) / BLOCK_SIZE;
    }
    return units > 0 ? where->ops->launch(where, id, units, arguments, error) : THRONG_OK;
}

#endif
