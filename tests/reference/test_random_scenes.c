/* The kernels agree with the reference, and with each other, whatever the scene. */
#include "reference/kept_worlds.h"
#include "reference/random_scene.h"
#include "reference/verdict.h"

#include <stdlib.h>
#include <string.h>

#define SCENES 40
#define STEPS 25

typedef struct totals {
    uint64_t compared[BEHAVIOUR_KIND_COUNT];
    uint64_t wall_meetings;
    uint64_t all;
    uint64_t undecided;
} totals;

static void add_check(totals *sum, const throng_check *check) {
    for (int kind = 0; kind < BEHAVIOUR_KIND_COUNT; kind++) {
        if (strcmp(check->name, behaviour_name((behaviour_kind)kind)) == 0) {
            sum->compared[kind] += check->compared;
        }
    }
    if (strcmp(check->name, "walls") == 0) {
        sum->wall_meetings += check->compared;
    }
    sum->all += check->compared;
    sum->undecided += check->undecided;
}

static void validate_scene(uint64_t seed, uint32_t dims, totals *sum) {
    char *scene = random_scene(seed, dims);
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
        validate_scene(seed * 10 + dims, dims, &sum);
    }
    for (int kind = 0; kind < BEHAVIOUR_KIND_COUNT; kind++) {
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_validate_in_two_dimensions),
        cmocka_unit_test(random_scenes_validate_in_three_dimensions),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
