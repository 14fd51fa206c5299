/* The few things that OpenCL C and C spell differently. This is the OpenCL side, and
 * src/backend/cpu/dialect.h is the other. Everything else under kernels/ is both languages at once.
 *
 * The build defines DIMS, LANES, MOST_NEIGHBOURS, WITH_CROWDS, WITH_TURNOVER and KINDS, which has a
 * bit for each behaviour that the scene uses.
 */
#pragma OPENCL FP_CONTRACT OFF

#include "shared/layout.h"

#ifdef NO_INLINING
#define ALWAYS_INLINE static
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define FOR_A_CPU 1
/* PoCL compiles each kernel three times over, with all that is inlined into it. */
#define OUT_OF_LINE static __attribute__((noinline))
#else
#define FOR_A_CPU 0
#define OUT_OF_LINE static
#endif
#define LOCAL_ARRAY local
#ifdef __clang__
#define RARELY(condition) __builtin_expect(condition, 0)
#else
#define RARELY(condition) (condition)
#endif
#define PREFETCH(address)
#define UNROLLED _Pragma("unroll")

/* Asks a CPU to have the memory so many bytes further on at hand. It need not exist. */
static inline void prefetch_beyond(global const void *place, size_t bytes) {
#if FOR_A_CPU
    __builtin_prefetch((const void *)((size_t)place + bytes));
#endif
}

/* ---- Four components ---- */

static inline float4 make_float4(float x, float y, float z, float w) {
    return (float4)(x, y, z, w);
}

static inline int4 make_int4(int x, int y, int z, int w) {
    return (int4)(x, y, z, w);
}

#define X(v) ((v).x)
#define Y(v) ((v).y)
#define Z(v) ((v).z)
#define W(v) ((v).w)

static inline vec xyz(float4 v) {
    return (float4)(v.x, v.y, v.z, 0.0F);
}

static inline vec where(int4 condition, vec yes, vec no) {
    return condition ? yes : no;
}

static inline vec lower(vec a, vec b) {
    return a < b ? a : b;
}

static inline vec upper(vec a, vec b) {
    return a > b ? a : b;
}

static inline bool any_axis(int4 condition) {
    return (condition.x | condition.y | condition.z) != 0;
}

#include "dialect/lanes.cl"
#include "dialect/shuffles.cl"
