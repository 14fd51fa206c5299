/* The part of dialect.h that adds to some lanes of a tally: see kernels/maths/exact_sum.cl.
 *
 * A selection is a set of lanes, in whichever form makes that one instruction. With AVX-512 it is a
 * mask register. Elsewhere it is a factor: ALL_BUT_ONE in the lanes of the set, and 0 in the rest.
 */
#ifndef THRONG_CPU_DIALECT_SELECTION_H
#define THRONG_CPU_DIALECT_SELECTION_H

#include "backend/cpu/dialect_lanes.h"

#if defined(X86) && LANES == 16

typedef __mmask16 selection;

static inline selection select_below(floatn a, floatn b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

static inline selection and_at_least(selection lanes, floatn a, floatn b) {
    return _mm512_mask_cmp_ps_mask(lanes, a, b, _CMP_GE_OQ);
}

static inline intn mask_of(selection lanes) {
    return (intn)_mm512_movm_epi32(lanes);
}

static inline floatn add_shrunk(selection lanes, floatn sum, floatn term) {
    return _mm512_mask3_fmadd_ps(spread(ALL_BUT_ONE), term, sum, lanes);
}

static inline floatn add_shrunk_one(selection lanes, floatn sum) {
    return _mm512_mask_add_ps(sum, lanes, sum, spread(ALL_BUT_ONE));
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
    return sum + (floatn)((intn)(term * lanes) | 1);
#else
    return fused_multiply_add(term, lanes, sum);
#endif
}

static inline floatn add_shrunk_one(selection lanes, floatn sum) {
    return sum + lanes;
}

#endif

#endif
