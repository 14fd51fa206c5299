/* The part of dialect.h that moves numbers between lanes, and between lanes and columns. */
#ifndef THRONG_CPU_DIALECT_SHUFFLES_H
#define THRONG_CPU_DIALECT_SHUFFLES_H

#include "backend/cpu/dialect_lanes.h"

#include <string.h>

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (intn){__VA_ARGS__})
#endif

#define FOUR_OTHERS(k) (k), (k) + 2, (k) + 4, (k) + 6
#define EIGHT_OTHERS(k) FOUR_OTHERS(k), FOUR_OTHERS((k) + 8)
#if LANES == 4
#define EVERY_OTHER(k) FOUR_OTHERS(k)
#elif LANES == 8
#define EVERY_OTHER(k) EIGHT_OTHERS(k)
#else
#define EVERY_OTHER(k) EIGHT_OTHERS(k), EIGHT_OTHERS((k) + 16)
#endif

/* The second word of each of LANES pairs. */
static inline intn odd_words(const int *pairs) {
    intn low;
    intn high;
    memcpy(&low, pairs, sizeof low);
    memcpy(&high, pairs + LANES, sizeof high);
    return SHUFFLE(low, high, EVERY_OTHER(1));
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

typedef floatn floatn_in_column __attribute__((aligned(sizeof(float4)), may_alias));

/* The same for LANES consecutive entries, in the order of STRIP_PLACE. */
static inline void transpose_strip(const float4 *column, floatn *parts) {
    const floatn_in_column *entries = (const floatn_in_column *)column;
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

#if LANES == 16
/* AVX-512 picks any lanes from two vectors in one instruction, so consecutive entries need not be
 * moved one by one. */
#define TRANSPOSES_COLUMNS

static inline void unzip(floatn low, floatn high, floatn *even, floatn *odd) {
    *even = SHUFFLE(low, high, EVERY_OTHER(0));
    *odd = SHUFFLE(low, high, EVERY_OTHER(1));
}

static inline void zip(floatn even, floatn odd, floatn *low, floatn *high) {
    *low = SHUFFLE(even, odd, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    *high = SHUFFLE(even, odd, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

static inline void transpose_column(const float4 *column, floatn *parts) {
    const floatn_in_column *rows = (const floatn_in_column *)column;
    floatn xz[2];
    floatn yw[2];
    unzip(rows[0], rows[1], &xz[0], &yw[0]);
    unzip(rows[2], rows[3], &xz[1], &yw[1]);
    unzip(xz[0], xz[1], &parts[0], &parts[2]);
    unzip(yw[0], yw[1], &parts[1], &parts[3]);
}

static inline void transpose_to_column(const floatn *parts, float4 *column) {
    floatn xz[2];
    floatn yw[2];
    floatn rows[4];
    zip(parts[0], parts[2], &xz[0], &xz[1]);
    zip(parts[1], parts[3], &yw[0], &yw[1]);
    zip(xz[0], yw[0], &rows[0], &rows[1]);
    zip(xz[1], yw[1], &rows[2], &rows[3]);
    UNROLLED for (int row = 0; row < 4; row++) {
        ((floatn_in_column *)column)[row] = rows[row];
    }
}
#endif

#endif
