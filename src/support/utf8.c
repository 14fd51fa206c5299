#include "support/utf8.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

size_t decode_utf8(const char *text, uint32_t *code) {
    int32_t found = 0;
    utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 3) + 1, &found);
    *code = (uint32_t)found;
    return length > 0 ? (size_t)length : 0;
}

bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

escape escape_of(uint32_t code) {
    escape spelt;
    (void)snprintf(spelt.text, sizeof spelt.text, "\\u%04x", (unsigned)(code & 0xFFFFU));
    return spelt;
}

size_t printable_length(const char *text) {
    uint32_t code = 0;
    size_t length = decode_utf8(text, &code);
    bool is_barred = (code & 0xFFFE) == 0xFFFE || (code >= 0xFDD0 && code <= 0xFDEF);
    return is_control(code) || is_barred ? 0 : length;
}

caption caption_of(const char *text, size_t most_characters) {
    caption safe = {0};
    char *end = safe.text;
    const char *limit = safe.text + sizeof safe.text - 4 - sizeof ELLIPSIS;
    for (; *text && safe.characters < most_characters && end < limit; safe.characters++) {
        size_t length = printable_length(text);
        size_t written = length > 0 ? length : sizeof REPLACEMENT_CHARACTER - 1;
        memcpy(end, length > 0 ? text : REPLACEMENT_CHARACTER, written);
        end += written;
        text += length > 0 ? length : 1;
    }
    if (*text) {
        memcpy(end, ELLIPSIS, sizeof ELLIPSIS);
        safe.characters++;
    }
    return safe;
}
