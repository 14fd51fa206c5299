#include "scene/input/messages.h"

#include "support/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

excerpt excerpt_of(const char *text) {
    size_t length = strnlen(text, 80);
    while (length > 0 && continues_character(text[length])) {
        length--;
    }
    excerpt part;
    (void)snprintf(part.text, sizeof part.text, "%.*s%s", (int)length, text,
                   text[length] ? ELLIPSIS : "");
    return part;
}

excerpt excerpt_of_path(const char *path) {
    excerpt part;
    size_t room = sizeof part.text - sizeof ELLIPSIS;
    const char *start = path + (strlen(path) > room ? strlen(path) - room : 0);
    while (start > path && continues_character(*start)) {
        start++;
    }
    (void)snprintf(part.text, sizeof part.text, "%s%.*s", start > path ? ELLIPSIS : "", (int)room,
                   start);
    return part;
}

static bool is_visible(uint32_t code) {
    switch (utf8proc_category((int32_t)code)) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
    case UTF8PROC_CATEGORY_ZS:
        return code == ' ';
    default:
        return true;
    }
}

void input_error(throng_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    char raw[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);

    const size_t longest = sizeof "\\u10FFFF";
    const char *from = raw;
    const char *end = from + strlen(raw);
    char *to = error->message;
    while (from < end && to + longest <= error->message + sizeof error->message) {
        uint32_t code = 0;
        size_t length = decode_utf8(from, &code);
        if (length > 0 && is_visible(code)) {
            memcpy(to, from, length);
            to += length;
        } else if (length > 1) {
            to += snprintf(to, longest, "\\u%04X", code & 0x1FFFFF);
        } else {
            to += snprintf(to, longest, "\\x%02X", (unsigned char)*from);
        }
        from += length > 0 ? length : 1;
    }
    *to = '\0';
    error->status = THRONG_ERROR_INPUT;
}
