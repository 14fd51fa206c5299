/* Writing numbers briefly, exactly and fast. */
#ifndef THRONG_OUTPUT_DECIMAL_H
#define THRONG_OUTPUT_DECIMAL_H

#include <stdint.h>

/* The most that one call writes. */
#define DECIMAL_ROOM 32

typedef enum precision {
    /* strtod gives the number back. */
    PRECISION_DOUBLE,
    /* The same, except that a number which fits a float may need rounding to one afterwards. */
    PRECISION_FLOAT
} precision;

/* All return the end of the text, which has no terminator. */
char *write_integer(char *text, uint64_t number);
char *write_decimal(char *text, double number, precision needed);
char *write_rounded(char *text, double number, int places);

#endif
