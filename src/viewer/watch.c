#include "viewer/watch.h"

#include <stddef.h>

static const double seconds_between_looks = 0.1;

watch watch_begin(const char *path) {
    watch file = {0};
    if (stat(path, &file.seen) == 0 && S_ISREG(file.seen.st_mode)) {
        file.path = path;
    }
    return file;
}

/* Some editors write in place, and others put a new file in the old one's place. */
static bool is_same(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size &&
           a->st_mtim.tv_sec == b->st_mtim.tv_sec && a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

bool watch_poll(watch *file, double now) {
    struct stat present;
    if (!file->path || now < file->next_look) {
        return false;
    }
    file->next_look = now + seconds_between_looks;
    if (stat(file->path, &present) != 0) {
        return false;
    }
    bool was_changing = file->is_changing;
    file->is_changing = !is_same(&present, &file->seen);
    file->seen = present;
    return was_changing && !file->is_changing;
}
