/* Sums that do not depend on the order of their terms, because they are taken in integers. That is
 * what frees each device to choose its own grid and to sort with atomics.
 *
 * The caller scales each term to at most 2^TERM_BITS. A sum is three digits in that base, and must
 * be settled at least every TERMS_BEFORE_SETTLING terms, before a digit can overflow. */

#define TERMS_BEFORE_SETTLING 250
#define DIGIT_BASE (1 << TERM_BITS)

typedef struct exact_sum {
    intn carried, whole, fraction;
} exact_sum;

typedef struct exact_vec {
    exact_sum x, y, z;
} exact_vec;

/* Unless `fine`, the term's fraction is dropped, which takes half the work. */
ALWAYS_INLINE void add_term(exact_sum *sum, floatn term, bool fine) {
    intn whole = convert_intn(term);
    sum->whole += whole;
    if (fine) {
        sum->fraction += convert_intn((term - convert_floatn(whole)) * (float)DIGIT_BASE);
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

ALWAYS_INLINE void exact_add(exact_vec *sum, vecn term, bool fine) {
    add_term(&sum->x, term.x, fine);
    add_term(&sum->y, term.y, fine);
    if (DIMS == 3) {
        add_term(&sum->z, term.z, fine);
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
