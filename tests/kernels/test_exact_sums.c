/* The arithmetic that equal bits rest on, in the portable dialect, which has to imitate some of it.
 */
#include "support/worlds.h"

#define DIMS 3
#define LANES 4
#include "backend/cpu/dialect.h"

#include "shared/random.h"

#include "maths/vector.cl"

#include "maths/lanes.cl"

#include "maths/lane_vectors.cl"
#include "maths/selection.cl"

#include "maths/exact_sum.cl"

static void assert_fuses(float a, float b, float c) {
    floatn found = fused_multiply_add(spread(a), spread(b), spread(c));
    assert_int_equal(as_uint(found[LANES - 1]), as_uint(fmaf(a, b, c)));
}

TEST(a_fused_multiply_add_rounds_once) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 100000; trial++) {
        assert_fuses((float)random_between(&seed, -4, 4), (float)random_between(&seed, -4, 4),
                     (float)random_between(&seed, -16, 16));
    }
    /* Each product is a hair under half of the addend's last place, which a double cannot see. */
    assert_fuses(0x1.000002p0F, 0x1.fffffcp-25F, 0x1.000002p0F);
    assert_fuses(0x1.000002p-75F, 0x1.fffffcp-76F, 0x1.000004p-127F);
}

static int tally_of(const float *terms, int first, int hop, float scale) {
    floatn empty = spread(empty_tally(scale));
    vecn tally = {empty, empty, empty};
    selection all = select_below(spread(0.0F), spread(1.0F));
    selection none = select_below(spread(1.0F), spread(0.0F));
    for (int k = 0; k < LONGEST_TALLY; k++) {
        vecn term = spread_vec(all_axes(terms[(first + k * hop) % LONGEST_TALLY]));
        add_to_tally(&tally, all, term);
        add_to_tally(&tally, none, term);
    }
    exact_vec sum = exact_zero();
    bank_tally(&sum, tally, empty);
    return sum.x.whole[0];
}

/* Halves go towards zero. */
static int in_units(float term, float scale) {
    return (int)copysign(ceil((double)fabsf(term * scale) - 0.5), term);
}

TEST(a_tally_rounds_each_term_alone_in_any_order) {
    const float largest = 4;
    const float scale = (1 << TERM_BITS) / (LONGEST_TALLY * largest);
    uint64_t seed = 2;
    for (int trial = 0; trial < 20000; trial++) {
        float terms[LONGEST_TALLY];
        int expected = 0;
        for (int k = 0; k < LONGEST_TALLY; k++) {
            float size = ldexpf(largest * scale, -(trial % 21));
            float half = (floorf((float)random_between(&seed, 1 - size, size - 1)) + 0.5F) / scale;
            float near_half[] = {half, nextafterf(half, 9), nextafterf(half, -9)};
            terms[k] = trial < 2 ? largest * (float)(2 * trial - 1) : near_half[(trial + k) % 3];
            expected += in_units(terms[k], scale);
        }
        assert_int_equal(tally_of(terms, 0, 1, scale), expected);
        assert_int_equal(tally_of(terms, 5, 3, scale), expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fused_multiply_add_rounds_once),
        cmocka_unit_test(a_tally_rounds_each_term_alone_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
