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

/* Unless `fine`, the term's fraction is dropped, which takes half of the work. */
ALWAYS_INLINE void add_term(exact_sum *sum, floatn scaled, bool fine) {
    intn whole = convert_intn(scaled);
    sum->whole += whole;
    if (fine) {
        sum->fraction += convert_intn((scaled - convert_floatn(whole)) * (float)DIGIT_BASE);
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

/* A lane with a scale of 0 adds nothing. */
ALWAYS_INLINE void exact_add(exact_vec *sum, vecn term, floatn scale, bool fine) {
    add_term(&sum->x, term.x * scale, fine);
    add_term(&sum->y, term.y * scale, fine);
    if (DIMS == 3) {
        add_term(&sum->z, term.z * scale, fine);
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

/* The same, but quicker for a sum that is known to be all in its `whole` digit. */
ALWAYS_INLINE vecn quick_total(const exact_vec *sum, bool one_digit) {
    vecn wholes = {convert_floatn(sum->x.whole), convert_floatn(sum->y.whole),
                   convert_floatn(sum->z.whole)};
    return one_digit ? wholes : exact_total(*sum);
}

/* A tally takes a few terms for one instruction each. It is a float that starts so large that its
 * last place is the unit of fixed point, so each addition rounds its term to a whole unit. Only a
 * term halfway between two would be rounded by what came before it, and add_shrunk leaves none
 * such: it first multiplies, exactly, by ALL_BUT_ONE. The scene's scales let `tally_size` terms
 * reach 2^TERM_BITS at most. */
#define ROUNDER 0x1.8p23F
#define ROUNDER_BITS 0x4B400000

static inline float empty_tally(float scale) {
    return ROUNDER / scale;
}

ALWAYS_INLINE void add_to_tally(vecn *tally, selection lanes, vecn term) {
    tally->x = add_shrunk(lanes, tally->x, term.x);
    tally->y = add_shrunk(lanes, tally->y, term.y);
    tally->z = DIMS == 2 ? tally->z : add_shrunk(lanes, tally->z, term.z);
}

ALWAYS_INLINE void bank_tally(exact_vec *sum, vecn tally, floatn empty) {
    sum->x.whole += as_intn(tally.x) - as_intn(empty);
    sum->y.whole += as_intn(tally.y) - as_intn(empty);
    sum->z.whole += as_intn(tally.z) - as_intn(empty);
}
