/* Perfectly symmetric rings, on which plain ORCA jams, sort themselves out with no noise. */
#include "crowds/layouts.h"

#include <math.h>

#define ARRIVING_WALKER WALKER ", behaviours: [arrive]"

static double check_ring(ring layout) {
    watch run = start_ring(layout);
    double taken = time_to_swap(&run, 4);
    if (taken > 4) {
        fail_msg("a ring of %u at dt %g is not across in 4 times the free time: %s", layout.count,
                 layout.dt, layout.keys);
    }
    assert_between(run.worst_overlap, 0, NO_OVERLAP);
    end_watch(&run);
    return taken;
}

TEST(rings_of_every_size_get_across) {
    double worst = 0;
    for (uint32_t count = 2; count <= 250; count++) {
        worst = fmax(worst, check_ring((ring){count, tightest_ring(count), 0.1, ARRIVING_WALKER}));
    }
    print_message("the slowest ring took %.2f times the free time\n", worst);
}

TEST(other_time_steps_and_settings_get_across) {
    const double steps[] = {0.02, 0.05, 0.25};
    const char *const walkers[] = {
        ARRIVING_WALKER,
        BODY ", behaviours: [arrive], avoidance: {orca: {range: 5, time_horizon: 5}}",
        BODY ", behaviours: [arrive], avoidance: {orca: {max_neighbours: 6, time_horizon: 1}}",
    };
    const uint32_t counts[] = {2, 3, 4, 8, 15, 16, 33};
    for (size_t s = 0; s < COUNT_OF(steps); s++) {
        for (size_t w = 0; w < COUNT_OF(walkers); w++) {
            for (size_t c = 0; c < COUNT_OF(counts); c++) {
                check_ring((ring){counts[c], tightest_ring(counts[c]), steps[s], walkers[w]});
            }
        }
    }
}

TEST(rings_that_are_not_solid_get_across) {
    const char *keys = "radius: 0.2, max_speed: 1.3, avoidance: orca, behaviours: [arrive]";
    for (uint32_t count = 2; count <= 40; count++) {
        check_ring((ring){count, tightest_ring(count), 0.1, keys});
    }
}

TEST(plain_orca_jams_on_a_ring) {
    const char *keys = BODY ", avoidance: {orca: {unstick: false}}, behaviours: [arrive]";
    watch run = start_ring((ring){6, tightest_ring(6), 0.1, keys});
    assert_true(isinf(time_to_swap(&run, 4)));
    end_watch(&run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rings_of_every_size_get_across),
        cmocka_unit_test(other_time_steps_and_settings_get_across),
        cmocka_unit_test(rings_that_are_not_solid_get_across),
        cmocka_unit_test(plain_orca_jams_on_a_ring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
