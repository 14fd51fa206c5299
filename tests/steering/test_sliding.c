/* An agent pressed on a wall slides along it, or rests against it, and does not jitter. */
#include "steering/film.h"

#include <math.h>
#include <stdlib.h>

#define RADIUS 0.3
#define DT 0.02
#define QUIET 2e-4 /* the most that a body may stir: a few times the skin */

enum {
    TRIALS = 12,
    STEPS = 130,
    SETTLED = 40
};

/* opencl gives the same bits as cpu. */
static const throng_backend backends[] = {THRONG_BACKEND_CPU, THRONG_BACKEND_REFERENCE};

/* Coordinates along a wall through the origin, and out from it. */
typedef struct frame {
    double along[3], out[3];
} frame;

static frame frame_at(double angle) {
    return (frame){{cos(angle), sin(angle), 0}, {-sin(angle), cos(angle), 0}};
}

static void write_pair(text_builder *yaml, const frame *wall, double along, double out,
                       const char *between) {
    append(yaml, "%.17g%s%.17g", along * wall->along[0] + out * wall->out[0], between,
           along * wall->along[1] + out * wall->out[1]);
}

static void write_polygon(text_builder *yaml, const frame *wall, const double corners[][2],
                          size_t count) {
    append(yaml, "  - polygon: \"POLYGON ((");
    for (size_t k = 0; k <= count; k++) {
        write_pair(yaml, wall, corners[k % count][0], corners[k % count][1], " ");
        append(yaml, k < count ? ", " : "))\"\n");
    }
}

/* Ends a scene with an agent at `start` that keeps asking for the velocity `wish`. */
static void write_presser(text_builder *yaml, const frame *wall, const double start[2],
                          const double wish[2], uint32_t dims) {
    const char *depth = dims == 3 ? ", 0" : "";
    append(yaml, "dims: %u\nsteps: %d\ngroups:\n  - name: presser\n    max_speed: 1000\n", dims,
           STEPS);
    append(yaml, "    agents: [position: [");
    write_pair(yaml, wall, start[0], start[1], ", ");
    append(yaml, "%s]]\n    behaviours: [move: {velocity: [", depth);
    write_pair(yaml, wall, wish[0], wish[1], ", ");
    append(yaml, "%s]}]\n", depth);
}

static void assert_slides(text_builder *yaml, const frame *wall, uint32_t dims, uint64_t *seed) {
    double speed = random_between(seed, 0.5, 3);
    double pressure = pow(10, random_between(seed, -0.5, 2));
    write_presser(yaml, wall, (const double[]){0, 0.5}, (const double[]){speed, -pressure}, dims);
    for (size_t k = 0; k < COUNT_OF(backends); k++) {
        film run = film_scene(make_scene(yaml->data), backends[k]);
        for (uint32_t step = SETTLED; step <= STEPS; step++) {
            const agent_state *now = agent_at(&run, step, 0);
            double progress = dot_of(now->position, wall->along) -
                              dot_of(agent_at(&run, step - 1, 0)->position, wall->along);
            assert_between(dot_of(now->position, wall->out), RADIUS - 1e-5, RADIUS + QUIET);
            assert_near(progress, speed * DT, 0.02 * speed * DT);
            assert_near(dot_of(now->velocity, wall->along), speed, 0.02 * speed);
            assert_near(dot_of(now->velocity, wall->out), 0, 0.02 * speed);
        }
        film_destroy(&run);
    }
    free(yaml->data);
}

static void assert_rests(text_builder *yaml) {
    for (size_t k = 0; k < COUNT_OF(backends); k++) {
        film run = film_scene(make_scene(yaml->data), backends[k]);
        const double *end = agent_at(&run, STEPS, 0)->position;
        assert_true(distance_between(agent_at(&run, 0, 0)->position, end) > 0.1);
        for (uint32_t step = SETTLED; step <= STEPS; step++) {
            assert_between(distance_between(agent_at(&run, step, 0)->position, end), 0, QUIET);
            assert_between(speed_at(&run, step, 0), 0, QUIET / DT);
        }
        film_destroy(&run);
    }
    free(yaml->data);
}

