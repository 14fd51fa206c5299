#include "viewer/video/video.h"

#include "support/error.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* Returns an errno value. ffmpeg gets a process group of its own, so that Ctrl-C reaches only us
 * and it can complete the file. */
static int spawn_with(pid_t *encoder, char *const *arguments,
                      const posix_spawn_file_actions_t *actions) {
    posix_spawnattr_t attributes;
    int result = posix_spawnattr_init(&attributes);
    if (result != 0) {
        return result;
    }
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    /* If it came to us ignored, we could not learn how ffmpeg has fared. */
    (void)signal(SIGCHLD, SIG_DFL);
    result = posix_spawnp(encoder, arguments[0], actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    return result;
}

static int spawn_encoder(pid_t *encoder, char *const *arguments, int input) {
    posix_spawn_file_actions_t actions;
    int result = posix_spawn_file_actions_init(&actions);
    if (result != 0) {
        return result;
    }
    result = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    if (result == 0) {
        result = posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    }
    if (result == 0) {
        result = spawn_with(encoder, arguments, &actions);
    }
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
    char output[sizeof "file:" + PATH_MAX];
    *film = (video){0};
    TRY(staging_open(&film->place, path, error));
    (void)snprintf(size, sizeof size, "%dx%d", width, height);
    (void)snprintf(rate, sizeof rate, "%.6g", frames_per_second);
    /* The prefix stops ffmpeg from taking the name for an option or an address. */
    (void)snprintf(output, sizeof output, "file:%s", film->place.output);
    /* Players want yuv420p, which wants an even size. Without -xerror, a file that could not be
     * completed counts as a success. */
    /* clang-format off */
    char *const arguments[] = {
        "ffmpeg", "-loglevel", "error", "-xerror", "-y",
        "-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0",
        "-vf", "vflip,pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", "-crf", "18",
        output, NULL,
    };
    /* clang-format on */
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

/* Ends ffmpeg's input, and waits for it. */
static throng_status stop_encoder(video *film, bool has_all_frames, throng_error *error) {
    has_all_frames &= fclose(film->pipe) == 0;
    film->pipe = NULL;
    int status = -1;
    while (waitpid(film->encoder, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status)) {
        return FAIL(error, THRONG_ERROR_FILE, "ffmpeg could not write %s: %s", film->place.path,
                    strsignal(WTERMSIG(status)));
    }
    return has_all_frames && status == 0
               ? THRONG_OK
               : FAIL(error, THRONG_ERROR_FILE, "ffmpeg could not write %s", film->place.path);
}

throng_status video_add_frame(video *film, const canvas *picture, throng_error *error) {
    uint8_t *pixels = NULL;
    TRY(canvas_read(picture, &pixels, error));
    size_t rows = (size_t)picture->height;
    bool written = fwrite(pixels, 3 * (size_t)picture->width, rows, film->pipe) == rows;
    free(pixels);
    return written ? THRONG_OK : stop_encoder(film, false, error);
}

throng_status video_finish(video *film, throng_error *error) {
    if (!film->pipe) {
        return THRONG_OK;
    }
    TRY(stop_encoder(film, true, error));
    return staging_commit(&film->place, error);
}

void video_discard(video *film) {
    if (film->pipe) {
        (void)kill(film->encoder, SIGKILL);
        (void)stop_encoder(film, false, NULL);
    }
    staging_discard(&film->place);
}
