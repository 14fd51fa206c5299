/* An OpenCL driver that takes the real ones' place in whatever it is linked into. It compiles
 * nothing, since it runs the cpu back end's portable kernels, so it needs THRONG_OPENCL_LANES=4.
 * Users' kernels do nothing on it. Any call can be made to fail: see injection.h.
 *
 * It ends the process if the host breaks a rule of OpenCL's, or has not released all at exit.
 *
 * A program can set it up through the environment. FAKE_CALL and FAKE_COUNT are the injection's
 * prefix and failing call, and FAKE_VERSION is the first device's. */
#ifndef THRONG_TESTS_FAKE_DRIVER_H
#define THRONG_TESTS_FAKE_DRIVER_H

#include "failures/injection.h"

#include <CL/cl.h>

/* All zeros is a sound GPU. */
struct _cl_device_id { // NOLINT(bugprone-reserved-identifier, cert-dcl*, readability-identifier-*)
    const char *name, *version, *profile;
    bool is_cpu, is_busy, has_no_compiler, is_big_endian;
    const char *build_log; /* if not NULL, builds fail */
};

typedef struct fake_driver {
    struct _cl_device_id devices[3];
    cl_uint device_count;
    cl_int failure_code; /* for the injected failure; 0 for CL_OUT_OF_RESOURCES */
    bool ends_commands;  /* abnormally, which only their events tell */

    size_t references;                  /* to all objects together */
    size_t launches, finished_launches; /* the last are those that the host has waited for */
    size_t most_unfinished, largest_launch;
} fake_driver;

extern fake_driver driver;

/* ---- For the driver's own files -------------------------------------------------------------- */

void require(bool holds, const char *rule);

/* CL_SUCCESS unless this is the call to fail. */
cl_int injected(const char *call);

/* Answers as the clGet...Info calls do. */
cl_int reply(const void *answer, size_t size, size_t room, void *value, size_t *size_needed);

#define FAIL_IF_PLANTED()                                                                          \
    do {                                                                                           \
        cl_int code = injected(__func__);                                                          \
        if (code != CL_SUCCESS) {                                                                  \
            return code;                                                                           \
        }                                                                                          \
    } while (0)

/* These two need `room`, `value` and `size`. Text is given without its NUL, as by some drivers. */
#define REPLY(type, answer) reply(&(type){answer}, sizeof(type), room, value, size)
#define REPLY_TEXT(text) reply(text, strlen(text), room, value, size)

#endif
