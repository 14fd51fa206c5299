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
#endif

typedef float floatn __attribute__((vector_size(4 * LANES)));
typedef int intn __attribute__((vector_size(4 * LANES)));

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

static inline bool any_lane(intn mask) {
#if defined(X86) && LANES == 16
    return _mm512_movepi32_mask((__m512i)mask) != 0;
#elif defined(X86)
    return X86(movemask_ps)((floatn)mask) != 0;
#else
    int found = 0;
    for (int lane = 0; lane < LANES; lane++) {
        found |= mask[lane];
    }
    return found != 0;
#endif
}

#ifdef X86
/* Shuffles work within blocks of four lanes, so each block gets one of every fourth entry. */
static inline floatn every_fourth(const float4 *entries) {
#if LANES == 4
    return entries[0];
#elif LANES == 8
    return _mm256_set_m128(entries[4], entries[0]);
#else
    __m512 low = _mm512_castps256_ps512(_mm256_set_m128(entries[4], entries[0]));
    return _mm512_insertf32x8(low, _mm256_set_m128(entries[12], entries[8]), 1);
#endif
}
#endif

/* Turns an entry for each lane into a floatn for each component. */
static inline void transpose(const float4 *entries, floatn *parts) {
#ifdef X86
    floatn xy01 = X86(unpacklo_ps)(every_fourth(entries), every_fourth(entries + 1));
    floatn zw01 = X86(unpackhi_ps)(every_fourth(entries), every_fourth(entries + 1));
    floatn xy23 = X86(unpacklo_ps)(every_fourth(entries + 2), every_fourth(entries + 3));
    floatn zw23 = X86(unpackhi_ps)(every_fourth(entries + 2), every_fourth(entries + 3));
    parts[0] = X86(shuffle_ps)(xy01, xy23, _MM_SHUFFLE(1, 0, 1, 0));
    parts[1] = X86(shuffle_ps)(xy01, xy23, _MM_SHUFFLE(3, 2, 3, 2));
    parts[2] = X86(shuffle_ps)(zw01, zw23, _MM_SHUFFLE(1, 0, 1, 0));
    parts[3] = X86(shuffle_ps)(zw01, zw23, _MM_SHUFFLE(3, 2, 3, 2));
#else
    for (int part = 0; part < 4; part++) {
        floatn gathered = {0};
        for (int lane = 0; lane < LANES; lane++) {
            gathered[lane] = entries[lane][part];
        }
        parts[part] = gathered;
    }
#endif
}

#endif
