/* The part of dialect.h that holds one number for each of LANES agents. A comparison gives a mask.
 * GCC's vector types do the arithmetic, and x86's intrinsics what those cannot say. */
#ifndef THRONG_CPU_DIALECT_LANES_H
#define THRONG_CPU_DIALECT_LANES_H

#include "shared/layout.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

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
typedef uint uintn __attribute__((vector_size(4 * LANES)));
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

/* For where rounding does not matter: it may or may not be fused. */
static inline floatn rough_multiply_add(floatn a, floatn b, floatn c) {
#if defined(X86) && LANES > 4
    return X86(fmadd_ps)(a, b, c);
#else
    return a * b + c;
#endif
}

#if defined(X86) && LANES == 4 && !defined(__FMA__)
#define CANNOT_FUSE
#include "backend/cpu/dialect_unfused.h"
#else
static inline floatn fused_multiply_add(floatn a, floatn b, floatn c) {
#ifdef X86
    return X86(fmadd_ps)(a, b, c);
#else
    for (int lane = 0; lane < LANES; lane++) {
        c[lane] = fmaf(a[lane], b[lane], c[lane]);
    }
    return c;
#endif
}

#endif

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

#ifdef __clang__
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (intn){__VA_ARGS__})
#endif

/* The second word of each of LANES pairs. */
static inline intn odd_words(const int *pairs) {
    intn low;
    intn high;
    memcpy(&low, pairs, sizeof low);
    memcpy(&high, pairs + LANES, sizeof high);
#if LANES == 4
    return SHUFFLE(low, high, 1, 3, 5, 7);
#elif LANES == 8
    return SHUFFLE(low, high, 1, 3, 5, 7, 9, 11, 13, 15);
#else
    return SHUFFLE(low, high, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31);
#endif
}

static inline void store_unaligned(intn values, int *to) {
    memcpy(to, &values, sizeof values);
}

#if defined(X86) && LANES == 16
/* Moves the lanes whose bits are set to the front. */
static inline intn compress(uint bits, intn values) {
    return (intn)_mm512_mask_compress_epi32((__m512i)values, (__mmask16)bits, (__m512i)values);
}
#endif

/* Transposes four vectors within each block of four lanes. */
static inline void transpose_blocks(const floatn *rows, floatn *columns) {
#ifdef X86
    floatn xy01 = X86(unpacklo_ps)(rows[0], rows[1]);
    floatn zw01 = X86(unpackhi_ps)(rows[0], rows[1]);
    floatn xy23 = X86(unpacklo_ps)(rows[2], rows[3]);
    floatn zw23 = X86(unpackhi_ps)(rows[2], rows[3]);
    columns[0] = X86(shuffle_ps)(xy01, xy23, _MM_SHUFFLE(1, 0, 1, 0));
    columns[1] = X86(shuffle_ps)(xy01, xy23, _MM_SHUFFLE(3, 2, 3, 2));
    columns[2] = X86(shuffle_ps)(zw01, zw23, _MM_SHUFFLE(1, 0, 1, 0));
    columns[3] = X86(shuffle_ps)(zw01, zw23, _MM_SHUFFLE(3, 2, 3, 2));
#else
    for (int column = 0; column < 4; column++) {
        floatn gathered = {0};
        for (int lane = 0; lane < LANES; lane++) {
            gathered[lane] = rows[lane % 4][lane - lane % 4 + column];
        }
        columns[column] = gathered;
    }
#endif
}

typedef union lane_blocks {
    floatn all;
    float4 block[LANES / 4];
} lane_blocks;

static inline floatn every_fourth(const float4 *entries) {
#if defined(X86) && LANES == 8
    return _mm256_set_m128(entries[4], entries[0]);
#elif defined(X86) && LANES == 16
    __m512 low = _mm512_castps256_ps512(_mm256_set_m128(entries[4], entries[0]));
    return _mm512_insertf32x8(low, _mm256_set_m128(entries[12], entries[8]), 1);
#else
    lane_blocks row;
    for (size_t block = 0; block < LANES / 4; block++) {
        row.block[block] = entries[4 * block];
    }
    return row.all;
#endif
}

/* Turns an entry for each lane into a floatn for each component. */
static inline void transpose(const float4 *entries, floatn *parts) {
    const floatn rows[4] = {every_fourth(entries), every_fourth(entries + 1),
                            every_fourth(entries + 2), every_fourth(entries + 3)};
    transpose_blocks(rows, parts);
}

/* The same for LANES consecutive entries, in the order of STRIP_PLACE. */
static inline void transpose_strip(const float4 *column, floatn *parts) {
    typedef floatn unaligned __attribute__((aligned(sizeof(float4)), may_alias));
    const unaligned *entries = (const unaligned *)column;
    const floatn rows[4] = {entries[0], entries[1], entries[2], entries[3]};
    transpose_blocks(rows, parts);
}

static inline void transpose_back(const floatn *parts, float4 *entries) {
    floatn rows[4];
    transpose_blocks(parts, rows);
    UNROLLED for (int lane = 0; lane < LANES; lane++) {
        entries[lane] = (lane_blocks){rows[lane % 4]}.block[lane / 4];
    }
}

#endif
