/* Rounding a double to a float where the result must be exact. */
#ifndef THRONG_SUPPORT_ROUNDING_H
#define THRONG_SUPPORT_ROUNDING_H

/* Without `volatile`, the vectoriser of GCC 12 drops the rounding of neighbouring values. */
static inline float as_float(double value) {
    volatile float rounded = (float)value;
    return rounded;
}

#endif
