/* Adding to some lanes of a tally: see exact_sum.cl.
 *
 * A selection is a set of lanes, in whichever form makes that one instruction. With one lane or
 * AVX-512 it is a mask. Elsewhere it is a factor: ALL_BUT_ONE in the lanes of the set, else 0. */

#ifdef HAS_MASK_REGISTERS
/* See src/backend/cpu/dialect_selection.h. */
#elif LANES == 1 || LANES == 16 && defined(__AVX512F__)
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
    return lanes ? fused_multiply_add(term, spread(ALL_BUT_ONE), sum) : sum;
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
#ifdef CANNOT_FUSE
    /* Rounded, the product is the next float towards zero. Setting its last bit takes it to the
     * same side of every halfway point as the exact product. */
    return sum + as_floatn(as_intn(term * lanes) | 1);
#else
    return fused_multiply_add(term, lanes, sum);
#endif
}

static inline floatn add_shrunk_one(selection lanes, floatn sum) {
    return sum + lanes;
}
#endif
