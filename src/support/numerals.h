/* Numbers as people type them, the same in a file and on the command line. The thread's locale must
 * be "C": see plain_numbers.h. */
#ifndef THRONG_SUPPORT_NUMERALS_H
#define THRONG_SUPPORT_NUMERALS_H

#include <stdbool.h>
#include <stdint.h>

#define TYPESET_MINUS "\u2212"
#define DECIMAL_DIGITS "0123456789"

/* A longer text is no number. The largest double has 309 digits. */
#define LONGEST_NUMERAL 400

/* Reads all of `text` as a decimal number, such as -2, .5, 1e-3 or 1_000. */
bool text_to_number(const char *text, double *number);

/* Takes 100000, 100_000 and 1e5, but not 100.000. Digits alone keep all 64 bits. */
bool text_to_whole(const char *text, uint64_t *number);

/* As "1,234" or "1.234", which is a thousand times more to some than to others. */
bool may_be_thousands(const char *text);

#define NUMBER_ROOM 32

/* Writes digits that read back as the same number. */
void text_from_number(double number, char text[NUMBER_ROOM]);

#endif
