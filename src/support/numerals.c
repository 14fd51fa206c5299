#include "support/numerals.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Spells a number as strtod does. False for all else that strtod would take, such as "nan". */
static bool spell_plainly(const char *text, char plain[LONGEST_NUMERAL + 1]) {
    size_t length = 0;
    for (; *text && length < LONGEST_NUMERAL; text++) {
        if (isdigit((unsigned char)*text) || strchr("+-.eE", *text)) {
            plain[length++] = *text;
        } else if (strncmp(text, TYPESET_MINUS, strlen(TYPESET_MINUS)) == 0) {
            plain[length++] = '-';
            text += strlen(TYPESET_MINUS) - 1;
        } else if (*text != '_' || length == 0 || !isdigit((unsigned char)text[1])) {
            return false;
        }
    }
    plain[length] = '\0';
    return length > 0 && !*text;
}

bool text_to_number(const char *text, double *number) {
    char plain[LONGEST_NUMERAL + 1];
    if (!spell_plainly(text, plain)) {
        return false;
    }
    char *end = NULL;
    *number = strtod(plain, &end);
    return *end == '\0';
}

bool text_to_whole(const char *text, uint64_t *number) {
    char plain[LONGEST_NUMERAL + 1];
    double value = 0;
    if (!spell_plainly(text, plain) || !text_to_number(text, &value) || may_be_thousands(plain)) {
        return false;
    }
    const char *digits = plain + (plain[0] == '+');
    if (digits[strspn(digits, DECIMAL_DIGITS)] == '\0') {
        errno = 0;
        *number = strtoull(digits, NULL, 10);
        return errno == 0;
    }
    if (!(value >= 0 && value <= 0x1p53 && value == floor(value))) {
        return false;
    }
    *number = (uint64_t)value;
    return true;
}

bool may_be_thousands(const char *text) {
    text += strspn(text, "+-");
    size_t lead = strspn(text, DECIMAL_DIGITS);
    const char *mark = text + lead;
    return lead >= 1 && lead <= 3 && *text != '0' && (*mark == ',' || *mark == '.') &&
           strspn(mark + 1, DECIMAL_DIGITS) == 3 && mark[4] == '\0';
}

void text_from_number(double number, char text[NUMBER_ROOM]) {
    (void)snprintf(text, NUMBER_ROOM, "%.15g", number);
    if (strtod(text, NULL) != number) {
        (void)snprintf(text, NUMBER_ROOM, "%.17g", number);
    }
}
