#include "viewer/video/staging.h"

#include "support/error.h"
#include "support/file.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *name_in(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* `name` in the folder of `path`. */
static bool name_beside(const char *path, const char *name, char joined[PATH_MAX]) {
    errno = ENAMETOOLONG;
    return snprintf(joined, PATH_MAX, "%.*s%s", (int)(name_in(path) - path), path, name) < PATH_MAX;
}

static bool name_within(const char *folder, const char *name, char joined[PATH_MAX]) {
    errno = ENAMETOOLONG;
    return snprintf(joined, PATH_MAX, "%s/%s", folder, name) < PATH_MAX;
}

throng_status staging_open(staging *place, const char *path, throng_error *error) {
    *place = (staging){.path = path};
    struct stat old;
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode)) {
        (void)snprintf(place->output, sizeof place->output, "%s", path);
        return THRONG_OK;
    }
    if (!name_beside(path, ".throng-XXXXXX", place->folder) || !mkdtemp(place->folder)) {
        place->folder[0] = '\0';
    } else if (name_within(place->folder, name_in(path), place->output)) {
        return THRONG_OK;
    }
    error_set(error, THRONG_ERROR_FILE, "cannot write %s: %s", path, strerror(errno));
    staging_discard(place);
    return THRONG_ERROR_FILE;
}

static bool copy_into(FILE *source, const char *destination, output_error *error) {
    output_file file;
    if (!output_file_open(&file, destination, error)) {
        return false;
    }
    char block[1 << 16];
    while (!feof(source) && !ferror(source) && !ferror(file.stream)) {
        (void)fwrite(block, 1, fread(block, 1, sizeof block, source), file.stream);
    }
    if (ferror(source)) {
        output_file_fail(&file, error);
        output_file_discard(&file);
        return false;
    }
    return output_file_commit(&file, error);
}

/* A file that is there already is replaced as any output is, with its links and its permissions. */
static bool deliver(const staging *place, const char *name, output_error *error) {
    char staged[PATH_MAX];
    char destination[PATH_MAX];
    struct stat old;
    FILE *source = NULL;
    if (name_within(place->folder, name, staged) && name_beside(place->path, name, destination)) {
        if (lstat(destination, &old) != 0 && errno == ENOENT && rename(staged, destination) == 0) {
            return true;
        }
        source = fopen(staged, "rb");
    }
    if (!source) {
        return OUTPUT_FAIL(error, "cannot move %s: %s", name, strerror(errno));
    }
    bool is_copied = copy_into(source, destination, error);
    (void)fclose(source);
    return is_copied;
}

/* NULL after the last, and then errno says whether that is a failure. */
static const char *next_name(DIR *listing) {
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(listing);
        if (!entry || (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)) {
            return entry ? entry->d_name : NULL;
        }
    }
}

static bool deliver_all(const staging *place, DIR *listing, output_error *error) {
    size_t count = 0;
    for (const char *name; listing && (name = next_name(listing)); count++) {
        if (!deliver(place, name, error)) {
            return false;
        }
    }
    if (count == 0 || errno != 0) {
        return OUTPUT_FAIL(error, "cannot write %s: %s", place->path,
                           errno != 0 ? strerror(errno) : "ffmpeg made no file");
    }
    return true;
}

throng_status staging_commit(staging *place, throng_error *error) {
    if (!place->folder[0]) {
        return THRONG_OK;
    }
    output_error fault;
    DIR *listing = opendir(place->folder);
    bool is_delivered = deliver_all(place, listing, &fault);
    if (listing) {
        closedir(listing);
    }
    if (is_delivered) {
        staging_discard(place);
        return THRONG_OK;
    }
    if (rmdir(place->folder) == 0) {
        error_set(error, THRONG_ERROR_FILE, "%s", fault.message);
    } else {
        error_set(error, THRONG_ERROR_FILE, "%s; the new video is in %s", fault.message,
                  place->folder);
    }
    *place = (staging){0};
    return THRONG_ERROR_FILE;
}

void staging_discard(staging *place) {
    DIR *listing = place->folder[0] ? opendir(place->folder) : NULL;
    if (listing) {
        for (const char *name; (name = next_name(listing));) {
            (void)unlinkat(dirfd(listing), name, 0);
        }
        closedir(listing);
        (void)rmdir(place->folder);
    }
    *place = (staging){0};
}
