/* Reading users' text, which may not be UTF-8. */
#ifndef THRONG_SUPPORT_UTF8_H
#define THRONG_SUPPORT_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ELLIPSIS "\u2026"
#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

/* The length of the UTF-8 sequence at `text`, or 0 if it is malformed. */
size_t decode_utf8(const char *text, uint32_t *code);

/* The same, but also 0 for a control character or a code that Unicode bars from being one. */
size_t printable_length(const char *text);

/* Also the marks that break a line or reverse the text round them. */
bool is_control(uint32_t code);

/* A control character as JSON spells it, as in \u001b. */
typedef struct escape {
    char text[sizeof "\\u001b"];
} escape;

escape escape_of(uint32_t code);

/* A user's text as one line of printable characters, cut short if it is long. */
typedef struct caption {
    char text[256];
    size_t characters;
} caption;

caption caption_of(const char *text, size_t most_characters);

#endif
