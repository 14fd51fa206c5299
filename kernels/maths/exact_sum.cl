/* Sums that do not depend on the order of their terms, because they are taken in integers. That is
 * what frees each device to choose its own grid and to sort with atomics.
 *
 * Each term comes with a power of two that scales it to at most 2^TERM_BITS. A sum is three digits
 * in that base, and must be settled at least every TERMS_BEFORE_SETTLING terms, before a digit can
 * overflow. */

#define TERMS_BEFORE_SETTLING 500
#define DIGIT_BASE (1 << TERM_BITS)

typedef struct exact_sum {
    intn carried, whole, fraction;
} exact_sum;

typedef struct exact_vec {
    exact_sum x, y, z;
} exact_vec;

/* Adding this to a scaled term rounds it to a whole number, and leaves that in the low bits. */
#define ROUNDER 0x1.8p23F
#define ROUNDER_BITS 0x4B400000

/* Unless `fine`, the term's fraction is dropped, which takes a third of the work. Scaling is exact,
 * so it makes no difference whether the multiply-add is fused. */
ALWAYS_INLINE void add_term(exact_sum *sum, floatn term, floatn scale, bool fine) {
    floatn rounded = rough_multiply_add(term, scale, spread(ROUNDER));
    sum->whole = wrapping_add(sum->whole, as_intn(rounded));
    if (fine) {
        sum->fraction += convert_intn((term * scale - (rounded - ROUNDER)) * (float)DIGIT_BASE);
    }
}

ALWAYS_INLINE void settle_sum(exact_sum *sum) {
    sum->whole += sum->fraction >> TERM_BITS;
    sum->fraction &= DIGIT_BASE - 1;
    sum->carried += sum->whole >> TERM_BITS;
    sum->whole &= DIGIT_BASE - 1;
}

ALWAYS_INLINE floatn total_of(exact_sum sum) {
    settle_sum(&sum);
    return convert_floatn(sum.carried) * (float)DIGIT_BASE + convert_floatn(sum.whole) +
           convert_floatn(sum.fraction) * (1.0F / (float)DIGIT_BASE);
}

ALWAYS_INLINE exact_vec exact_zero(void) {
    exact_sum nothing = {spread_int(0), spread_int(0), spread_int(0)};
    exact_vec sum = {nothing, nothing, nothing};
    return sum;
}

/* A lane with a scale of 0 adds nothing. Every run of these must end with exact_close. */
ALWAYS_INLINE void exact_add(exact_vec *sum, vecn term, floatn scale, bool fine) {
    add_term(&sum->x, term.x, scale, fine);
    add_term(&sum->y, term.y, scale, fine);
    if (DIMS == 3) {
        add_term(&sum->z, term.z, scale, fine);
    }
}

/* Takes out the rounders that came in with `terms` terms. */
ALWAYS_INLINE void exact_close(exact_vec *sum, uint terms) {
    intn rounders = spread_int((int)(0U - terms * ROUNDER_BITS));
    sum->x.whole = wrapping_add(sum->x.whole, rounders);
    sum->y.whole = wrapping_add(sum->y.whole, rounders);
    if (DIMS == 3) {
        sum->z.whole = wrapping_add(sum->z.whole, rounders);
    }
}

ALWAYS_INLINE void exact_settle(exact_vec *sum) {
    settle_sum(&sum->x);
    settle_sum(&sum->y);
    settle_sum(&sum->z);
}

ALWAYS_INLINE vecn exact_total(exact_vec sum) {
    vecn total = {total_of(sum.x), total_of(sum.y), total_of(sum.z)};
    return total;
}
