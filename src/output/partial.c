#include "output/partial.h"

#include "support/memory.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MOST_TRIES = 1000,
    LONGEST_STEM = 64 /* in bytes. A name has room for this even with each of them spelt as %FF */
};

static const char *last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *extension_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

/* The folder is the target's, where the temporary lies. The extension is the one that was given. */
static bool find_free_name(const output_file *file, partial_name *name) {
    const char *given = last_part(file->path);
    const char *extension = extension_of(given);
    int folder = (int)(last_part(file->target) - file->target);
    int stem = extension - given < LONGEST_STEM ? (int)(extension - given) : LONGEST_STEM;
    while (stem > 0 && (given[stem] & 0xC0) == 0x80) {
        stem--;
    }
    for (int attempt = 1; attempt <= MOST_TRIES; attempt++) {
        char number[16] = "";
        if (attempt > 1) {
            (void)snprintf(number, sizeof number, "-%d", attempt);
        }
        if (snprintf(name->text, sizeof name->text, "%.*s%.*s.partial%s%s", folder, file->target,
                     stem, given, number, extension) >= (int)sizeof name->text) {
            errno = ENAMETOOLONG;
            return false;
        }
        struct stat existing;
        if (lstat(name->text, &existing) != 0) {
            return errno == ENOENT;
        }
    }
    errno = EEXIST;
    return false;
}

bool take_partial_name(output_file *file, partial_name *name, output_error *error) {
    char *target = find_free_name(file, name) ? memory_copy_text(name->text) : NULL;
    if (!target) {
        return output_file_fail(file, error);
    }
    memory_release(file->target);
    file->target = target;
    file->path = name->text;
    return true;
}
