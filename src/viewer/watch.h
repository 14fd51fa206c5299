/* Noticing that a file has been saved. */
#ifndef THRONG_VIEWER_WATCH_H
#define THRONG_VIEWER_WATCH_H

#include <stdbool.h>
#include <sys/stat.h>

typedef struct watch {
    const char *path; /* NULL if there is no such file to watch */
    struct stat seen;
    bool is_changing;
    double next_look;
} watch;

watch watch_begin(const char *path);

/* True once for each save, when the file has stopped changing. `now` is in seconds. */
bool watch_poll(watch *file, double now);

#endif
