/* The part of dialect_lanes.h that gives the bits of a fused multiply-add on an x86 without one. */
#ifndef THRONG_CPU_DIALECT_UNFUSED_H
#define THRONG_CPU_DIALECT_UNFUSED_H

#include <float.h>

static inline __m128d multiply_add_low_half(floatn a, floatn b, floatn c) {
    return _mm_cvtps_pd(a) * _mm_cvtps_pd(b) + _mm_cvtps_pd(c);
}

static inline floatn high_half(floatn x) {
    return _mm_movehl_ps(x, x);
}

static __attribute__((noinline, cold)) floatn fuse_slowly(floatn a, floatn b, floatn c) {
    for (int lane = 0; lane < LANES; lane++) {
        c[lane] = fmaf(a[lane], b[lane], c[lane]);
    }
    return c;
}

/* A double holds the product exactly. Rounding the sum twice can go wrong only if the first lands
 * halfway between two floats, which its last 29 bits show unless those floats are denormal. */
static inline floatn fused_multiply_add(floatn a, floatn b, floatn c) {
    __m128d low = multiply_add_low_half(a, b, c);
    __m128d high = multiply_add_low_half(high_half(a), high_half(b), high_half(c));
    floatn result = _mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtpd_ps(high));
    intn last_bits = (intn)_mm_shuffle_ps((floatn)low, (floatn)high, _MM_SHUFFLE(2, 0, 2, 0));
    intn halfway = (last_bits & 0x1FFFFFFF) == 0x10000000;
    intn tiny = (lanes_abs(result) <= spread(FLT_MIN)) & (result != spread(0.0F));
    if (RARELY(_mm_movemask_ps((floatn)(halfway | tiny)) != 0)) {
        return fuse_slowly(a, b, c);
    }
    return result;
}

#endif
