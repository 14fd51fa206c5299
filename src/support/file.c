#include "support/file.h"
#include "support/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40,
    MOST_TEMPORARIES = 1000
};

void output_error_set(output_error *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
}

typedef struct reason {
    char text[128];
} reason;

/* Not strerror, since the library may write from several threads. */
static reason reason_for_errno(void) {
    reason why = {""};
    (void)strerror_r(errno, why.text, sizeof why.text);
    return why;
}

bool output_file_fail(const output_file *file, output_error *error) {
    return OUTPUT_FAIL(error, "cannot write %.4096s: %s", file->path, reason_for_errno().text);
}

static bool same_inode(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && same_inode(&first, &second);
}

static bool is_open_as(const struct stat *file, int descriptor) {
    struct stat other;
    return fstat(descriptor, &other) == 0 && same_inode(file, &other);
}

/* Up to and including the last slash. */
static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* `name` in the folder of `path`, or NULL. */
static char *sibling(const char *path, const char *name) {
    size_t folder = name[0] == '/' ? 0 : folder_length(path);
    size_t size = folder + strlen(name) + 1;
    char *joined = memory_allocate(size);
    if (joined) {
        (void)snprintf(joined, size, "%.*s%s", (int)folder, path, name);
    } else {
        errno = ENOMEM; /* a host's allocator does not set it */
    }
    return joined;
}

typedef struct folder_path {
    char text[PATH_MAX];
} folder_path;

static folder_path folder_of(const char *path) {
    folder_path folder;
    (void)snprintf(folder.text, sizeof folder.text, "%.*s.", (int)folder_length(path), path);
    return folder;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static char *follow_links(const char *path) {
    char *current = sibling("", path);
    for (int hops = 0; current && hops < MOST_LINKS; hops++) {
        char link[PATH_MAX];
        ssize_t length = readlink(current, link, sizeof link - 1);
        if (length < 0) {
            break;
        }
        link[length] = '\0';
        char *next = sibling(current, link);
        memory_release(current);
        current = next;
    }
    return current;
}

/* Not mkstemp, whose files ignore the umask and the folder's default permissions. */
static int create_temporary(output_file *file) {
    for (int attempt = 0; attempt < MOST_TEMPORARIES; attempt++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".throng-%ld-%d.tmp", (long)getpid(), attempt);
        char *path = sibling(file->target, name);
        int descriptor = path ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
        if (descriptor >= 0) {
            file->temporary = path;
            return descriptor;
        }
        memory_release(path);
        if (errno != EEXIST) {
            break;
        }
    }
    return -1;
}

/* Only root may give a file away, and some file systems have no owners or permissions to keep. */
static void take_after(int descriptor, const struct stat *old) {
    if (fchown(descriptor, old->st_uid, old->st_gid) != 0) {
        (void)!fchown(descriptor, (uid_t)-1, old->st_gid);
    }
    (void)fchmod(descriptor, old->st_mode & 0777);
}

/* In a folder such as /tmp, only a file's owner may replace it, whoever may write to it. */
static bool may_replace(const char *target, const struct stat *old) {
    struct stat folder;
    uid_t user = geteuid();
    if (user != 0 && user != old->st_uid && stat(folder_of(target).text, &folder) == 0 &&
        (folder.st_mode & S_ISVTX) && user != folder.st_uid) {
        errno = EPERM;
        return false;
    }
    return access(target, W_OK) == 0;
}

/* `old` is NULL if there is no file yet. */
static int open_replacement(output_file *file, const struct stat *old) {
    file->target = follow_links(file->path);
    if (!file->target || (old && !may_replace(file->target, old))) {
        return -1;
    }
    int descriptor = create_temporary(file);
    if (descriptor >= 0 && old) {
        take_after(descriptor, old);
    }
    return descriptor;
}

static bool names_a_descriptor(const char *path) {
    return strncmp(path, "/dev/fd/", 8) == 0 || strncmp(path, "/proc/", 6) == 0;
}

