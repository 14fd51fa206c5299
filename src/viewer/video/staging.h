/* A hidden folder beside a video, in which ffmpeg writes it. Nothing is replaced until that has
 * gone well. It is a folder since one name may give many files, as frame%04d.png does. */
#ifndef THRONG_VIEWER_STAGING_H
#define THRONG_VIEWER_STAGING_H

#include "throng.h"

#include <limits.h>

/* All zeros is none. */
typedef struct staging {
    const char *path;      /* as the user gave it; must outlive this */
    char folder[PATH_MAX]; /* empty for a pipe or a device, which is written directly */
    char output[PATH_MAX]; /* what to write in place of `path` */
} staging;

throng_status staging_open(staging *place, const char *path, throng_error *error);

/* Moves the files to where they belong. If that fails they stay, and the message says where. */
throng_status staging_commit(staging *place, throng_error *error);
void staging_discard(staging *place);

#endif
