/* Every back end against the results of the original implementations. */
#include "mathematics/vector_cases.h"

#include "world/world.h"

static void check_case(const vector_case *given, void *context) {
    throng_backend kind = *(const throng_backend *)context;
    throng_world *world = start_world(given->scene, kind);
    if (given->scene_with_obstacles) {
        throng_scene *scene = make_scene(given->scene_with_obstacles);
        /* Not throng_world_set_scene, which would move an agent out of an obstacle. */
        assert_ok(world_set_rules(world, scene, &error));
        throng_scene_destroy(scene);
    }
    throng_explanation found = explain_agent(world, 0);
    double tolerance = kind == THRONG_BACKEND_REFERENCE ? 1e-4 : 1e-3;
    expect_vector("acceleration", found.acceleration, given->acceleration, tolerance, kind,
                  given->scene);
    if (found.stops != given->stops) {
        fail_msg("%s has the wrong stop in\n%s", throng_backend_name(kind), given->scene);
    }
}

TEST(the_reference_gives_every_expected_acceleration) {
    throng_backend kind = THRONG_BACKEND_REFERENCE;
    for_each_vector_case(check_case, &kind);
}

TEST(the_kernels_give_every_expected_acceleration) {
    for (size_t i = 0; i < kernel_backend_count; i++) {
        throng_backend kind = test_backends[i];
        for_each_vector_case(check_case, &kind);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_gives_every_expected_acceleration),
        cmocka_unit_test(the_kernels_give_every_expected_acceleration),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
