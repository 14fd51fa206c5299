/* The kernels' quick ways of finding neighbours and walls each have a slow way behind them. These
 * scenes take both, and must agree with the reference and between vector widths. */
#include "support/worlds.h"
#include "validation/verdict.h"

#include <math.h>
#include <stdlib.h>

#define AVOIDERS "radius: 0.05, max_speed: 1.4, solid: true, avoidance: orca"

static void check_scene(text_builder *scene, uint32_t steps) {
    throng_world_def narrow = {sizeof narrow, THRONG_BACKEND_CPU, .instruction_set = "portable"};
    throng_world *world = make_world(scene->data, THRONG_BACKEND_CPU);
    throng_world *twin = make_world_with(scene->data, &narrow);
    verdict found = validate_world(world, twin, 0, steps);
    expect_only_failure(&found, NULL, "the scene");
    assert_true(find_check(&found, "orca")->compared > 0);
    throng_world_destroy(twin);
    throng_world_destroy(world);
    free(scene->data);
}

TEST(neighbours_tie_on_a_lattice) {
    text_builder scene = {0};
    append(&scene, "{dt: 0.1, groups: [{name: all, " AVOIDERS
                   ", behaviours: [seek: {target: [2.1, 1.3]}], agents: [");
    for (int place = 0; place < 100; place++) {
        int shuffled = place * 37 % 100;
        int row = shuffled / 10;
        append(&scene, "position: [%g, %g],", 0.5 * (shuffled % 10), 0.5 * row);
    }
    append(&scene, "]}]}");
    check_scene(&scene, 3);
}

/* The knot has more candidates than keys can number, and misleads the guess of how far to look. */
TEST(a_dense_knot_stands_in_a_thin_crowd) {
    text_builder scene = {0};
    append(&scene, "{dt: 0.02, groups: [{name: knot, count: 700, " AVOIDERS
                   ", spawn: {box: {min: [8, 8], max: [12, 12]}, speed: 1}},"
                   "{name: thin, count: 150, " AVOIDERS
                   ", spawn: {box: {min: [0, 0], max: [20, 20]}, speed: 1}}]}");
    check_scene(&scene, 2);
}

/* Two far posts make the wall map so coarse that the ring's lists overflow. */
TEST(posts_stand_closer_than_the_wall_map_can_list) {
    for (int far = 4; far <= 400; far *= 10) {
        text_builder scene = {0};
        append(&scene,
               "{dt: 0.1, obstacles: [sphere: {centre: [%d, %d], radius: 0.1},"
               "sphere: {centre: [-%d, -%d], radius: 0.1},",
               far, far, far, far);
        for (int post = 0; post < 60; post++) {
            append(&scene, "sphere: {centre: [%g, %g], radius: 0.1},", 1.5 * cos(post / 9.55),
                   1.5 * sin(post / 9.55));
        }
        append(&scene, "], groups: [{name: all, count: 40, " AVOIDERS
                       ", spawn: {sphere: {centre: [0, 0], radius: 1.3}, speed: 1.4},"
                       "behaviours: [flee: {target: [0, 0]}]}]}");
        check_scene(&scene, 12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbours_tie_on_a_lattice),
        cmocka_unit_test(a_dense_knot_stands_in_a_thin_crowd),
        cmocka_unit_test(posts_stand_closer_than_the_wall_map_can_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
