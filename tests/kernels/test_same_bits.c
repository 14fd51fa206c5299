/* One scene gives one hash, however and wherever it is run. test_opencl_shapes.c goes on. */
#include "kernels/flocks.h"

#include <fenv.h>
#include <stdlib.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

static throng_world_def on_cpu(const char *instruction_set, uint32_t threads) {
    throng_world_def def = THRONG_INIT(throng_world_def);
    def.backend = THRONG_BACKEND_CPU;
    def.instruction_set = instruction_set;
    def.threads = threads;
    return def;
}

static bool processor_has(const char *instruction_set) {
    throng_scene *scene =
        make_scene("{dims: 2, groups: [{name: one, agents: [{position: [0, 0]}]}]}");
    throng_world_def def = on_cpu(instruction_set, 1);
    throng_world *world = NULL;
    throng_status status = throng_world_create(scene, &def, &world, NULL);
    throng_world_destroy(world);
    throng_scene_destroy(scene);
    assert_true(status == THRONG_OK || status == THRONG_ERROR_DEVICE);
    return status == THRONG_OK;
}

static void assert_opencl_hash(const char *scene, uint32_t steps, uint64_t expected) {
    throng_world_def def = {sizeof def, .backend = THRONG_BACKEND_OPENCL};
    if (kernel_backend_count > 1) {
        assert_int_equal(hash_after(scene, &def, steps), expected);
    }
}

static void check_a_thousand_steps(uint32_t dims) {
    char *scene = mixed_flock(dims, 1200);
    throng_world_def plainest = on_cpu("portable", 1);
    uint64_t expected = hash_after(scene, &plainest, 1000);
    assert_int_not_equal(hash_after(scene, &plainest, 0), expected);

    const char *const sets[] = {"portable", "avx2", "avx512"};
    for (size_t k = 0; k < COUNT_OF(sets); k++) {
        throng_world_def def = on_cpu(sets[k], 2);
        if (processor_has(sets[k])) {
            assert_int_equal(hash_after(scene, &def, 1000), expected);
        } else {
            print_message("this processor has no %s\n", sets[k]);
        }
    }
    for (uint32_t threads = 1; threads <= 7; threads += 3) {
        throng_world_def def = on_cpu(NULL, threads);
        assert_int_equal(hash_after(scene, &def, 1000), expected);
    }
    assert_opencl_hash(scene, 1000, expected);
    free(scene);
}

TEST(a_thousand_steps_agree_in_2d) {
    check_a_thousand_steps(2);
}

TEST(a_thousand_steps_agree_in_3d) {
    check_a_thousand_steps(3);
}

TEST(a_clumped_flock_agrees) {
    for (uint32_t dims = 2; dims <= 3; dims++) {
        char *scene = plain_flock(dims, dims == 2 ? 15 : 3);
        throng_world_def plainest = on_cpu("portable", 1);
        throng_world_def widest = on_cpu(NULL, 2);
        uint64_t expected = hash_after(scene, &plainest, 20);
        assert_int_equal(hash_after(scene, &widest, 20), expected);
        assert_opencl_hash(scene, 20, expected);
        free(scene);
    }
}

TEST(awkward_counts_agree) {
    const uint32_t counts[] = {0, 1, 63, 65, 100003};
    for (size_t k = 0; k < COUNT_OF(counts); k++) {
        char *scene = mixed_flock(3, counts[k]);
        throng_world_def one = on_cpu(NULL, 1);
        throng_world_def several = on_cpu(NULL, 5);
        uint64_t expected = hash_after(scene, &one, 3);
        assert_int_equal(hash_after(scene, &several, 3), expected);
        assert_opencl_hash(scene, 3, expected);
        free(scene);
    }
}

TEST(the_callers_float_modes_change_nothing_and_are_kept) {
    char *scene = mixed_flock(2, 3000);
    throng_world_def def = on_cpu(NULL, 2);
    uint64_t expected = hash_after(scene, &def, 50);

    assert_int_equal(fesetround(FE_UPWARD), 0);
#ifdef __SSE2__
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#endif
    uint64_t found = hash_after(scene, &def, 50);
    int mode = fegetround();
    assert_int_equal(fesetenv(FE_DFL_ENV), 0);

    assert_int_equal(mode, FE_UPWARD);
    assert_int_equal(found, expected);
    free(scene);
}

/* Builds by different compilers and on different machines can be compared only through a record.
 * A deliberate change to the arithmetic changes it. */
TEST(every_build_gives_the_recorded_hashes) {
    throng_world_def def = on_cpu(NULL, 0);
    char *flock = mixed_flock(3, 500);
    assert_int_equal(hash_after(flock, &def, 100), 0x646c8f2edcb27406U);
    free(flock);
    assert_int_equal(
        hash_after("dt: 0.1\n"
                   "world: {min: [5000.1, 0], max: [5020.3, 9], edges: [wrap, bounce]}\n"
                   "obstacles: [sphere: {centre: [5010.7, 4.4], radius: 1.3}]\n"
                   "groups:\n"
                   "- {name: walkers, count: 80, solid: true, avoidance: orca, behaviours: [\n"
                   "   arrive: {target: [5003.3, 2.2]}, evade: {target: dogs}]}\n"
                   "- {name: dogs, count: 30, behaviours: [wall_avoidance, otherwise: [\n"
                   "   wander_angle, wander_jitter]]}\n",
                   &def, 100),
        0xaa96775fd5e91f4bU);
}

TEST(looking_at_a_world_changes_nothing) {
    enum {
        AGENTS = 500
    };
    char *scene = mixed_flock(3, AGENTS);
    throng_world_def def = on_cpu(NULL, 0);
    throng_world *world = make_world_with(scene, &def);
    for (uint32_t step = 0; step < 40; step++) {
        uint32_t counts[AGENTS];
        throng_explanation why = THRONG_INIT(throng_explanation);
        throng_profile profile = THRONG_INIT(throng_profile);
        assert_ok(throng_world_count_neighbours(world, 7, counts, AGENTS, &error));
        assert_ok(throng_world_explain(world, step, &why, &error));
        assert_ok(throng_world_profile_step(world, &profile, &error));
    }
    assert_int_equal(summarise_world(world).hash, hash_after(scene, &def, 40));
    throng_world_destroy(world);
    free(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_steps_agree_in_2d),
        cmocka_unit_test(a_thousand_steps_agree_in_3d),
        cmocka_unit_test(a_clumped_flock_agrees),
        cmocka_unit_test(awkward_counts_agree),
        cmocka_unit_test(the_callers_float_modes_change_nothing_and_are_kept),
        cmocka_unit_test(every_build_gives_the_recorded_hashes),
        cmocka_unit_test(looking_at_a_world_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
