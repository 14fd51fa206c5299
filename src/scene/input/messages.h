/* Messages about bad input, which are short and safe to print whatever they quote. */
#ifndef THRONG_SCENE_INPUT_MESSAGES_H
#define THRONG_SCENE_INPUT_MESSAGES_H

#include "support/error.h"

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
