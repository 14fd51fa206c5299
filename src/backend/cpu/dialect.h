/* Lets the kernels compile as C: the counterpart of kernels/dialect/. A work-group here is a
 * single work-item, so barriers have nothing to do. The build defines DIMS and LANES. */
#ifndef THRONG_CPU_DIALECT_H
#define THRONG_CPU_DIALECT_H

#include "shared/layout.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>
#ifdef __SSE2__
#include <immintrin.h>
#endif

#define KINDS 0xFFFFFFFFU
#define WITH_CROWDS 1
#define WITH_TURNOVER 1
#define MOST_NEIGHBOURS MANY_NEIGHBOURS
#define OUT_OF_LINE static __attribute__((noinline))
#define LOCAL_ARRAY
#define PREFETCH(address) __builtin_prefetch(address)
#define RARELY(condition) __builtin_expect(condition, 0)
#ifdef NO_INLINING
#define ALWAYS_INLINE static inline
#define UNROLLED
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")
#endif
#define kernel ALWAYS_INLINE
#define global
#define local
#define constant static const

static _Thread_local size_t work_item __attribute__((unused));

#define get_global_id(axis) work_item
#define get_group_id(axis) work_item
#define get_local_id(axis) 0U
#define get_local_size(axis) 1U
#define barrier(fence) ((void)0)

static inline uint atomic_add(uint *sum, uint term) { // NOLINT(readability-non-const-parameter)
    return __atomic_fetch_add(sum, term, __ATOMIC_RELAXED);
}

static inline uint atomic_inc(uint *counter) {
    return atomic_add(counter, 1U);
}

static inline void atomic_xchg(uint *word, uint value) { // NOLINT(readability-non-const-parameter)
    __atomic_store_n(word, value, __ATOMIC_RELAXED);
}

static inline void atomic_max(uint *most, uint value) { // NOLINT(readability-non-const-parameter)
    uint seen = __atomic_load_n(most, __ATOMIC_RELAXED);
    while (seen < value && !__atomic_compare_exchange_n(most, &seen, value, true, __ATOMIC_RELAXED,
                                                        __ATOMIC_RELAXED)) {
    }
}

static inline void prefetch_beyond(const void *place, size_t bytes) {
    __builtin_prefetch((const void *)((uintptr_t)place + bytes));
}

static inline uint as_uint(float x) {
    uint bits = 0;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

static inline void vstore4(int4 values, size_t index, int *to) {
    memcpy(to + 4 * index, &values, sizeof values);
}

/* Only ever asked of four bits, and the portable instruction set has no instruction for it. */
static inline uint popcount(uint bits) {
#ifdef __POPCNT__
    return (uint)__builtin_popcount(bits);
#else
    return (uint)(0x4332322132212110U >> (4 * bits)) & 15U;
#endif
}

#define clz(bits) (uint) __builtin_clz(bits)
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

#include "backend/cpu/dialect_lanes.h"
#include "backend/cpu/dialect_selection.h"
#include "backend/cpu/dialect_shuffles.h"

#endif
