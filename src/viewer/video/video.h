/* Sends frames down a pipe to ffmpeg, which chooses the format by the file's extension. */
#ifndef THRONG_VIEWER_VIDEO_H
#define THRONG_VIEWER_VIDEO_H

#include "viewer/gl/canvas.h"
#include "viewer/video/staging.h"

#include <sys/types.h>

/* All zeros is no video. */
typedef struct video {
    FILE *pipe;
    pid_t encoder;
    staging place;
} video;

throng_status video_open(video *film, const char *path, int width, int height,
                         double frames_per_second, throng_error *error);
throng_status video_add_frame(video *film, const canvas *picture, throng_error *error);

/* Waits for ffmpeg to complete the file, and puts it in place. */
throng_status video_finish(video *film, throng_error *error);

/* Leaves any older file of that name as it was. It does nothing after video_finish. */
void video_discard(video *film);

#endif
