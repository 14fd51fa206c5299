/* Comparisons on which a result jumps. Here they are plain comparisons, but single precision may
 * fairly come down on the other side of a close one. So each close call is numbered as it is met,
 * and the validator can run the same sums again with any of them reversed. */
#ifndef THRONG_REFERENCE_CLOSE_CALLS_H
#define THRONG_REFERENCE_CLOSE_CALLS_H

#include "backend/reference/vector.h"

#include <float.h>
#include <stdint.h>

typedef struct close_calls {
    uint32_t count;
    uint32_t reversed; /* bit i set: take the other side of close call i */
    double grain;      /* how far rounding may have moved the points met so far */
    vec tremor;        /* zero, unless the validator is asking how much rounding matters */
} close_calls;

/* What a few single-precision operations may do to a number of this size. */
static inline double rounding_of(double size) {
    return 4 * FLT_EPSILON * fabs(size);
}

/* How far rounding may move a point whose coordinates are this large. */
static inline double grain_of(double size) {
    return 2 * FLT_EPSILON * size;
}

/* Notes that the lengths to come are worked out from numbers as large as `size`. */
static inline void note_size(close_calls *calls, double size) {
    calls->grain = fmax(calls->grain, grain_of(size));
}

/* Marks a point, worked out along the way, whose rounding may be magnified by what follows. */
static inline vec as_rounded(const close_calls *calls, vec point) {
    return add(point, calls->tremor);
}

/* The same for a number of about the size 1, such as a sine. */
static inline double as_rounded_ratio(const close_calls *calls, double ratio) {
    return is_zero(calls->tremor) ? ratio
                                  : ratio + FLT_EPSILON * length(calls->tremor) / calls->grain;
}

/* Whether something is so, and whether that is a close call. */
typedef struct finding {
    bool holds, is_close;
} finding;

static inline bool call(close_calls *calls, finding found) {
    if (found.is_close) {
        uint32_t number = calls->count++;
        if (number < 32 && (calls->reversed >> number & 1U)) {
            return !found.holds;
        }
    }
    return found.holds;
}

/* a < b. `blur` is the error that the two may carry beyond their own rounding. */
static inline bool is_below(close_calls *calls, double a, double b, double blur) {
    return call(calls, (finding){a < b, fabs(a - b) <= rounding_of(fmin(fabs(a), fabs(b))) + blur});
}

static inline double rounded_down(close_calls *calls, double value, double blur) {
    return is_below(calls, value, round(value), blur) ? round(value) - 1 : round(value);
}

/* a < b, for lengths. */
static inline bool is_shorter(close_calls *calls, double a, double b) {
    return is_below(calls, a, b, calls->grain);
}

/* The direction of a difference of points, or zero if it is tiny. */
static inline vec unit(close_calls *calls, vec x) {
    return !is_zero(x) && is_shorter(calls, TINY_LENGTH, length(x)) ? normalise(x) : vec_zero();
}

/* The same for a vector worked out from others as long as `size`, such as a velocity. */
static inline vec unit_among(close_calls *calls, vec x, double size) {
    bool has_direction = !is_zero(x) && is_below(calls, TINY_LENGTH, length(x), rounding_of(size));
    return has_direction ? normalise(x) : vec_zero();
}

#endif
