#include "support/cell.h"

#include "support/utf8.h"

#include <string.h>

/* A spreadsheet that splits rows on other marks than commas does not see our quotes. */
#define MAY_END_A_CELL ";\t\n"

static bool is_blank(uint32_t code) {
    return code == ' ' || code == '\n' || code == 0xA0 || code == 0x3000 || code == 0xFEFF ||
           (code >= 0x2000 && code <= 0x200D);
}

/* The last four are the same signs at full width. */
static bool opens_formula(uint32_t code) {
    return code == '\t' || code == '=' || code == '+' || code == '-' || code == '@' ||
           code == 0xFF1D || code == 0xFF0B || code == 0xFF0D || code == 0xFF20;
}

/* Apostrophes are looked past too, so that one of the name's own is not taken for the guard. */
static bool looks_like_formula(const char *text) {
    uint32_t code = 0;
    size_t length = decode_utf8(text, &code);
    while (length > 0 && (is_blank(code) || code == '"' || code == '\'')) {
        text += length;
        length = decode_utf8(text, &code);
    }
    return length > 0 && opens_formula(code);
}

/* The spelling of one character. */
typedef struct piece {
    char text[sizeof "'" + sizeof(escape)];
} piece;

/* Spells the character of `name` at `*at`, and moves past it. */
static piece next_piece(const char *name, const char **at) {
    const char *text = *at;
    piece spelt = {""};
    char *end = spelt.text;
    if ((text == name || strchr(MAY_END_A_CELL, text[-1])) && looks_like_formula(text)) {
        *end++ = '\'';
    }
    uint32_t code = 0;
    size_t length = decode_utf8(text, &code);
    bool mimics_escape = strncmp(text, "\\u", 2) == 0 && strspn(text + 2, "0123456789abcdef") >= 4;
    if (length == 0) {
        memcpy(end, REPLACEMENT_CHARACTER, sizeof REPLACEMENT_CHARACTER);
    } else if (mimics_escape || (is_control(code) && code != '\t' && code != '\n')) {
        memcpy(end, escape_of(code).text, sizeof(escape));
    } else {
        memcpy(end, text, length);
    }
    *at += length > 0 ? length : 1;
    return spelt;
}

static bool is_one_plain_word(const char *name) {
    for (const char *next = name; *next; next++) {
        bool is_letter = (*next | 0x20) >= 'a' && (*next | 0x20) <= 'z';
        if (!is_letter && *next != '_' && (*next < '0' || *next > '9')) {
            return false;
        }
    }
    return true;
}

void cell_write_name(FILE *stream, const char *name) {
    if (is_one_plain_word(name)) {
        (void)fputs(name, stream);
        return;
    }
    /* Readers trim a no-break space as they do a plain one. */
    const char *quote = strpbrk(name, ",\" " MAY_END_A_CELL) || strstr(name, "\u00A0") ? "\"" : "";
    (void)fputs(quote, stream);
    for (const char *at = name; *at;) {
        bool is_quote = *at == '"';
        (void)fputs(next_piece(name, &at).text, stream);
        if (is_quote) {
            (void)putc('"', stream);
        }
    }
    (void)fputs(quote, stream);
}

size_t cell_spell_name(const char *name, char *text) {
    size_t length = 0;
    for (const char *at = name; *at;) {
        piece spelt = next_piece(name, &at);
        if (text) {
            memcpy(text + length, spelt.text, strlen(spelt.text) + 1);
        }
        length += strlen(spelt.text);
    }
    return length;
}
