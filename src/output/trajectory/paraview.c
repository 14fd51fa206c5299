/* A series for ParaView: NAME.pvd lists the frames, which are .vtp files in NAME_frames/.
 *
 * The frames gather in a temporary folder inside that one, and move out when the run has ended. */
#include "output/trajectory/trajectory.h"
#include "output/trajectory/vtp.h"
#include "support/utf8.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FRAME_NAME "frame_%06" PRIu64 ".vtp"
#define WALLS_NAME "walls.vtp"

typedef struct series {
    char folder[PATH_MAX];
    const char *folder_name; /* its last part, as the list gives it */
    char temporary[PATH_MAX + 32];
    DIR *kept, *gathered; /* those two folders, open */
    bool made_folder, is_whole;
    uint64_t first_frame, frames;
} series;

typedef struct file_name {
    char text[48];
} file_name;

static file_name frame_name(uint64_t number) {
    file_name name;
    (void)snprintf(name.text, sizeof name.text, FRAME_NAME, number);
    return name;
}

static bool fail(const series *files, output_error *error) {
    return OUTPUT_FAIL(error, "cannot write in %s: %s", files->folder, strerror(errno));
}

/* What XML cannot hold as it stands is spelt as in a URL, in the folder's real name too. */
static bool name_folder(series *files, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *next = slash ? slash + 1 : path;
    const char *extension = strrchr(next, '.');
    char *end = files->folder + (next - path);
    if (strlen(path) + 2 * strlen(next) + sizeof "_frames" > sizeof files->folder) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(files->folder, path, (size_t)(next - path));
    files->folder_name = end;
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

static bool open_folders(series *files) {
    files->made_folder = mkdir(files->folder, 0777) == 0;
    if (!files->made_folder && errno != EEXIST) {
        return false;
    }
    files->kept = opendir(files->folder);
    (void)snprintf(files->temporary, sizeof files->temporary, "%s/.throng-XXXXXX", files->folder);
    files->gathered = files->kept && mkdtemp(files->temporary) ? opendir(files->temporary) : NULL;
    return files->gathered != NULL;
}

static FILE *create_file(const series *files, const char *name) {
    int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int descriptor = openat(dirfd(files->gathered), name, flags, 0666);
    FILE *stream = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
    if (!stream && descriptor >= 0) {
        close(descriptor);
    }
    return stream;
}

static bool close_file(FILE *stream) {
    bool is_whole = !ferror(stream);
    return fclose(stream) == 0 && is_whole;
}

static bool write_walls(const series *files, const throng_scene *scene) {
    FILE *stream = create_file(files, WALLS_NAME);
    if (stream) {
        vtp_write_walls(stream, scene);
    }
    return stream && close_file(stream);
}

static bool begin(trajectory *recorded, output_error *error) {
    series *files = calloc(1, sizeof *files);
    recorded->writer = files;
    if (!files || !name_folder(files, recorded->file.path)) {
        return output_file_fail(&recorded->file, error);
    }
    if (!open_folders(files) ||
        (recorded->info.dims == 2 && !write_walls(files, recorded->scene))) {
        return fail(files, error);
    }
    (void)fputs("<?xml version=\"1.0\"?>\n"
                "<VTKFile type=\"Collection\" version=\"1.0\">\n"
                "  <Collection>\n",
                recorded->file.stream);
    return true;
}

static bool add_frame(trajectory *recorded, const frame *agents, output_error *error) {
    series *files = recorded->writer;
    uint64_t number = trajectory_frame_number(recorded, agents);
    if (files->frames++ == 0) {
        files->first_frame = number;
    }
    FILE *stream = create_file(files, frame_name(number).text);
    if (stream) {
        vtp_write_agents(stream, agents);
    }
    if (!stream || !close_file(stream)) {
        return fail(files, error);
    }
    (void)fprintf(recorded->file.stream, "    <DataSet timestep=\"%.15g\" file=\"%s/%s\"/>\n",
                  agents->time, files->folder_name, frame_name(number).text);
    return output_file_flush(&recorded->file, error);
}

static bool move_out(const series *files, const char *name) {
    return renameat(dirfd(files->gathered), name, dirfd(files->kept), name) == 0;
}

static bool move_all_out(const series *files, bool has_walls) {
    for (uint64_t i = 0; i < files->frames; i++) {
        if (!move_out(files, frame_name(files->first_frame + i).text)) {
            return false;
        }
    }
    return !has_walls || move_out(files, WALLS_NAME);
}

/* Those of the series that this one replaces. Any other file in the folder stays. */
static void remove_old_frames(const series *files) {
    rewinddir(files->kept);
    for (const struct dirent *entry; (entry = readdir(files->kept));) {
        const char *digits = strchr(entry->d_name, '_');
        uint64_t number = digits ? strtoull(digits + 1, NULL, 10) : 0;
        bool is_new = number >= files->first_frame && number - files->first_frame < files->frames;
        if (!is_new && strcmp(entry->d_name, frame_name(number).text) == 0) {
            (void)unlinkat(dirfd(files->kept), entry->d_name, 0);
        }
    }
}

static bool commit(trajectory *recorded, output_error *error) {
    series *files = recorded->writer;
    (void)fputs("  </Collection>\n</VTKFile>\n", recorded->file.stream);
    if (!output_file_flush(&recorded->file, error)) {
        return false;
    }
    files->is_whole = true;
    if (!move_all_out(files, recorded->info.dims == 2)) {
        return OUTPUT_FAIL(error, "cannot replace the frames in %s: %s; the rest are in %s",
                           files->folder, strerror(errno), files->temporary);
    }
    remove_old_frames(files);
    return output_file_commit(&recorded->file, error);
}

static void destroy(void *writer) {
    series *files = writer;
    if (files->gathered) {
        for (uint64_t i = 0; i < files->frames && !files->is_whole; i++) {
            (void)unlinkat(dirfd(files->gathered), frame_name(files->first_frame + i).text, 0);
        }
        (void)unlinkat(dirfd(files->gathered), WALLS_NAME, 0);
        closedir(files->gathered);
        (void)rmdir(files->temporary);
    }
    if (files->kept) {
        closedir(files->kept);
    }
    if (files->made_folder && !files->is_whole) {
        (void)rmdir(files->folder);
    }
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
