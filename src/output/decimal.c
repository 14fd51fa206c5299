#include "output/decimal.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

/* Doubles hold these exactly, as they do whole numbers below LARGEST_DIGITS. So dividing one by the
 * other rounds just as strtod would, and tells us what a reader will get without asking it. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                       1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
#define MOST_PLACES 22
#define LARGEST_DIGITS 1e15

/* Writes digits / 10^places, without zeros at the end of the fraction. */
static char *write_fixed(char *text, uint64_t digits, int places) {
    while (places > 0 && digits % 10 == 0) {
        digits /= 10;
        places--;
    }
    char reversed[DECIMAL_ROOM];
    int count = 0;
    do {
        reversed[count++] = (char)('0' + digits % 10);
        digits /= 10;
    } while (digits > 0 || count <= places);

    while (count > 0) {
        if (count == places) {
            *text++ = '.';
        }
        *text++ = reversed[--count];
    }
    return text;
}

char *write_integer(char *text, uint64_t number) {
    return write_fixed(text, number, 0);
}

/* About six significant digits. Fewer need not be tried, since they come out as zeros at the end.
 */
static int fewest_places(double size) {
    int places = size > 0 ? 4 - (int)(ilogb(size) * 0.30103) : 0;
    return places > 0 ? places : 0;
}

char *write_decimal(char *text, double number, precision needed) {
    if (signbit(number)) {
        *text++ = '-';
    }
    double size = fabs(number);
    bool as_float = needed == PRECISION_FLOAT && size <= FLT_MAX && (float)size == size;

    for (int places = fewest_places(size); places <= MOST_PLACES; places++) {
        double scaled = size * powers_of_ten[places];
        if (!(scaled < LARGEST_DIGITS)) {
            break;
        }
        int64_t digits = (int64_t)(scaled + 0.5); /* NOLINT(*-incorrect-roundings): checked next */
        double read_back = (double)digits / powers_of_ten[places];
        if ((as_float ? (float)read_back : read_back) == size) {
            return write_fixed(text, (uint64_t)digits, places);
        }
    }
    int significant = as_float ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    return text + snprintf(text, DECIMAL_ROOM - 1, "%.*g", significant, size);
}

char *write_rounded(char *text, double number, int places) {
    double digits = fabs(number) * powers_of_ten[places] + 0.5;
    if (!(digits < LARGEST_DIGITS)) {
        return write_decimal(text, number, PRECISION_DOUBLE);
    }
    if (number < 0 && digits >= 1) {
        *text++ = '-';
    }
    return write_fixed(text, (uint64_t)digits, places);
}
