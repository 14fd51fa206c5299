/* Users' text: files in any common encoding, and messages that are safe to print. */
#ifndef THRONG_SCENE_INPUT_TEXT_H
#define THRONG_SCENE_INPUT_TEXT_H

#include "support/error.h"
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

#define NUMBER_ROOM 32

/* Writes digits that read back as the same number. The thread's locale must be "C". */
void text_from_number(double number, char text[NUMBER_ROOM]);

/* A user's text for a message, with an ellipsis in place of whatever is too long. */
typedef struct excerpt {
    char text[512];
} excerpt;

excerpt excerpt_of(const char *text);
excerpt excerpt_of_path(const char *path); /* keeps the end */

/* Sets THRONG_ERROR_INPUT. Characters that steer a terminal or cannot be seen are escaped. */
__attribute__((format(printf, 2, 3))) void input_error(throng_error *error, const char *format,
                                                       ...);

#define FAIL_INPUT(error, ...) (input_error(error, __VA_ARGS__), THRONG_ERROR_INPUT)

#endif
