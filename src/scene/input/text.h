/* Users' text files, in any common encoding. */
#ifndef THRONG_SCENE_INPUT_TEXT_H
#define THRONG_SCENE_INPUT_TEXT_H

#include "scene/input/messages.h"
#include "support/numerals.h"

#define NO_BREAK_SPACE "\u00A0"

/* The first bytes of a checkpoint, which is easily given in place of a scene. */
#define CHECKPOINT_MAGIC "\x89THRONG\n"

/* Both give UTF-8 with LF line ends and a closing NUL, for the caller to free. `name` is for
 * messages. */
throng_status text_decode(const char *bytes, size_t length, size_t max_bytes, const char *name,
                          char **text, throng_error *error);
throng_status text_read_file(const char *path, size_t max_bytes, char **text, throng_error *error);

/* Reports errno. */
throng_status fail_unreadable(const char *path, throng_error *error);

bool text_is_utf8(const char *text, size_t length);

/* The line, counted from 1, that `place` in `text` is on. */
uint32_t text_line_at(const char *text, const char *place);

#endif
