#include "scene/input/cells.h"

#include "scene/input/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* The bytes in whichever of `parts` the text starts with, or 0. */
static size_t leading_part(const char *text, const char *const *parts) {
    for (; *parts; parts++) {
        if (*text == **parts && strncmp(text, *parts, strlen(*parts)) == 0) {
            return strlen(*parts);
        }
    }
    return 0;
}

/* ---- Headings -------------------------------------------------------------------------------- */

static const char *skip_punctuation(const char *text) {
    static const char *const marks[] = {
        " ", "_", "-", ".", "#", "%", "'", "\n", "\t", NO_BREAK_SPACE, NULL};
    while (leading_part(text, marks) > 0) {
        text += leading_part(text, marks);
    }
    return text;
}

const char *length_unit_in(const char *text) {
    static const char *const units[] = {"mm", "cm", "m", "km", "ft", "px", NULL};
    text += strspn(text, " ([/");
    text += strncasecmp(text, "in ", strlen("in ")) == 0 ? strlen("in ") : 0;
    for (const char *const *unit = units; *unit; unit++) {
        size_t length = strlen(*unit);
        if (strncasecmp(text, *unit, length) == 0 && !isalnum((unsigned char)text[length])) {
            return *unit;
        }
    }
    return NULL;
}

heading_match match_heading(const char *heading, const char *name, const char **unit) {
    for (; *name; name++, heading++) {
        name += *name == '_';
        heading = skip_punctuation(heading);
        if (tolower((unsigned char)*heading) != *name) {
            return HEADING_OTHER;
        }
    }
    *unit = skip_punctuation(heading);
    if (!**unit || strchr("([/", **unit)) {
        return HEADING_PLAIN;
    }
    return *unit > heading && length_unit_in(*unit) ? HEADING_WITH_SUFFIX : HEADING_OTHER;
}

/* ---- Numbers --------------------------------------------------------------------------------- */

/* The last point or comma, unless the number has it twice. */
static const char *find_decimal_mark(const char *text) {
    const char *last = NULL;
    for (const char *at = strpbrk(text, ".,"); at; at = strpbrk(at + 1, ".,")) {
        last = at;
    }
    return last && strchr(text, *last) == last ? last : NULL;
}

/* The bytes at `at` that part thousands, or 0. `plain` holds what has been read before them. */
static size_t separator_length(const char *at, const char *plain, bool is_first) {
    static const char *const separators[] = {
        ",", ".", " ", "'", "\u2019", "\u2009", "\u202F", NO_BREAK_SPACE, NULL};
    size_t length = leading_part(at, separators);
    const char *digits = plain + strspn(plain, "+-" TYPESET_MINUS);
    size_t lead = strspn(digits, DECIMAL_DIGITS);
    bool follows_group = lead > 0 && !digits[lead] && *digits != '0' && (!is_first || lead <= 3);
    return follows_group && strspn(at + length, DECIMAL_DIGITS) == 3 ? length : 0;
}

bool parse_cell(const char *text, cell_number *number) {
    text += strspn(text, " '"); /* an apostrophe is how a spreadsheet marks text */
    const char *mark = find_decimal_mark(text);
    *number = (cell_number){0};
    char plain[LONGEST_NUMERAL + 1];
    size_t length = 0;
    bool is_grouped = false;
    const char *at = text;
    for (; *at && length < LONGEST_NUMERAL; at++) {
        plain[length] = '\0';
        bool is_plain = at == mark || isdigit((unsigned char)*at);
        size_t separator = is_plain ? 0 : separator_length(at, plain, !is_grouped);
        if (separator > 0) {
            is_grouped = true;
            if (*at == ',' || *at == '.') {
                number->mark = *at == ',' ? '.' : ',';
            }
            at += separator - 1;
        } else if (*at == ' ' || (!is_plain && *at == '.')) {
            break;
        } else if (at == mark) {
            number->mark = *mark;
            plain[length++] = '.';
        } else {
            plain[length++] = *at;
        }
    }
    plain[length] = '\0';
    number->is_doubtful = !is_grouped && may_be_thousands(plain + strspn(plain, TYPESET_MINUS));
    return at[strspn(at, " ")] == '\0' && text_to_number(plain, &number->value);
}
