/* The part of dialect.h that holds one number for each of LANES agents. A comparison gives a mask.
 * GCC's vector types do the arithmetic, and x86's intrinsics what those cannot say. */
#ifndef THRONG_CPU_DIALECT_LANES_H
#define THRONG_CPU_DIALECT_LANES_H

#include "shared/layout.h"

#include <math.h>
#include <stdbool.h>

#if LANES == 16 && defined(__AVX512DQ__)
#define X86(operation) _mm512_##operation
#elif LANES == 8 && defined(__AVX2__)
#define X86(operation) _mm256_##operation
#elif LANES == 4 && defined(__SSE2__)
#define X86(operation) _mm_##operation
#endif

#ifdef X86
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

typedef float floatn __attribute__((vector_size(4 * LANES)));
typedef int intn __attribute__((vector_size(4 * LANES)));
typedef long long x86_ints __attribute__((vector_size(4 * LANES)));

#define as_intn(x) ((intn)(x))
#define as_floatn(x) ((floatn)(x))
#define convert_intn(x) __builtin_convertvector(x, intn)
#define convert_floatn(x) __builtin_convertvector(x, floatn)

static inline floatn spread(float x) {
    return x - (floatn){0};
}

static inline intn spread_int(int x) {
    return x - (intn){0};
}

static inline floatn keep(intn mask, floatn x) {
    return (floatn)(mask & (intn)x);
}

static inline floatn choose(intn mask, floatn yes, floatn no) {
#if defined(X86) && LANES == 8
    return _mm256_blendv_ps(no, yes, (floatn)mask);
#else
    return (floatn)((mask & (intn)yes) | (~mask & (intn)no));
#endif
}

static inline intn choose_int(intn mask, intn yes, intn no) {
    return (intn)choose(mask, (floatn)yes, (floatn)no);
}

static inline floatn lanes_abs(floatn x) {
    return (floatn)((intn)x & 0x7FFFFFFF);
}

static inline floatn lanes_min(floatn a, floatn b) {
#ifdef X86
    return X86(min_ps)(a, b);
#else
    return choose(a < b, a, b);
#endif
}

static inline floatn lanes_max(floatn a, floatn b) {
#ifdef X86
    return X86(max_ps)(a, b);
#else
    return choose(a > b, a, b);
#endif
}

static inline intn ints_min(intn a, intn b) {
#if defined(X86) && LANES > 4
    return (intn)X86(min_epi32)((x86_ints)a, (x86_ints)b);
#else
    return choose_int(a < b, a, b);
#endif
}

static inline intn ints_max(intn a, intn b) {
#if defined(X86) && LANES > 4
    return (intn)X86(max_epi32)((x86_ints)a, (x86_ints)b);
#else
    return choose_int(a < b, b, a);
#endif
}

static inline floatn lanes_sqrt(floatn x) {
#ifdef X86
    return X86(sqrt_ps)(x);
#else
    for (int lane = 0; lane < LANES; lane++) {
        x[lane] = sqrtf(x[lane]);
    }
    return x;
#endif
}

#if defined(X86) && LANES == 4 && !defined(__FMA__)
#define CANNOT_FUSE
#include "backend/cpu/dialect_unfused.h"
#else
static inline floatn fused_multiply_add(floatn a, floatn b, floatn c) {
#ifdef X86
    return X86(fmadd_ps)(a, b, c);
#elif defined(__aarch64__)
    return (floatn)vfmaq_f32((float32x4_t)c, (float32x4_t)a, (float32x4_t)b);
#else
    for (int lane = 0; lane < LANES; lane++) {
        c[lane] = fmaf(a[lane], b[lane], c[lane]);
    }
    return c;
#endif
}

#endif

/* For where rounding does not matter: it may or may not be fused. */
static inline floatn rough_multiply_add(floatn a, floatn b, floatn c) {
#if defined(__FMA__) || defined(__aarch64__)
    return fused_multiply_add(a, b, c);
#else
    return a * b + c;
#endif
}

static inline floatn not_a_number_where(intn mask, floatn x) {
    return (floatn)((intn)x | mask);
}

static inline uint lane_bits(intn mask) {
#if defined(X86) && LANES == 16
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(X86)
    return (uint)X86(movemask_ps)((floatn)mask);
#else
    uint bits = 0;
    for (int lane = 0; lane < LANES; lane++) {
        bits |= ((uint)mask[lane] & 1U) << lane;
    }
    return bits;
#endif
}

static inline uint bits_below(floatn a, floatn b) {
#if defined(X86) && LANES == 16
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
#else
    return lane_bits(a < b);
#endif
}

#endif
