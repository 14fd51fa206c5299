/* The few things that OpenCL C and C spell differently. This is the OpenCL side, and
 * src/backend/cpu/dialect.h is the other. Everything else under kernels/ is both languages at once.
 *
 * The build defines DIMS, LANES, MOST_NEIGHBOURS and KINDS, which has a bit for each behaviour that
 * the scene uses.
 */
#pragma OPENCL FP_CONTRACT OFF

#include "shared/layout.h"

#ifdef NO_INLINING
#define ALWAYS_INLINE static
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif
#define OUT_OF_LINE static
#define LOCAL_ARRAY local
#ifdef __clang__
#define RARELY(condition) __builtin_expect(condition, 0)
#else
#define RARELY(condition) (condition)
#endif
#define PREFETCH(address)
#define HOT_LOOP
#define UNROLLED _Pragma("unroll")

/* Asks a CPU to have the memory so many bytes further on at hand. It need not exist. */
static inline void prefetch_beyond(global const void *place, size_t bytes) {
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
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

/* ---- One number for each of LANES agents. A comparison gives a mask. ---- */

#define JOIN(name, width) name##width
#define WIDE(name, width) JOIN(name, width)

#if LANES == 1
typedef float floatn;
typedef int intn;
#define as_intn as_int
#define as_uintn as_uint
#define as_floatn as_float
#define convert_intn convert_int
#define convert_floatn convert_float
#else
typedef WIDE(float, LANES) floatn;
typedef WIDE(int, LANES) intn;
#define as_intn WIDE(as_int, LANES)
#define as_uintn WIDE(as_uint, LANES)
#define as_floatn WIDE(as_float, LANES)
#define convert_intn WIDE(convert_int, LANES)
#define convert_floatn WIDE(convert_float, LANES)
#endif

static inline floatn spread(float x) {
    return (floatn)(x);
}

static inline intn spread_int(int x) {
    return (intn)(x);
}

static inline floatn choose(intn mask, floatn yes, floatn no) {
    return mask ? yes : no;
}

static inline intn choose_int(intn mask, intn yes, intn no) {
    return mask ? yes : no;
}

static inline floatn keep(intn mask, floatn x) {
    return mask ? x : spread(0.0F);
}

static inline floatn lanes_min(floatn a, floatn b) {
    return a < b ? a : b;
}

static inline floatn lanes_max(floatn a, floatn b) {
    return a > b ? a : b;
}

static inline intn ints_min(intn a, intn b) {
    return min(a, b);
}

static inline intn ints_max(intn a, intn b) {
    return max(a, b);
}

static inline floatn lanes_abs(floatn x) {
    return fabs(x);
}

static inline floatn lanes_sqrt(floatn x) {
    return sqrt(x);
}

/* For where rounding does not matter: it may or may not be fused. */
static inline floatn rough_multiply_add(floatn a, floatn b, floatn c) {
#ifdef __FMA__
    return fma(a, b, c);
#else
    return mad(a, b, c);
#endif
}

static inline floatn fused_multiply_add(floatn a, floatn b, floatn c) {
    return fma(a, b, c);
}

/* See src/backend/cpu/dialect_selection.h. */
#if LANES == 1 || LANES == 16 && defined(__AVX512F__)
typedef intn selection;

static inline selection select_below(floatn a, floatn b) {
    return a < b;
}

static inline selection and_at_least(selection lanes, floatn a, floatn b) {
    return lanes & (a >= b);
}

static inline intn mask_of(selection lanes) {
    return lanes;
}

static inline floatn add_shrunk(selection lanes, floatn sum, floatn term) {
    return lanes ? fma(term, spread(ALL_BUT_ONE), sum) : sum;
}

static inline floatn add_shrunk_one(selection lanes, floatn sum) {
    return lanes ? sum + ALL_BUT_ONE : sum;
}
#else
typedef floatn selection;

static inline selection select_below(floatn a, floatn b) {
    return keep(a < b, spread(ALL_BUT_ONE));
}

static inline selection and_at_least(selection lanes, floatn a, floatn b) {
    return keep(a >= b, lanes);
}

static inline intn mask_of(selection lanes) {
    return lanes != spread(0.0F);
}

static inline floatn add_shrunk(selection lanes, floatn sum, floatn term) {
    return fma(term, lanes, sum);
}

static inline floatn add_shrunk_one(selection lanes, floatn sum) {
    return sum + lanes;
}
#endif

static inline floatn not_a_number_where(intn mask, floatn x) {
#if LANES == 1
    return mask ? NAN : x;
#else
    return WIDE(as_float, LANES)(WIDE(as_int, LANES)(x) | mask);
#endif
}

/* A bit for each lane. x86 has one instruction for it, which compilers do not find. */
static inline uint lane_bits(intn mask) {
#if LANES == 1
    return (uint)mask;
#elif LANES == 8 && defined(__AVX__)
    return (uint)__builtin_ia32_movmskps256(as_float8(mask));
#elif LANES == 16 && defined(__AVX512DQ__)
    return __builtin_ia32_cvtd2mask512(mask);
#elif LANES == 16 && defined(__AVX__)
    return (uint)(__builtin_ia32_movmskps256(as_float8(mask.lo)) |
                  __builtin_ia32_movmskps256(as_float8(mask.hi)) << 8);
#else
    uint bits = 0;
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        bits |= (((const uint *)&mask)[lane] & 1) << lane;
    }
    return bits;
#endif
}

