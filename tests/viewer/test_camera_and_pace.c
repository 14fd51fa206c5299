/* Properties of the viewer's arithmetic, on seeded random cases. */
#include "support/testing.h"
#include "viewer/camera/camera.h"
#include "viewer/pace.h"

static vec3 random_point(uint64_t *seed, vec3 reach) {
    double x = random_between(seed, 0, reach.x);
    double y = random_between(seed, 0, reach.y);
    return (vec3){x, y, random_between(seed, 0, reach.z)};
}

static camera random_camera(uint64_t *seed) {
    camera cam = {.shot.distance = random_between(seed, 1, 1000)};
    cam.width = 50 + (int)random_below(seed, 2000);
    cam.height = 50 + (int)random_below(seed, 2000);
    double yaw = random_between(seed, -7, 7);
    camera_orbit(&cam, yaw, random_between(seed, -2, 2));
    return cam;
}

TEST(a_fitted_shot_holds_every_point_and_wastes_no_room) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 500; trial++) {
        camera cam = random_camera(&seed);
        vec3 reach = random_point(&seed, (vec3){100, 100, 100});
        vec3 points[20];
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            points[i] = random_point(&seed, reach);
        }
        cam.shot = camera_fit(&cam, points, COUNT_OF(points), 0.8);

        camera_axes axes = camera_get_axes(&cam);
        double off_centre = 0;
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            screen_point seen = camera_project(&cam, &axes, points[i]);
            assert_true(seen.depth > 0);
            off_centre = fmax(off_centre, fabs(seen.x / cam.width - 0.5));
            off_centre = fmax(off_centre, fabs(seen.y / cam.height - 0.5));
        }
        assert_near(off_centre, 0.4, 1e-6);
    }
}

TEST(panning_keeps_the_scene_under_the_pointer) {
    uint64_t seed = 2;
    for (int trial = 0; trial < 200; trial++) {
        camera cam = random_camera(&seed);
        vec3 held = cam.shot.target;
        vec3 drag = random_point(&seed, (vec3){300, 300, 0});
        camera_pan(&cam, drag.x, drag.y);
        camera_axes axes = camera_get_axes(&cam);
        screen_point seen = camera_project(&cam, &axes, held);
        assert_near(seen.x, cam.width / 2.0 + drag.x, 1e-6);
        assert_near(seen.y, cam.height / 2.0 + drag.y, 1e-6);
    }
}

TEST(simulated_time_follows_the_clock_at_any_frame_rate) {
    uint64_t seed = 3;
    for (int trial = 0; trial < 200; trial++) {
        pace clock = {.speed = random_between(&seed, 0.1, 8)};
        double dt = random_between(&seed, 0.004, 0.25);
        double longest_frame = random_between(&seed, 0.002, 1.5);
        double elapsed = 0;
        uint64_t steps = 0;
        while (elapsed < 10) {
            double seconds = random_between(&seed, 0, longest_frame);
            uint64_t due = pace_steps_due(&clock, seconds, dt);
            pace_settle(&clock, due, dt);
            elapsed += seconds;
            steps += due;
        }
        assert_between(elapsed * clock.speed - (double)steps * dt, -1e-9, dt + 1e-9);

        clock.paused = true;
        assert_int_equal(pace_steps_due(&clock, 1, dt), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fitted_shot_holds_every_point_and_wastes_no_room),
        cmocka_unit_test(panning_keeps_the_scene_under_the_pointer),
        cmocka_unit_test(simulated_time_follows_the_clock_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