static int open_descriptor(output_file *file) {
    struct stat old;
    if (stat(file->path, &old) != 0) {
        return errno == ENOENT ? open_replacement(file, NULL) : -1;
    }
    if (!same_file(file->path, "/dev/null")) {
        /* Sharing the descriptor keeps its place in the file, as `>>` needs. */
        for (int standard = STDOUT_FILENO; standard <= STDERR_FILENO; standard++) {
            if (is_open_as(&old, standard)) {
                file->is_standard_output = standard == STDOUT_FILENO;
                return fcntl(standard, F_DUPFD_CLOEXEC, 0);
            }
        }
    }
    if (!S_ISREG(old.st_mode) || names_a_descriptor(file->path)) {
        return open(file->path, O_WRONLY | O_APPEND | O_CLOEXEC);
    }
    return open_replacement(file, &old);
}

static bool open_stream(output_file *file, int descriptor, output_error *error) {
    file->stream = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
    if (file->stream) {
        return true;
    }
    output_file_fail(file, error);
    if (descriptor >= 0) {
        close(descriptor);
    }
    output_file_discard(file);
    return false;
}

bool output_file_open(output_file *file, const char *path, output_error *error) {
    *file = (output_file){.path = path};
    return open_stream(file, open_descriptor(file), error);
}

void output_file_postpone(output_file *file) {
    if (file->temporary) {
        unlink(file->temporary);
    }
    memory_release(file->temporary);
    file->temporary = NULL;
}

/* Any other fault is a file system that cannot hold space. */
bool output_file_keep_room(output_file *file, uint64_t bytes) {
    errno = file->target ? posix_fallocate(fileno(file->stream), 0, (off_t)bytes) : 0;
    return errno != ENOSPC && errno != EDQUOT && errno != EFBIG;
}

bool output_file_start(output_file *file, output_error *error) {
    if (!file->target) {
        return true;
    }
    (void)fclose(file->stream);
    int descriptor = create_temporary(file);
    struct stat old;
    if (descriptor >= 0 && stat(file->target, &old) == 0 && S_ISREG(old.st_mode)) {
        take_after(descriptor, &old);
    }
    return open_stream(file, descriptor, error);
}

bool output_file_flush(output_file *file, output_error *error) {
    if (ferror(file->stream) || fflush(file->stream) != 0) {
        return output_file_fail(file, error);
    }
    return true;
}

/* So that the new name outlasts a power cut. Not every file system can, and the file is whole
 * either way. */
static void sync_folder(const char *path) {
    int descriptor = open(folder_of(path).text, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        (void)fsync(descriptor);
        close(descriptor);
    }
}

bool output_file_close(output_file *file, output_error *error) {
    bool is_whole = output_file_flush(file, error);
    /* A full disk may show only now. EINVAL is a file system that cannot tell. */
    if (is_whole && file->temporary && fsync(fileno(file->stream)) != 0 && errno != EINVAL) {
        is_whole = output_file_fail(file, error);
    }
    if (fclose(file->stream) != 0 && is_whole) {
        is_whole = output_file_fail(file, error);
    }
    file->stream = NULL;
    return is_whole;
}

static bool put_in_place(output_file *file, output_error *error) {
    /* The temporary is whole by now, and may have taken hours, so it stays even if this fails. */
    bool in_place = !file->temporary || rename(file->temporary, file->target) == 0;
    if (!in_place) {
        output_error_set(error, "cannot replace %s: %s; the new file is %s", file->path,
                         reason_for_errno().text, file->temporary);
    } else if (file->temporary) {
        sync_folder(file->target);
    }
    memory_release(file->temporary);
    file->temporary = NULL;
    return in_place;
}

bool output_file_commit(output_file *file, output_error *error) {
    bool done = (!file->stream || output_file_close(file, error)) && put_in_place(file, error);
    output_file_discard(file);
    return done;
}

void output_file_discard(output_file *file) {
    if (file->stream) {
        (void)fclose(file->stream);
    }
    output_file_postpone(file);
    memory_release(file->target);
    *file = (output_file){0};
}

bool output_files_collide(const output_file *a, const output_file *b) {
    if (a->target && b->target) {
        const char *name = a->target + folder_length(a->target);
        return strcmp(name, b->target + folder_length(b->target)) == 0 &&
               same_file(folder_of(a->target).text, folder_of(b->target).text);
    }
    /* A terminal or /dev/null can take any number. */
    struct stat shared;
    return stat(a->path, &shared) == 0 && !S_ISCHR(shared.st_mode) && same_file(a->path, b->path);
}

bool output_file_replaces(const output_file *file, const char *path) {
    return file->target && same_file(file->target, path);
}
