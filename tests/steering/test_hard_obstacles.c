/* However agents are driven, none gets into an obstacle or through one. */
#include "steering/course.h"
#include "steering/film.h"

#include <math.h>
#include <stdlib.h>

#define HALF_WIDTH 10.0

enum {
    TRIALS = 100,
    SLOW_BACKENDS_EVERY = 34,
    STEPS = 30,
    SOLID_GROUP = 0 /* its bodies also push each other at the walls */
};

/* Where a course lies. */
typedef enum site {
    SITE_OPEN,
    SITE_WRAPPING,
    SITE_BOUNCING,
    SITE_REMOTE,   /* a bouncing world, millions of units from the origin */
    SITE_OUTSKIRT, /* thousands of units from the middle of a vast world, where floats are coarse */
    SITE_COUNT
} site;

typedef struct trial {
    uint64_t number;
    uint64_t seed;
    site place;
    course ground;
    bool fenced;
    text_builder yaml;
} trial;

/* Spread evenly over the powers of ten from `low` to `high`. */
static double random_magnitude(trial *self, double low, double high) {
    return pow(10, random_between(&self->seed, low, high));
}

static trial begin_trial(uint64_t number, uint32_t dims) {
    trial self = {number, number, (site)(number % SITE_COUNT), .ground.dims = dims};
    double away = self.place == SITE_REMOTE ? 5e6 : 0;
    away = self.place == SITE_OUTSKIRT ? 4000 : away;
    for (uint32_t axis = 0; axis < dims; axis++) {
        self.ground.centre[axis] = away * random_between(&self.seed, -1, 1);
    }
    return self;
}

static void write_cube(trial *self, double half) {
    append(&self->yaml, "min: ");
    course_write_point(&self->ground, (const double[3]){-half, -half, -half}, &self->yaml);
    append(&self->yaml, ", max: ");
    course_write_point(&self->ground, (const double[3]){half, half, half}, &self->yaml);
}

static void write_world(trial *self) {
    if (self->place != SITE_OPEN) {
        append(&self->yaml, "world: {");
        write_cube(self, self->place == SITE_OUTSKIRT ? 5000 : HALF_WIDTH);
        append(&self->yaml, ", edges: %s}\n", self->place == SITE_WRAPPING ? "wrap" : "bounce");
    }
}

static void write_group(trial *self, int index, const char *behaviour) {
    text_builder *yaml = &self->yaml;
    append(yaml, "  - name: g%d\n    count: 8\n    spawn: {box: {", index);
    write_cube(self, self->fenced ? 2 : HALF_WIDTH);
    append(yaml, "}, speed: 1}\n    radius: %g\n", random_magnitude(self, -6, -0.3));
    /* At these speeds, the reference would look at millions of images of a wrapping world. */
    if (index == SOLID_GROUP && self->place != SITE_WRAPPING) {
        append(yaml, "    solid: true\n");
    }
    append(yaml, "    max_speed: %g\n    behaviours:\n", random_magnitude(self, 0, 5));

    double target[3] = {0};
    for (uint32_t axis = 0; axis < self->ground.dims; axis++) {
        target[axis] = random_between(&self->seed, -HALF_WIDTH, HALF_WIDTH);
    }
    append(yaml, "      - seek: {weight: %g, target: ", random_magnitude(self, 0, 6));
    course_write_point(&self->ground, target, yaml);
    append(yaml, "}\n      - %s weight: %g}\n", behaviour, random_magnitude(self, -1, 6));
}

static void write_scene(trial *self) {
    static const char *const behaviours[] = {
        "wander_jitter: {jitter: 1000, radius: 10,",
        "wander_angle: {",
        "flee: {target: g0, panic_distance: .inf,",
        "wall_avoidance: {",
    };
    append(&self->yaml, "dims: %u\ndt: %g\nseed: %u\nsteps: %d\n", self->ground.dims,
           random_magnitude(self, -2, 1), (unsigned)self->number, STEPS);
    write_world(self);
    course_write(&self->ground, &self->yaml);
    append(&self->yaml, "groups:\n");
    for (int index = 0; index < (int)COUNT_OF(behaviours); index++) {
        write_group(self, index, behaviours[index]);
    }
}

/* In a wrapping world, a scattered obstacle is measured at its nearest image. A fence has no image
 * in reach. */
static double least_clearance(const trial *self, const film *run, const double point[3]) {
    double least = INFINITY;
    for (uint32_t k = 0; k < self->ground.count; k++) {
        const obstacle *shape = &self->ground.obstacles[k];
        double image[3];
        offset_in(&run->scene, shape->points[0], point, image);
        for (int axis = 0; axis < 3; axis++) {
            image[axis] += shape->points[0][axis];
        }
        least = fmin(least, clearance_of(shape, self->ground.dims, self->fenced ? point : image));
    }
    return least;
}

/* How far a body may have sunk into a wall: a few floats, where they were coarsest on its way. */
static double rounding_so_far(const film *run, uint32_t step, uint32_t id) {
    double farthest = 0;
    for (uint32_t earlier = 0; earlier <= step; earlier++) {
        const double *position = agent_at(run, earlier, id)->position;
        farthest = fmax(farthest, distance_between(position, run->scene.origin));
    }
    return 0x1p-20 * (farthest + HALF_WIDTH);
}

