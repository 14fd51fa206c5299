/* The baseline does the work of flock3d, so that a speed-up over it means something. */
#include "baseline.h"
#include "output/frame.h"
#include "support/worlds.h"

#include <math.h>

enum {
    AGENTS = 2000
};

static double wrapped_distance(const double *a, const double *b, double side) {
    double offset[3];
    for (int k = 0; k < 3; k++) {
        offset[k] = remainder(a[k] - b[k], side);
    }
    return length_of(offset);
}

/* A step changes a velocity by about 0.1. */
static size_t count_differing(const throng_state *a, const throng_state *b, double side) {
    size_t differing = 0;
    for (size_t i = 0; i < 3 * (size_t)AGENTS; i += 3) {
        bool same = wrapped_distance(&a->positions[i], &b->positions[i], side) < 1e-4 &&
                    distance_between(&a->velocities[i], &b->velocities[i]) < 1e-3 &&
                    distance_between(&a->facings[i], &b->facings[i]) < 1e-3;
        differing += !same;
    }
    return differing;
}

TEST(a_step_matches_the_cpu_back_end) {
    throng_scene_options options = THRONG_INIT(throng_scene_options);
    options.agents = &(uint32_t){AGENTS};
    throng_scene *scene = NULL;
    assert_ok(throng_scene_load(BASELINE_SCENE, &options, &scene, &error));
    throng_scene_info info = THRONG_INIT(throng_scene_info);
    throng_scene_get_info(scene, &info);
    throng_world_def def = THRONG_INIT(throng_world_def);
    def.backend = THRONG_BACKEND_CPU;
    throng_world *world = NULL;
    assert_ok(throng_world_create(scene, &def, &world, &error));

    frame plain = {0}, tuned = {0};
    for (uint32_t threads = 1; threads <= 3; threads++) {
        assert_ok(frame_capture(&plain, scene, world, &error));
        baseline *flock = baseline_create(&plain.state, AGENTS, info.max[0], threads);
        assert_non_null(flock);
        baseline_step(flock, 1);
        baseline_read(flock, &plain.state);
        baseline_destroy(flock);

        step_world(world, 1);
        assert_ok(frame_capture(&tuned, scene, world, &error));
        /* The two round differently, so a neighbour on the edge of a view may fall either way. */
        assert_in_range(count_differing(&plain.state, &tuned.state, info.max[0]), 0, 2);
        step_world(world, 50);
    }
    frame_destroy(&plain);
    frame_destroy(&tuned);
    throng_world_destroy(world);
    throng_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_matches_the_cpu_back_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
