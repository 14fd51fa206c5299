#include "output/trajectory/trajectory.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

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

bool trajectory_prepare(trajectory *recorded, const trajectory_format *format, uint64_t every,
                        output_error *error) {
    recorded->format = format;
    recorded->every = every;
    if (format->needs_real_file && !recorded->file.target) {
        return OUTPUT_FAIL(error, "cannot write %s: a %s trajectory needs a regular file",
                           recorded->file.path, format->extension);
    }
    return true;
}

bool trajectory_begin(trajectory *recorded, const throng_scene *scene, output_error *error) {
    recorded->scene = scene;
    recorded->info.size = sizeof recorded->info;
    throng_scene_get_info(scene, &recorded->info);
    return output_file_start(&recorded->file, error) && recorded->format->begin(recorded, error);
}

bool trajectory_add_frame(trajectory *recorded, const frame *agents, output_error *error) {
    if (!recorded->format->add_frame(recorded, agents, error)) {
        return false;
    }
    recorded->frames++;
    recorded->whole_size = ftello(recorded->file.stream);
    return true;
}

bool trajectory_commit(trajectory *recorded, output_error *error) {
    output_file *file = &recorded->file;
    return recorded->format->commit
               ? recorded->format->commit(recorded, error)
               : output_file_close(file, error) && output_file_commit(file, error);
}

bool trajectory_is_worth_keeping(const trajectory *recorded) {
    return recorded->frames > 1 && recorded->file.target;
}

bool trajectory_set_aside(trajectory *recorded, partial_name *name, output_error *error) {
    output_file *file = &recorded->file;
    recorded->is_set_aside = true;
    if (!take_partial_name(file, name, error)) {
        return false;
    }
    if (recorded->format->commit) {
        return recorded->format->commit(recorded, error);
    }
    /* Closing may write more of the broken frame, so it comes before the cut. */
    if (file->stream) {
        (void)output_file_close(file, error);
    }
    return truncate(file->temporary, recorded->whole_size) == 0 ? output_file_commit(file, error)
                                                                : output_file_fail(file, error);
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
