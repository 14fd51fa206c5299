/* OpenCL programs that are specialised for their scene give the hash of cpu, at every number of
 * lanes and size of work-group. A GPU has one lane. */
#include "kernels/flocks.h"

#include <stdlib.h>

static uint64_t on_cpu(const char *scene, uint32_t steps) {
    throng_world_def def = {sizeof def, .backend = THRONG_BACKEND_CPU};
    return hash_after(scene, &def, steps);
}

static uint64_t on_opencl(const char *scene, uint32_t lanes, uint32_t work_group_limit,
                          uint32_t steps) {
    throng_world_def def = {sizeof def, THRONG_BACKEND_OPENCL, .opencl_lanes = lanes,
                            .work_group_limit = work_group_limit};
    return hash_after(scene, &def, steps);
}

static void check_lanes(const char *scene, uint32_t dims, uint32_t steps) {
    uint64_t expected = on_cpu(scene, steps);
    assert_int_equal(on_opencl(scene, 1, 0, steps), expected);
    assert_int_equal(on_opencl(scene, dims == 2 ? 16 : 0, 0, steps), expected);
}

TEST(a_thousand_steps_agree) {
    for (uint32_t dims = 2; dims <= 3; dims++) {
        char *scene = mixed_flock(dims, 1200);
        check_lanes(scene, dims, 1000);
        free(scene);
    }
}

/* One lane has only the careful loop. */
TEST(the_lean_loop_agrees_with_the_careful_one) {
    for (uint32_t dims = 2; dims <= 3; dims++) {
        char *scene = plain_flock(dims, dims == 2 ? 15 : 3);
        check_lanes(scene, dims, 20);
        free(scene);
    }
}

TEST(awkward_counts_and_work_groups_agree) {
    const uint32_t counts[] = {0, 1, 63, 65, 100003};
    for (size_t k = 0; k < COUNT_OF(counts); k++) {
        char *scene = mixed_flock(3, counts[k]);
        uint64_t expected = on_cpu(scene, 3);
        assert_int_equal(on_opencl(scene, 1, 1, 3), expected);
        assert_int_equal(on_opencl(scene, 1, 64, 3), expected);
        free(scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_steps_agree),
        cmocka_unit_test(the_lean_loop_agrees_with_the_careful_one),
        cmocka_unit_test(awkward_counts_and_work_groups_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