static inline uint bits_below(floatn a, floatn b) {
    return lane_bits(a < b);
}

/* The second word of each of LANES pairs. */
static inline intn odd_words(global const int *pairs) {
    intn words;
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        ((int *)&words)[lane] = pairs[2 * lane + 1];
    }
    return words;
}

static inline void store_unaligned(intn values, int *to) {
#if LANES == 1
    *to = values;
#else
    WIDE(vstore, LANES)(values, 0, to);
#endif
}

#if LANES == 16 && defined(__AVX512F__)
/* Moves the lanes whose bits are set to the front. */
static inline intn compress(uint bits, intn values) {
    return __builtin_ia32_compresssi512_mask(values, values, (ushort)bits);
}
#endif

/* Turns an entry for each lane into a floatn for each component. */
ALWAYS_INLINE void transpose(const float4 *e, floatn *parts) {
#define FOUR(k, part) (float4)(e[k].part, e[(k) + 1].part, e[(k) + 2].part, e[(k) + 3].part)
#if LANES == 1
#define EVERY(part) e[0].part
#elif LANES == 4
#define EVERY(part) FOUR(0, part)
#elif LANES == 8
#define EVERY(part) (float8)(FOUR(0, part), FOUR(4, part))
#else
#define EVERY(part) (float16)(FOUR(0, part), FOUR(4, part), FOUR(8, part), FOUR(12, part))
#endif
    parts[0] = EVERY(x);
    parts[1] = EVERY(y);
    parts[2] = EVERY(z);
    parts[3] = EVERY(w);
}

ALWAYS_INLINE void transpose_back(const floatn *parts, float4 *entries) {
    const float *numbers = (const float *)parts;
    UNROLLED for (uint lane = 0; lane < LANES; lane++) {
        entries[lane] = (float4)(numbers[lane], numbers[LANES + lane], numbers[2 * LANES + lane],
                                 numbers[3 * LANES + lane]);
    }
}

/* Shuffles two vectors alike in each block of four lanes. */
#define BLOCK(first, i, j, k, l) (first) + (i), (first) + (j), (first) + (k), (first) + (l)
#if LANES == 4
#define BLOCKS(i, j, k, l) i, j, k, l
#elif LANES == 8
#define BLOCKS(i, j, k, l) i, j, k, l, BLOCK(4, i, j, k, l)
#else
#define BLOCKS(i, j, k, l)                                                                         \
    i, j, k, l, BLOCK(4, i, j, k, l), BLOCK(8, i, j, k, l), BLOCK(12, i, j, k, l)
#endif
#ifdef __clang__
#define IN_BLOCKS(a, b, i, j, k, l) __builtin_shufflevector(a, b, BLOCKS(i, j, k, l))
#else
#define IN_BLOCKS(a, b, i, j, k, l) shuffle2(a, b, (WIDE(uint, LANES))(BLOCKS(i, j, k, l)))
#endif

/* The same for LANES consecutive entries, in the order of STRIP_PLACE. */
ALWAYS_INLINE void transpose_strip(global const float4 *column, floatn *parts) {
#if LANES == 1
    float4 entry = *column;
    transpose(&entry, parts);
#else
    global const float *numbers = (global const float *)column;
    floatn rows[4];
    UNROLLED for (uint row = 0; row < 4; row++) {
        rows[row] = WIDE(vload, LANES)(row, numbers);
    }
    floatn xy01 = IN_BLOCKS(rows[0], rows[1], 0, LANES, 1, LANES + 1);
    floatn zw01 = IN_BLOCKS(rows[0], rows[1], 2, LANES + 2, 3, LANES + 3);
    floatn xy23 = IN_BLOCKS(rows[2], rows[3], 0, LANES, 1, LANES + 1);
    floatn zw23 = IN_BLOCKS(rows[2], rows[3], 2, LANES + 2, 3, LANES + 3);
    parts[0] = IN_BLOCKS(xy01, xy23, 0, 1, LANES, LANES + 1);
    parts[1] = IN_BLOCKS(xy01, xy23, 2, 3, LANES + 2, LANES + 3);
    parts[2] = IN_BLOCKS(zw01, zw23, 0, 1, LANES, LANES + 1);
    parts[3] = IN_BLOCKS(zw01, zw23, 2, 3, LANES + 2, LANES + 3);
#endif
}