/* Fails if the agent is where it must not be, and otherwise says whether it touches a wall. */
static bool check_agent(const trial *self, const film *run, uint32_t step, uint32_t id) {
    const agent_state *agent = agent_at(run, step, id);
    double point[3];
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = agent->position[axis] - self->ground.centre[axis];
    }
    double clearance = least_clearance(self, run, point);
    double rounding = rounding_so_far(run, step, id);
    bool escaped = self->fenced && !fence_encloses(&self->ground, point);
    if (escaped || !(clearance > 0 && clearance >= agent->radius - rounding)) {
        (void)fputs(self->yaml.data, stderr);
        fail_msg("trial %u, step %u: agent %u of radius %g has clearance %g%s",
                 (unsigned)self->number, step, id, agent->radius, clearance,
                 escaped ? ", outside the fence" : "");
    }
    return clearance < agent->radius + 0.01;
}

/* The share of positions that touch a wall. */
static double run_trial(trial *self, throng_backend kind) {
    film run = film_scene(make_scene(self->yaml.data), kind);
    double touches = 0;
    for (uint32_t step = 1; step <= run.steps; step++) {
        for (uint32_t id = 0; id < run.scene.agents; id++) {
            touches += check_agent(self, &run, step, id) ? 1 : 0;
        }
    }
    film_destroy(&run);
    return touches / (run.steps * run.scene.agents);
}

/* With no `fence`, the obstacles are scattered. */
static void run_trials(uint32_t dims, const obstacle_form *fence) {
    double touching = 0;
    for (uint64_t number = 0; number < TRIALS; number++) {
        trial self = begin_trial(number, dims);
        self.fenced = fence != NULL;
        if (fence) {
            course_fence(&self.ground, &self.seed, *fence);
        } else {
            course_scatter(&self.ground, &self.seed, HALF_WIDTH);
        }
        write_scene(&self);
        touching += run_trial(&self, THRONG_BACKEND_CPU) / TRIALS;
        for (size_t k = 1; k < test_backend_count && number % SLOW_BACKENDS_EVERY == 0; k++) {
            run_trial(&self, test_backends[k]);
        }
        free(self.yaml.data);
    }
    /* Agents that met no wall would prove nothing. */
    assert_between(touching, 0.05, 1);
}

TEST(no_agent_enters_scattered_obstacles_in_two_dimensions) {
    run_trials(2, NULL);
}

TEST(no_agent_enters_scattered_obstacles_in_three_dimensions) {
    run_trials(3, NULL);
}

TEST(no_agent_leaves_a_ring_of_thin_boxes) {
    run_trials(2, &(obstacle_form){FORM_BOX});
}

TEST(no_agent_leaves_a_shell_of_thin_boxes) {
    run_trials(3, &(obstacle_form){FORM_BOX});
}

TEST(no_agent_leaves_a_star_of_thin_polygons) {
    run_trials(2, &(obstacle_form){FORM_POLYGON});
}

TEST(no_agent_leaves_a_ring_of_discs_that_barely_overlap) {
    run_trials(2, &(obstacle_form){FORM_SPHERE});
}

/* Each step's rounding is the same, and for about half of these it is towards the wall. */
TEST(rounding_does_not_carry_a_coasting_agent_through_a_slanted_wall) {
    text_builder yaml = {0};
    append(&yaml, "dims: 2\nsteps: 1000\nworld: {min: [0, 0], max: [5000, 5000]}\n"
                  "obstacles: [polygon: 'POLYGON ((4200 4200, 4600 4500, 4600 4200, 4200 4200))']\n"
                  "groups:\n  - name: coasters\n    agents:\n");
    for (int k = 1; k <= 16; k++) {
        append(&yaml, "      - {position: [4239.81, 4230.25], velocity: [%g, %g]}\n", 0.08 * k,
               0.06 * k + 1e-4);
    }
    const double foot[3] = {4200, 4200, 0};
    const double normal[3] = {-0.6, 0.8, 0};
    for (size_t k = 0; k < kernel_backend_count; k++) {
        film run = film_scene(make_scene(yaml.data), test_backends[k]);
        for (uint32_t id = 0; id < run.scene.agents; id++) {
            const double *end = agent_at(&run, run.steps, id)->position;
            assert_between(dot_of(end, normal) - dot_of(foot, normal), 0.298, 1);
            assert_near(speed_at(&run, run.steps, id), 0.1 * (id + 1), 1e-3);
        }
        film_destroy(&run);
    }
    free(yaml.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_agent_enters_scattered_obstacles_in_two_dimensions),
        cmocka_unit_test(no_agent_enters_scattered_obstacles_in_three_dimensions),
        cmocka_unit_test(no_agent_leaves_a_ring_of_thin_boxes),
        cmocka_unit_test(no_agent_leaves_a_shell_of_thin_boxes),
        cmocka_unit_test(no_agent_leaves_a_star_of_thin_polygons),
        cmocka_unit_test(no_agent_leaves_a_ring_of_discs_that_barely_overlap),
        cmocka_unit_test(rounding_does_not_carry_a_coasting_agent_through_a_slanted_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
