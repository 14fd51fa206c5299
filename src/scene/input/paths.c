#include "scene/input/paths.h"

#include "scene/input/names.h"
#include "scene/input/text.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* As /dev/stdin, or what a shell makes of <(command). */
static bool names_a_stream(const char *path) {
    static const char *const starts[] = {"/dev/stdin", "/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < sizeof starts / sizeof starts[0]; i++) {
        if (strncmp(path, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return false;
}

/* Up to and including the last slash. A stream has no folder. */
static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash && !names_a_stream(path) ? (size_t)(slash + 1 - path) : 0;
}

const char *path_beside(const char *scene, const char *written, arena *storage) {
    size_t folder = written[0] == '/' ? 0 : folder_length(scene);
    size_t size = strlen(written) + 1;
    char *joined = arena_allocate(storage, folder + size, 1);
    if (joined) {
        memcpy(joined, scene, folder);
        memcpy(joined + folder, written, size);
    }
    return joined;
}

/* Any other trouble is for whoever opens the file to report. */
static bool is_missing(const char *path) {
    return access(path, F_OK) != 0 && errno == ENOENT;
}

/* Leaves `*path` NULL if there is no such file. */
static throng_status find_beside(const char *scene, const char *const *spellings, arena *storage,
                                 const char **path, throng_error *error) {
    for (*path = NULL; *spellings && !*path; spellings++) {
        const char *joined = path_beside(scene, *spellings, storage);
        if (!joined) {
            return fail_memory(error);
        }
        *path = is_missing(joined) ? NULL : joined;
    }
    return THRONG_OK;
}

static throng_status fail_missing(const char *path, throng_error *error) {
    size_t length = folder_length(path);
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)length, path);
    name_hint hint = {.written = path + length};
    char nearest[NAME_MAX + 1] = "";
    DIR *listing = opendir(folder);
    if (listing) {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this listing
        for (const struct dirent *entry = NULL; (entry = readdir(listing));) {
            hint_offer(&hint, entry->d_name);
            if (hint.nearest == entry->d_name) {
                (void)snprintf(nearest, sizeof nearest, "%s", entry->d_name);
                hint.nearest = nearest;
            }
        }
        (void)closedir(listing);
    }
    return FAIL_INPUT(error, "cannot read %s: no such file%s", excerpt_of_path(path).text,
                      hint.nearest && hint.distance <= 2 ? hint_text(&hint) : "");
}

throng_status path_find(const char *scene, const char *written, arena *storage, const char **path,
                        throng_error *error) {
    char *slashed = arena_copy_text(storage, written, strlen(written));
    if (!slashed) {
        return fail_memory(error);
    }
    for (char *at = strchr(slashed, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
    normal_name joined;
    normal_name apart;
    const char *const spellings[] = {written, slashed, name_in_form(slashed, FORM_JOINED, &joined),
                                     name_in_form(slashed, FORM_APART, &apart), NULL};
    TRY(find_beside(scene, spellings, storage, path, error));
    char target[PATH_MAX];
    if (!*path && realpath(scene, target)) {
        TRY(find_beside(target, spellings, storage, path, error));
    }
    if (*path) {
        return THRONG_OK;
    }
    const char *expected = path_beside(scene, slashed, storage);
    return expected ? fail_missing(expected, error) : fail_memory(error);
}
