#include "support/utf8.h"

#include <stdio.h>
#include <string.h>

#define ELLIPSIS "\u2026"

size_t decode_utf8(const char *text, uint32_t *code) {
    const unsigned char *bytes = (const unsigned char *)text;
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    *code = bytes[0];
    if (bytes[0] < 0x80) {
        return 1;
    }
    size_t length = 0;
    while (bytes[0] & (0x80U >> length)) {
        length++;
    }
    if (length < 2 || length > 4) {
        return 0;
    }
    *code &= 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        *code = *code << 6 | (bytes[i] & 0x3FU);
    }
    bool is_surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return *code < least_code[length] || *code > 0x10FFFF || is_surrogate ? 0 : length;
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
