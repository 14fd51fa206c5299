/* The kernels agree with the reference, and with each other, whatever the scene. */
#include "mathematics/kept_worlds.h"
#include "validation/random_scene.h"
#include "validation/verdict.h"

#include <stdlib.h>
#include <string.h>

#define SCENES 40
#define CROWDS 25
#define STEPS 25

typedef struct totals {
    uint64_t compared[BUILT_IN_KIND_COUNT];
    uint64_t wall_meetings, avoidances, contacts;
    uint64_t all;
    uint64_t undecided;
} totals;

static void add_check(totals *sum, const throng_check *check) {
    for (int kind = 0; kind < BUILT_IN_KIND_COUNT; kind++) {
        if (strcmp(check->name, behaviour_name((behaviour_kind)kind)) == 0) {
            sum->compared[kind] += check->compared;
        }
    }
    sum->wall_meetings += strcmp(check->name, "walls") == 0 ? check->compared : 0;
    sum->avoidances += strcmp(check->name, "orca") == 0 ? check->compared : 0;
    sum->contacts += strcmp(check->name, "contacts") == 0 ? check->compared : 0;
    sum->all += check->compared;
    sum->undecided += check->undecided;
}

/* Frees the scene. */
static void validate_scene(char *scene, totals *sum) {
    throng_world *world = start_world(scene, THRONG_BACKEND_CPU);
    throng_world *twin = kernel_backend_count > 1 ? start_world(scene, test_backends[1]) : NULL;
    verdict found = validate_world(world, twin, 0, STEPS);
    expect_only_failure(&found, NULL, scene);
    for (size_t i = 0; i < found.count; i++) {
        add_check(sum, &found.checks[i]);
    }
    free(scene);
}

static void validate_scenes(uint32_t dims) {
    totals sum = {0};
    for (uint64_t seed = 1; seed <= SCENES; seed++) {
        validate_scene(random_scene(seed * 10 + dims, dims), &sum);
    }
    for (int kind = 0; kind < BEHAVIOUR_NAVIGATE; kind++) {
        assert_true(sum.compared[kind] > 500);
    }
    assert_true(sum.wall_meetings > 500);
    assert_true(sum.undecided < sum.all / 1000);
}

TEST(random_scenes_validate_in_two_dimensions) {
    validate_scenes(2);
}

TEST(random_scenes_validate_in_three_dimensions) {
    validate_scenes(3);
}

static totals validate_crowds(uint32_t dims) {
    totals sum = {0};
    for (uint64_t seed = 1; seed <= CROWDS; seed++) {
        validate_scene(random_crowd(seed * 10 + dims, dims), &sum);
    }
    assert_true(sum.contacts > 10000);
    assert_true(sum.wall_meetings > 500);
    assert_true(sum.undecided < sum.all / 1000);
    return sum;
}

TEST(random_crowds_validate_in_two_dimensions) {
    assert_true(validate_crowds(2).avoidances > 10000);
}

TEST(random_solid_bodies_validate_in_three_dimensions) {
    validate_crowds(3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_validate_in_two_dimensions),
        cmocka_unit_test(random_scenes_validate_in_three_dimensions),
        cmocka_unit_test(random_crowds_validate_in_two_dimensions),
        cmocka_unit_test(random_solid_bodies_validate_in_three_dimensions),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
