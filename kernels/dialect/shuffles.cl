/* The part of dialect.cl that moves numbers between lanes. */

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
