/* A series for ParaView: NAME.pvd lists the frames, which are .vtp files in NAME_frames/.
 *
 * The frames gather in a temporary folder, which takes that one's place when the run has ended. */
#include "output/trajectory/frame_folder.h"
#include "output/trajectory/trajectory.h"
#include "output/trajectory/vtp.h"
#include "support/utf8.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* With room to spare. */
#define LINE_BYTES_BESIDES_FOLDER 100

typedef struct series {
    frame_folder frames;
    uint64_t first_frame, lines_with_room;
    double time_at_step_zero; /* not 0 if dt has been edited */
} series;

typedef struct folder_path {
    char text[PATH_MAX];
    size_t name_at; /* where the last part begins, which is what the list gives */
} folder_path;

/* What XML cannot hold as it stands is spelt as in a URL, in the folder's real name too. */
static bool name_folder(const char *path, folder_path *folder) {
    const char *slash = strrchr(path, '/');
    const char *next = slash ? slash + 1 : path;
    const char *extension = strrchr(next, '.');
    if (strlen(path) + 2 * strlen(next) + sizeof "_frames" > sizeof folder->text) {
        errno = ENAMETOOLONG;
        return false;
    }
    folder->name_at = (size_t)(next - path);
    memcpy(folder->text, path, folder->name_at);
    char *end = folder->text + folder->name_at;
    while (next < extension) {
        size_t length = strchr("<>&\"%\\", *next) ? 0 : printable_length(next);
        if (length > 0) {
            memcpy(end, next, length);
            end += length;
            next += length;
        } else {
            end += snprintf(end, sizeof "%FF", "%%%02X", (unsigned char)*next++);
        }
    }
    memcpy(end, "_frames", sizeof "_frames");
    return true;
}

static bool write_walls(const trajectory *recorded, const series *files) {
    FILE *stream = frame_folder_create(&files->frames, WALLS_NAME);
    if (stream) {
        vtp_write_walls(stream, recorded->scene);
    }
    return frame_folder_close(&files->frames, WALLS_NAME, stream);
}

static bool begin(trajectory *recorded, output_error *error) {
    output_file_postpone(&recorded->file);
    series *files = calloc(1, sizeof *files);
    recorded->writer = files;
    folder_path folder;
    if (!files || !name_folder(recorded->file.path, &folder)) {
        return output_file_fail(&recorded->file, error);
    }
    if (!frame_folder_begin(&files->frames, folder.text) ||
        (recorded->info.dims == 2 && !write_walls(recorded, files))) {
        return OUTPUT_FAIL(error, "cannot write in %s: %s", folder.text, strerror(errno));
    }
    return true;
}

static bool add_frame(trajectory *recorded, const frame *agents, output_error *error) {
    series *files = recorded->writer;
    uint64_t number = trajectory_frame_number(recorded, agents);
    if (recorded->frames == 0) {
        files->first_frame = number;
        files->time_at_step_zero = agents->time - (double)agents->step * recorded->info.dt;
    }
    /* The list must still fit when the frames have filled the disk. */
    if (recorded->frames >= files->lines_with_room) {
        files->lines_with_room = 2 * recorded->frames + 2;
        size_t line = LINE_BYTES_BESIDES_FOLDER + 3 * strlen(recorded->file.path);
        (void)output_file_keep_room(&recorded->file, files->lines_with_room * line);
    }

    FILE *stream = frame_folder_create(&files->frames, frame_name(number).text);
    if (stream) {
        vtp_write_agents(stream, agents);
    }
    return frame_folder_close(&files->frames, frame_name(number).text, stream) ||
           output_file_fail(&recorded->file, error);
}

static void write_list(FILE *stream, const trajectory *recorded, const char *folder_name) {
    const series *files = recorded->writer;
    (void)fputs("<?xml version=\"1.0\"?>\n"
                "<VTKFile type=\"Collection\" version=\"1.0\">\n"
                "  <Collection>\n",
                stream);
    for (uint64_t i = 0; i < recorded->frames; i++) {
        uint64_t number = files->first_frame + i;
        double since_zero = (double)(number * recorded->every) * recorded->info.dt;
        (void)fprintf(stream, "    <DataSet timestep=\"%.15g\" file=\"%s/%s\"/>\n",
                      files->time_at_step_zero + since_zero, folder_name, frame_name(number).text);
    }
    (void)fputs("  </Collection>\n</VTKFile>\n", stream);
}

/* If any of this fails, the old list and the old frames are as they were. */
static bool replace_series(trajectory *recorded, output_file *list, output_error *error) {
    series *files = recorded->writer;
    folder_path folder;
    if (!name_folder(list->path, &folder)) {
        return output_file_fail(list, error);
    }
    write_list(list->stream, recorded, folder.text + folder.name_at);
    return output_file_close(list, error) &&
           (frame_folder_commit(&files->frames, folder.text, list->temporary, list->target) ||
            output_file_fail(list, error));
}

/* The trajectory's own file only held room for the list, and keeps its name for another try. */
static bool commit(trajectory *recorded, output_error *error) {
    series *files = recorded->writer;
    (void)!ftruncate(fileno(recorded->file.stream), 0);
    output_file list;
    bool done = output_file_open(&list, recorded->file.path, error) &&
                (list.temporary || OUTPUT_FAIL(error, "%s is no longer a file", list.path)) &&
                replace_series(recorded, &list, error);
    output_file_discard(&list);
    if (!done && recorded->is_set_aside) {
        output_error why = *error;
        output_error_set(error, "%.2000s; the frames are in %.2000s", why.message,
                         files->frames.temporary);
        files->frames.is_kept = true;
    }
    return done;
}

static void destroy(void *writer) {
    series *files = writer;
    frame_folder_discard(&files->frames);
    free(files);
}

const trajectory_format paraview_trajectory = {
    .extension = ".pvd",
    .needs_real_file = true,
    .begin = begin,
    .add_frame = add_frame,
    .commit = commit,
    .destroy = destroy,
};
