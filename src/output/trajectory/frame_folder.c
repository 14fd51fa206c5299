#include "output/trajectory/frame_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_TEMPORARIES = 1000
};

file_name frame_name(uint64_t number) {
    file_name name;
    (void)snprintf(name.text, sizeof name.text, "frame_%06" PRIu64 ".vtp", number);
    return name;
}

static bool is_of_a_series(const char *name) {
    const char *digits = strchr(name, '_');
    return strcmp(name, WALLS_NAME) == 0 ||
           (digits && strcmp(name, frame_name(strtoull(digits + 1, NULL, 10)).text) == 0);
}

/* Where the folder is to go, with a link to it followed. */
typedef struct place {
    char path[PATH_MAX];
    bool is_taken;
    struct stat old;
} place;

static bool find_place(const char *path, place *found) {
    found->is_taken = lstat(path, &found->old) == 0;
    if (!found->is_taken) {
        (void)snprintf(found->path, sizeof found->path, "%s", path);
        return errno == ENOENT;
    }
    if (!realpath(path, found->path) || stat(found->path, &found->old) != 0) {
        return false;
    }
    errno = ENOTDIR;
    return S_ISDIR(found->old.st_mode) && access(found->path, R_OK | W_OK | X_OK) == 0;
}

/* Not mkdtemp, whose folders ignore the umask. */
static bool make_folder_beside(const char *path, char made[PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    int parent = slash ? (int)(slash + 1 - path) : 0;
    for (int attempt = 0; attempt < MOST_TEMPORARIES; attempt++) {
        if (snprintf(made, PATH_MAX, "%.*s.throng-%ld-%d.frames", parent, path, (long)getpid(),
                     attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
        } else if (mkdir(made, 0777) == 0) {
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    made[0] = '\0';
    return false;
}

bool frame_folder_begin(frame_folder *folder, const char *path) {
    place target;
    struct stat made;
    if (!find_place(path, &target) || !make_folder_beside(target.path, folder->temporary) ||
        stat(folder->temporary, &made) != 0) {
        return false;
    }
    if (target.is_taken && made.st_dev != target.old.st_dev) {
        errno = EBUSY; /* a mount point cannot be moved */
        return false;
    }
    if (target.is_taken) {
        (void)!chown(folder->temporary, target.old.st_uid, target.old.st_gid);
        (void)chmod(folder->temporary, target.old.st_mode & 07777);
    }
    folder->files = opendir(folder->temporary);
    return folder->files != NULL;
}

FILE *frame_folder_create(const frame_folder *folder, const char *name) {
    int descriptor = openat(dirfd(folder->files), name, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    FILE *stream = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
    if (!stream && descriptor >= 0) {
        close(descriptor);
    }
    return stream;
}

bool frame_folder_close(const frame_folder *folder, const char *name, FILE *stream) {
    bool is_written = stream && !ferror(stream);
    if (stream && fclose(stream) == 0 && is_written) {
        return true;
    }
    int cause = errno;
    (void)unlinkat(dirfd(folder->files), name, 0);
    errno = cause;
    return false;
}

/* Before the old frames go, the new ones must be on the disk. EINVAL is one that cannot tell. */
static bool sync_files(DIR *files) {
    rewinddir(files);
    for (const struct dirent *entry; (entry = readdir(files));) {
        if (!is_of_a_series(entry->d_name)) {
            continue;
        }
        int descriptor = openat(dirfd(files), entry->d_name, O_RDONLY | O_CLOEXEC);
        if (descriptor < 0) {
            return false;
        }
        bool is_synced = fsync(descriptor) == 0 || errno == EINVAL;
        close(descriptor);
        if (!is_synced) {
            return false;
        }
    }
    return true;
}

/* Removes a folder and its frames. Any other file moves to `heir`, or else stays with the folder.
 */
static void clear_away(const char *path, DIR *files, DIR *heir) {
    if (files) {
        rewinddir(files);
        for (const struct dirent *entry; (entry = readdir(files));) {
            if (is_of_a_series(entry->d_name)) {
                (void)unlinkat(dirfd(files), entry->d_name, 0);
            } else if (heir && strcmp(entry->d_name, ".") != 0 &&
                       strcmp(entry->d_name, "..") != 0) {
                (void)renameat(dirfd(files), entry->d_name, dirfd(heir), entry->d_name);
            }
        }
        closedir(files);
    }
    (void)rmdir(path);
}

static bool rename_all_or_none(const char *const moves[][2], size_t count) {
    size_t done = 0;
    while (done < count && rename(moves[done][0], moves[done][1]) == 0) {
        done++;
    }
    int cause = errno;
    for (size_t undone = done; done < count && undone > 0; undone--) {
        (void)rename(moves[undone - 1][1], moves[undone - 1][0]);
    }
    errno = cause;
    return done == count;
}

static bool replace(const frame_folder *folder, const char *path, const char *new_list,
                    const char *list) {
    char aside[PATH_MAX];
    DIR *old = sync_files(folder->files) ? opendir(path) : NULL;
    if (!old) {
        return false;
    }
    const char *const moves[][2] = {{path, aside}, {folder->temporary, path}, {new_list, list}};
    if (make_folder_beside(path, aside) && rename_all_or_none(moves, 3)) {
        clear_away(aside, old, folder->files);
        return true;
    }
    int cause = errno;
    closedir(old);
    (void)rmdir(aside);
    errno = cause;
    return false;
}

bool frame_folder_commit(frame_folder *folder, const char *path, const char *new_list,
                         const char *list) {
    place target;
    const char *const moves[][2] = {{folder->temporary, path}, {new_list, list}};
    folder->is_kept =
        find_place(path, &target) && (target.is_taken ? replace(folder, target.path, new_list, list)
                                                      : rename_all_or_none(moves, 2));
    return folder->is_kept;
}

void frame_folder_discard(frame_folder *folder) {
    if (folder->is_kept) {
        closedir(folder->files);
    } else if (folder->temporary[0]) {
        clear_away(folder->temporary, folder->files, NULL);
    }
}
