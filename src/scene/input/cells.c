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

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length])) {
        length++;
    }
    return length;
}

/* Whether the word that `text` starts with is in a list that has a space after each. */
static bool starts_with_one_of(const char *text, const char *words) {
    size_t length = word_length(text);
    for (; *words; words += strcspn(words, " ") + 1) {
        if (strcspn(words, " ") == length && strncasecmp(text, words, length) == 0) {
            return true;
        }
    }
    return false;
}

static const char *start_of_unit(const char *text) {
    text += strspn(text, " ([/");
    return text + (strncasecmp(text, "in ", strlen("in ")) == 0 ? strlen("in ") : 0);
}

const char *length_unit_in(const char *text) {
    static const char *const units[][2] = {
        {"mm", "mm millimetres millimeters "},
        {"cm", "cm centimetres centimeters "},
        {"m", "m metre metres meter meters mps "},
        {"km", "km kilometres kilometers kmh kph kmph "},
        {"mi", "mi miles mph "},
        {"ft", "ft feet "},
        {"px", "px pixel pixels "},
    };
    for (size_t i = 0; i < sizeof units / sizeof units[0]; i++) {
        if (starts_with_one_of(start_of_unit(text), units[i][1])) {
            return units[i][0];
        }
    }
    return NULL;
}

bool is_per_hour_or_minute(const char *text) {
    for (const char *at = length_unit_in(text) ? start_of_unit(text) : ""; *at;) {
        if (starts_with_one_of(at, "h hr hour min minute kmh kph kmph mph ")) {
            return true;
        }
        at += word_length(at) > 0 ? word_length(at) : 1;
    }
    return false;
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
