/* The part of dialect.h that keeps kernels/maths/selection.cl's sets of lanes in AVX-512's mask
 * registers, which GCC's vector types cannot name. */
#ifndef THRONG_CPU_DIALECT_SELECTION_H
#define THRONG_CPU_DIALECT_SELECTION_H

#include "backend/cpu/dialect_lanes.h"

#if defined(X86) && LANES == 16
#define HAS_MASK_REGISTERS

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

#endif

#endif
