/* Lets the kernels compile as C: the counterpart of kernels/dialect.cl. A work-group here is a
 * single work-item, so barriers have nothing to do. The build defines DIMS and LANES. */
#ifndef THRONG_CPU_DIALECT_H
#define THRONG_CPU_DIALECT_H

#include "shared/layout.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#ifdef __SSE2__
#include <immintrin.h>
#endif

#define KINDS 0xFFFFFFFFU
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define LOCAL_ARRAY
#define kernel ALWAYS_INLINE
#define global
#define local

static _Thread_local size_t work_item;

#define get_global_id(axis) work_item
#define get_group_id(axis) work_item
#define get_local_id(axis) 0U
#define get_local_size(axis) 1U
#define barrier(fence) ((void)0)
#define atomic_inc(counter) __atomic_fetch_add(counter, 1U, __ATOMIC_RELAXED)

#define sqrt sqrtf
#define fabs fabsf
#define floor floorf

/* ---- Four components ---- */

static inline float4 make_float4(float x, float y, float z, float w) {
    return (float4){x, y, z, w};
}

static inline int4 make_int4(int x, int y, int z, int w) {
    return (int4){x, y, z, w};
}

#define X(v) ((v)[0])
#define Y(v) ((v)[1])
#define Z(v) ((v)[2])
#define W(v) ((v)[3])
#define convert_int4(v) __builtin_convertvector(v, int4)

static inline vec xyz(float4 v) {
    return (vec)((int4)v & (int4){-1, -1, -1, 0});
}

static inline vec where(int4 condition, vec yes, vec no) {
    return (vec)((condition & (int4)yes) | (~condition & (int4)no));
}

static inline vec lower(vec a, vec b) {
#ifdef __SSE2__
    return _mm_min_ps(a, b);
#else
    return where(a < b, a, b);
#endif
}

static inline vec upper(vec a, vec b) {
#ifdef __SSE2__
    return _mm_max_ps(a, b);
#else
    return where(a > b, a, b);
#endif
}

static inline bool any_axis(int4 condition) {
#ifdef __SSE2__
    return (_mm_movemask_ps((float4)condition) & 7) != 0;
#else
    return (condition[0] | condition[1] | condition[2]) != 0;
#endif
}

/* ---- One number for each of LANES agents. A comparison gives a mask. ---- */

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

static inline intn choose_int(intn mask, intn yes, intn no) {
    return (mask & yes) | (~mask & no);
}

static inline floatn choose(intn mask, floatn yes, floatn no) {
    return (floatn)choose_int(mask, (intn)yes, (intn)no);
}

static inline floatn lanes_abs(floatn x) {
    return (floatn)((intn)x & 0x7FFFFFFF);
}

static inline floatn lanes_max(floatn a, floatn b) {
#if LANES == 16 && defined(__AVX512F__)
    return _mm512_max_ps(a, b);
#elif LANES == 8 && defined(__AVX__)
    return _mm256_max_ps(a, b);
#else
    return choose(a > b, a, b);
#endif
}

static inline floatn lanes_sqrt(floatn x) {
#if LANES == 16 && defined(__AVX512F__)
    return _mm512_sqrt_ps(x);
#elif LANES == 8 && defined(__AVX__)
    return _mm256_sqrt_ps(x);
#else
    for (int lane = 0; lane < LANES; lane++) {
        x[lane] = sqrtf(x[lane]);
    }
    return x;
#endif
}

static inline bool any_lane(intn mask) {
#if LANES == 16 && defined(__AVX512DQ__)
    return _mm512_movepi32_mask((__m512i)mask) != 0;
#elif LANES == 8 && defined(__AVX__)
    return _mm256_movemask_ps((floatn)mask) != 0;
#elif LANES == 4 && defined(__SSE2__)
    return _mm_movemask_ps((floatn)mask) != 0;
#else
    int found = 0;
    for (int lane = 0; lane < LANES; lane++) {
        found |= mask[lane];
    }
    return found != 0;
#endif
}

#endif
