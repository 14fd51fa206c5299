/* Comparisons for sorting. Each is negative if its first argument comes first. */
#ifndef THRONG_SUPPORT_ORDER_H
#define THRONG_SUPPORT_ORDER_H

static inline int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

/* For qsort, over doubles or over entries that begin with one. */
static inline int compare_doubles(const void *left, const void *right) {
    return compare_numbers(*(const double *)left, *(const double *)right);
}

#endif