TEST(it_slides_evenly_along_a_wall_at_any_angle) {
    static const double slab[][2] = {{-50, 0}, {50, 0}, {50, -1}, {-50, -1}};
    for (uint64_t trial = 0, seed = 1; trial < TRIALS; trial++) {
        frame wall = frame_at(random_between(&seed, 0, 2 * M_PI));
        text_builder yaml = {0};
        append(&yaml, "obstacles:\n");
        write_polygon(&yaml, &wall, slab, COUNT_OF(slab));
        assert_slides(&yaml, &wall, 2, &seed);
    }
}

TEST(it_does_not_catch_on_the_joints_of_a_row_of_polygons) {
    for (uint64_t trial = 0, seed = 2; trial < TRIALS; trial++) {
        frame wall = frame_at(random_between(&seed, 0, 2 * M_PI));
        text_builder yaml = {0};
        append(&yaml, "obstacles:\n");
        for (int k = -1; k < 20; k++) {
            double x = k / 2.0;
            const double tile[][2] = {{x, 0}, {x + 0.5, 0}, {x + 0.5, -1}, {x, -1}};
            write_polygon(&yaml, &wall, tile, COUNT_OF(tile));
        }
        assert_slides(&yaml, &wall, 2, &seed);
    }
}

TEST(it_does_not_catch_on_the_joints_of_a_row_of_boxes) {
    const frame floor = frame_at(0);
    for (uint64_t trial = 0, seed = 3; trial < TRIALS; trial++) {
        uint32_t dims = 2 + trial % 2;
        text_builder yaml = {0};
        append(&yaml, "obstacles:\n");
        for (int k = -1; k < 20; k++) {
            append(&yaml, "  - box: {min: [%g, -1%s], max: [%g, 0%s]}\n", k / 2.0,
                   dims == 3 ? ", -1" : "", k / 2.0 + 0.5, dims == 3 ? ", 1" : "");
        }
        assert_slides(&yaml, &floor, dims, &seed);
    }
}

TEST(it_rests_in_a_corner_however_sharp_or_blunt) {
    for (uint64_t trial = 0, seed = 4; trial < TRIALS; trial++) {
        frame wall = frame_at(random_between(&seed, 0, 2 * M_PI));
        double half_angle = random_between(&seed, 5, 85) * M_PI / 180;
        double x = 20 * sin(half_angle);
        double y = 20 * cos(half_angle);
        const double notch[][2] = {{0, 0}, {x, y}, {x, -1}, {-x, -1}, {-x, y}};
        const double start[] = {0.05, 1 + RADIUS / sin(half_angle)};
        double pressure = pow(10, random_between(&seed, 0.5, 2));

        text_builder yaml = {0};
        append(&yaml, "obstacles:\n");
        write_polygon(&yaml, &wall, notch, COUNT_OF(notch));
        write_presser(&yaml, &wall, start, (const double[]){0, -pressure}, 2);
        assert_rests(&yaml);
    }
}

TEST(it_rests_in_the_cleft_between_two_spheres) {
    const frame floor = frame_at(0);
    for (uint64_t trial = 0, seed = 5; trial < TRIALS; trial++) {
        uint32_t dims = 2 + trial % 2;
        double apart = random_between(&seed, 0.3, 1.25);
        double pressure = pow(10, random_between(&seed, 0.5, 2));

        text_builder yaml = {0};
        append(&yaml, "obstacles:\n");
        for (int side = -1; side <= 1; side += 2) {
            append(&yaml, "  - sphere: {centre: [%g, 0%s], radius: 1}\n", side * apart,
                   dims == 3 ? ", 0" : "");
        }
        write_presser(&yaml, &floor, (const double[]){0.1, 2}, (const double[]){0, -pressure},
                      dims);
        assert_rests(&yaml);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_slides_evenly_along_a_wall_at_any_angle),
        cmocka_unit_test(it_does_not_catch_on_the_joints_of_a_row_of_polygons),
        cmocka_unit_test(it_does_not_catch_on_the_joints_of_a_row_of_boxes),
        cmocka_unit_test(it_rests_in_a_corner_however_sharp_or_blunt),
        cmocka_unit_test(it_rests_in_the_cleft_between_two_spheres),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
