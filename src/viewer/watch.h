/* Noticing that a scene's file, or one of its kernels, has been saved. */
#ifndef THRONG_VIEWER_WATCH_H
#define THRONG_VIEWER_WATCH_H

#include "throng.h"

typedef struct watch {
    const char *path; /* NULL if there is no such file to watch */
    uint64_t seen;    /* a digest of how the files stood */
    bool is_changing;
    double next_look;
} watch;

watch watch_begin(const char *path, const throng_scene *scene);

/* True once for each save, when the files have stopped changing. `now` is in seconds. */
bool watch_poll(watch *file, const throng_scene *scene, double now);

#endif
