/* The fake driver's objects. They are all of one type, whatever OpenCL calls the handle. */
#ifndef THRONG_TESTS_FAKE_OBJECTS_H
#define THRONG_TESTS_FAKE_OBJECTS_H

#include "backend/cpu/kernels.h"
#include "failures/fake_driver.h"

#define MOST_ARGUMENTS 32
#define LARGEST_GROUP 128

typedef enum object_kind {
    CONTEXT = 1,
    QUEUE,
    BUFFER,
    PROGRAM,
    KERNEL,
    EVENT
} object_kind;

typedef struct object {
    object_kind kind;
    bool is_built;   /* a program */
    bool has_failed; /* an event's command */
    size_t references;
    const struct object *context; /* a context's is itself */
    cl_device_id device;
    cl_bitfield flags;

    char *bytes; /* of a buffer */
    size_t size;
    const kernel_set *kernels; /* of a program; NULL for a user's */
    kernel_runner *run;        /* of a kernel; NULL for a user's */
    kernel_argument arguments[MOST_ARGUMENTS];
    size_t launches; /* that came before an event */
} object;

/* With one reference, in the context of `parent`. */
object *new_object(object_kind kind, const object *parent);

/* Requires a handle to be of that kind, and not yet released. */
object *live(const void *handle, object_kind kind);

/* Whether a kernel's argument is a handle, and not a number. */
bool is_handle(const void *value);

#endif
