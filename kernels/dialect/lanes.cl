/* The part of dialect.cl that holds one number for each of LANES agents. A comparison gives a mask.
 */

#define JOIN(name, width) name##width
#define WIDE(name, width) JOIN(name, width)

#if LANES == 1
typedef float floatn;
typedef int intn;
#define as_intn as_int
#define as_floatn as_float
#define convert_intn convert_int
#define convert_floatn convert_float
#else
typedef WIDE(float, LANES) floatn;
typedef WIDE(int, LANES) intn;
#define as_intn WIDE(as_int, LANES)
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
