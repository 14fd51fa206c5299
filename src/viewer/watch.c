#include "viewer/watch.h"

#include "support/digest.h"

#include <sys/stat.h>

static const double seconds_between_looks = 0.1;

/* Some editors write in place, and others put a new file in the old one's place. */
static bool look_at(const char *path, uint64_t *digest) {
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode)) {
        return false;
    }
    const int64_t marks[] = {(int64_t)file.st_ino, file.st_size, file.st_mtim.tv_sec,
                             file.st_mtim.tv_nsec};
    *digest = digest_bytes(*digest, marks, sizeof marks);
    return true;
}

/* False if the scene's own file is not there. */
static bool look_at_all(const char *path, const throng_scene *scene, uint64_t *digest) {
    throng_kernel_info kernel = THRONG_INIT(throng_kernel_info);
    for (uint32_t k = 0; throng_scene_get_kernel(scene, k, &kernel); k++) {
        (void)look_at(kernel.path, digest);
    }
    return look_at(path, digest);
}

watch watch_begin(const char *path, const throng_scene *scene) {
    watch file = {0};
    if (look_at_all(path, scene, &file.seen)) {
        file.path = path;
    }
    return file;
}

bool watch_poll(watch *file, const throng_scene *scene, double now) {
    uint64_t present = 0;
    if (!file->path || now < file->next_look) {
        return false;
    }
    file->next_look = now + seconds_between_looks;
    if (!look_at_all(file->path, scene, &present)) {
        return false;
    }
    bool was_changing = file->is_changing;
    file->is_changing = present != file->seen;
    file->seen = present;
    return was_changing && !file->is_changing;
}
