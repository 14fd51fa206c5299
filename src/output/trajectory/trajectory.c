#include "output/trajectory/trajectory.h"

#include <string.h>
#include <strings.h>

static const trajectory_format *const formats[] = {
    &csv_trajectory, &pedpy_trajectory, &jupedsim_trajectory, &paraview_trajectory, NULL};

static void list_extensions(char *list, size_t size) {
    for (const trajectory_format *const *next = formats; *next; next++) {
        size_t used = strlen(list);
        (void)snprintf(list + used, size - used, "%s%s", used > 0 ? ", " : "", (*next)->extension);
    }
}

static const trajectory_format *find_format(const char *path, output_error *error) {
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
    output_error_set(error, "%s: no trajectory format has the extension '%s'; use %s", path,
                     extension, known);
    return NULL;
}

const trajectory_format *trajectory_format_for(const char *path, const throng_scene *scene,
                                               output_error *error) {
    const trajectory_format *format = find_format(path, error);
    if (format && format->missing) {
        output_error_set(error, "%s: %s", path, format->missing);
        return NULL;
    }
    throng_scene_info info = THRONG_INIT(throng_scene_info);
    throng_scene_get_info(scene, &info);
    if (format && format->only_2d && info.dims != 2) {
        output_error_set(error, "%s: a %s trajectory needs a 2D scene", path, format->extension);
        return NULL;
    }
    return format;
}

bool trajectory_open(trajectory *recorded, const trajectory_format *format, const char *path,
                     uint64_t every, output_error *error) {
    *recorded = (trajectory){.format = format, .every = every};
    if (!output_file_open(&recorded->file, path, error)) {
        return false;
    }
    if (format->needs_real_file && !recorded->file.temporary) {
        return OUTPUT_FAIL(error, "cannot write %s: a %s trajectory needs a regular file", path,
                           format->extension);
    }
    return true;
}

bool trajectory_begin(trajectory *recorded, const throng_scene *scene, output_error *error) {
    recorded->scene = scene;
    recorded->info.size = sizeof recorded->info;
    throng_scene_get_info(scene, &recorded->info);
    return recorded->format->begin(recorded, error);
}

bool trajectory_add_frame(trajectory *recorded, const frame *agents, output_error *error) {
    return recorded->format->add_frame(recorded, agents, error);
}

bool trajectory_commit(trajectory *recorded, output_error *error) {
    bool done = recorded->format->commit ? recorded->format->commit(recorded, error)
                                         : output_file_commit(&recorded->file, error);
    trajectory_discard(recorded);
    return done;
}

void trajectory_discard(trajectory *recorded) {
    if (recorded->writer) {
        recorded->format->destroy(recorded->writer);
    }
    output_file_discard(&recorded->file);
    *recorded = (trajectory){0};
}

uint64_t trajectory_frame_number(const trajectory *recorded, const frame *agents) {
    return agents->step / recorded->every;
}

double trajectory_frame_rate(const trajectory *recorded) {
    return 1 / (recorded->info.dt * (double)recorded->every);
}
