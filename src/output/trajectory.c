#include "output/trajectory.h"

#include "output/csv.h"

#include <string.h>
#include <strings.h>

static const trajectory_format *const formats[] = {&csv_trajectory, NULL};

static void list_extensions(char *list, size_t size) {
    for (const trajectory_format *const *next = formats; *next; next++) {
        size_t used = strlen(list);
        (void)snprintf(list + used, size - used, "%s%s", used > 0 ? ", " : "", (*next)->extension);
    }
}

const trajectory_format *trajectory_format_for(const char *path, output_error *error) {
    const char *extension = strrchr(path, '.');
    if (!extension || strchr(extension, '/')) {
        return &csv_trajectory;
    }
    for (const trajectory_format *const *next = formats; *next; next++) {
        if (strcasecmp((*next)->extension, extension) == 0) {
            return *next;
        }
    }
    char known[128] = "";
    list_extensions(known, sizeof known);
    (void)snprintf(error->message, sizeof error->message,
                   "%s: no trajectory format has the extension '%s'; use %s", path, extension,
                   known);
    return NULL;
}

bool trajectory_open(trajectory *recorded, const trajectory_format *format, const char *path,
                     uint64_t every, output_error *error) {
    *recorded = (trajectory){.format = format, .every = every};
    return output_file_open(&recorded->file, path, error);
}

bool trajectory_add_frame(trajectory *recorded, const frame *agents, output_error *error) {
    bool added = recorded->format->add_frame(recorded, agents, error);
    recorded->frames++;
    return added;
}

bool trajectory_commit(trajectory *recorded, output_error *error) {
    return output_file_commit(&recorded->file, error);
}

void trajectory_discard(trajectory *recorded) {
    output_file_discard(&recorded->file);
}
