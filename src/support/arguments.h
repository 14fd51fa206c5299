/* What every public call checks first. Each macro returns from a function that has an `error`. */
#ifndef THRONG_SUPPORT_ARGUMENTS_H
#define THRONG_SUPPORT_ARGUMENTS_H

#include "support/error.h"

#define NEED(pointer)                                                                              \
    TRY((pointer) ? THRONG_OK                                                                      \
                  : FAIL(error, THRONG_ERROR_INPUT, "%s: `%s` is NULL", __func__, #pointer))

/* For a struct that begins with `size`, or NULL. Without its size it would silently go unused. */
#define NEED_SIZE(pointer)                                                                         \
    TRY(!(pointer) || (pointer)->size > sizeof(size_t)                                             \
            ? THRONG_OK                                                                            \
            : FAIL(error, THRONG_ERROR_INPUT, "%s: `%s->size` is not set", __func__, #pointer))

#endif
