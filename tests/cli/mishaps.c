/* One mishap at the Nth call of a kind, chosen by the environment variable MISHAP, as in "disk 12".
 * The linker sends the program's calls through these functions.
 *
 *     disk       a call on a file fails for lack of space
 *     interrupt  SIGINT arrives just before such a call
 *     kill       SIGKILL does
 *     memory     an allocation fails, other than in loading a scene or making a world */
#include "throng.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define WRAPPED(type, name, parameters)                                                            \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters

static bool is_starting;

/* It says so when it strikes, so that a test knows when it has tried every call. */
static bool strikes(const char *kind) {
    static long calls;
    const char *chosen = getenv("MISHAP");
    size_t length = strlen(kind);
    if (is_starting || !chosen || strncmp(chosen, kind, length) != 0 ||
        ++calls != strtol(chosen + length, NULL, 10)) {
        return false;
    }
    (void)fputs("mishap\n", stderr);
    return true;
}

static bool disk_fails(void) {
    if (strikes("kill")) {
        kill(getpid(), SIGKILL);
    }
    if (strikes("interrupt")) {
        kill(getpid(), SIGINT);
        nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    }
    bool fails = strikes("disk");
    errno = fails ? ENOSPC : errno;
    return fails;
}

static bool memory_fails(void) {
    bool fails = strikes("memory");
    errno = fails ? ENOMEM : errno;
    return fails;
}

WRAPPED(throng_status, throng_scene_load,
        (const char *source, const throng_scene_options *options, throng_scene **scene,
         throng_error *error)) {
    is_starting = true;
    throng_status status = __real_throng_scene_load(source, options, scene, error);
    is_starting = false;
    return status;
}

WRAPPED(throng_status, throng_world_create,
        (const throng_scene *scene, const throng_world_def *def, throng_world **world,
         throng_error *error)) {
    is_starting = true;
    throng_status status = __real_throng_world_create(scene, def, world, error);
    is_starting = false;
    return status;
}

WRAPPED(void *, malloc, (size_t size)) {
    return memory_fails() ? NULL : __real_malloc(size);
}

WRAPPED(void *, calloc, (size_t count, size_t size)) {
    return memory_fails() ? NULL : __real_calloc(count, size);
}

WRAPPED(void *, realloc, (void *block, size_t size)) {
    return memory_fails() ? NULL : __real_realloc(block, size);
}

WRAPPED(char *, strdup, (const char *text)) {
    return memory_fails() ? NULL : __real_strdup(text);
}

WRAPPED(int, open, (const char *path, int flags, ...)) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return flags & O_CREAT && disk_fails() ? -1 : __real_open(path, flags, mode);
}

WRAPPED(FILE *, fdopen, (int descriptor, const char *mode)) {
    return disk_fails() ? NULL : __real_fdopen(descriptor, mode);
}

WRAPPED(int, fflush, (FILE * stream)) {
    return disk_fails() ? EOF : __real_fflush(stream);
}

WRAPPED(int, fclose, (FILE * stream)) {
    int result = __real_fclose(stream);
    return disk_fails() ? EOF : result;
}

WRAPPED(int, fsync, (int descriptor)) {
    (void)descriptor; /* no test cuts the power, and syncing is slow */
    return disk_fails() ? -1 : 0;
}

WRAPPED(int, posix_fallocate, (int descriptor, off_t offset, off_t size)) {
    return disk_fails() ? ENOSPC : __real_posix_fallocate(descriptor, offset, size);
}

WRAPPED(int, rename, (const char *from, const char *to)) {
    return disk_fails() ? -1 : __real_rename(from, to);
}

WRAPPED(int, mkdir, (const char *path, mode_t mode)) {
    return disk_fails() ? -1 : __real_mkdir(path, mode);
}
