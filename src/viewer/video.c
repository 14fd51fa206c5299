#include "viewer/video.h"

#include "support/error.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* Returns an errno value. ffmpeg gets a process group of its own, so that Ctrl-C reaches only us
 * and it can complete the file. */
static int spawn_encoder(pid_t *encoder, char *const *arguments, int input) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    int result = posix_spawnp(encoder, arguments[0], &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return result;
}

static int start_encoder(video *film, char *const *arguments) {
    int ends[2];
    if (pipe(ends) != 0) {
        return errno;
    }
    (void)fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    (void)fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    FILE *stream = fdopen(ends[1], "wb");
    int result = stream ? spawn_encoder(&film->encoder, arguments, ends[0]) : errno;
    close(ends[0]);
    if (result == 0) {
        film->pipe = stream;
    } else if (stream) {
        (void)fclose(stream);
    } else {
        close(ends[1]);
    }
    return result;
}

throng_status video_open(video *film, const char *path, int width, int height,
                         double frames_per_second, throng_error *error) {
    char size[32];
    char rate[32];
    char output[PATH_MAX];
    (void)snprintf(size, sizeof size, "%dx%d", width, height);
    (void)snprintf(rate, sizeof rate, "%.6g", frames_per_second);
    /* The prefix stops ffmpeg from taking the name for an option or an address. */
    if (snprintf(output, sizeof output, "file:%s", path) >= (int)sizeof output) {
        return FAIL(error, THRONG_ERROR_INPUT, "the name of the video is too long");
    }
    /* Players want yuv420p, which wants an even size. */
    /* clang-format off */
    char *const arguments[] = {
        "ffmpeg", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0",
        "-vf", "vflip,pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", "-crf", "18",
        output, NULL,
    };
    /* clang-format on */
    *film = (video){.path = path};
    int result = start_encoder(film, arguments);
    if (result == ENOENT) {
        return FAIL(error, THRONG_ERROR_DEVICE,
                    "a video needs ffmpeg, which is not on the PATH; install it and try again");
    }
    if (result != 0) {
        return FAIL(error, THRONG_ERROR_DEVICE, "cannot start ffmpeg: %s", strerror(result));
    }
    return THRONG_OK;
}

static throng_status fail_to_write(const video *film, throng_error *error) {
    return FAIL(error, THRONG_ERROR_DEVICE, "ffmpeg could not write %s", film->path);
}

throng_status video_add_frame(video *film, const canvas *picture, throng_error *error) {
    uint8_t *pixels = canvas_read(picture);
    if (!pixels) {
        return fail_memory(error);
    }
    size_t rows = (size_t)picture->height;
    bool written = fwrite(pixels, 3 * (size_t)picture->width, rows, film->pipe) == rows;
    free(pixels);
    if (!written) {
        (void)video_close(film, NULL);
        return fail_to_write(film, error);
    }
    return THRONG_OK;
}

throng_status video_close(video *film, throng_error *error) {
    if (!film->pipe) {
        return THRONG_OK;
    }
    bool sent = fclose(film->pipe) == 0;
    film->pipe = NULL;
    int status = 0;
    while (waitpid(film->encoder, &status, 0) < 0 && errno == EINTR) {
    }
    return sent && WIFEXITED(status) && WEXITSTATUS(status) == 0 ? THRONG_OK
                                                                 : fail_to_write(film, error);
}
