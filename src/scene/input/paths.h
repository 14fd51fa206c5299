/* Finding the files that a scene names, though it was written on another system. */
#ifndef THRONG_SCENE_INPUT_PATHS_H
#define THRONG_SCENE_INPUT_PATHS_H

#include "support/arena.h"
#include "support/error.h"

/* `written`, from the folder of the file `scene`. NULL if memory has run out. */
const char *path_beside(const char *scene, const char *written, arena *storage);

/* The same, but if no file is there it also tries slashes for backslashes, accents in their other
 * form, and the folder that a link to the scene leads to. */
throng_status path_find(const char *scene, const char *written, arena *storage, const char **path,
                        throng_error *error);

#endif
