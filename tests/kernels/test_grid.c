/* The grid finds exactly the neighbours that trying all pairs finds. Coordinates are multiples of
 * 1/16, so that floats hold them exactly and many pairs stand right on a boundary. */
#include "kernels/flocks.h"
#include "world/world.h"

#include <math.h>
#include <stdlib.h>

#define MOST_AGENTS 600

typedef struct layout {
    uint32_t dims, count;
    bool wraps[3];
    double low[3], width[3];
    double range;
    double at[MOST_AGENTS][3];
} layout;

static double on_lattice(double x) {
    return floor(x * 16) / 16;
}

static void place_agents(layout *given, uint64_t *seed) {
    double spread = pow(2, random_between(seed, -1, 6)) * given->range;
    for (uint32_t axis = 0; axis < given->dims; axis++) {
        for (uint32_t i = 0; i < given->count; i++) {
            double x = random_between(seed, -spread, spread);
            if (given->wraps[axis]) {
                x -= given->width[axis] * floor(x / given->width[axis]);
            } else if (i % 7 == 0) {
                x += 2048 * (double)random_below(seed, 3); /* clusters that fold together */
            }
            given->at[i][axis] = given->low[axis] + on_lattice(x);
        }
    }
}

static layout random_layout(uint64_t seed) {
    layout given = {.dims = 2 + random_below(&seed, 2)};
    given.count = 1 + random_below(&seed, MOST_AGENTS);
    given.range = on_lattice(random_between(&seed, 0.25, 6));
    for (uint32_t axis = 0; axis < given.dims; axis++) {
        given.wraps[axis] = random_below(&seed, 3) > 0;
        given.low[axis] = on_lattice(random_between(&seed, -50, 50));
        given.width[axis] = on_lattice(given.range * pow(2, random_between(&seed, -1, 5)));
    }
    place_agents(&given, &seed);
    return given;
}

static void append_point(text_builder *text, uint32_t dims, const double point[3]) {
    for (uint32_t axis = 0; axis < dims; axis++) {
        append(text, "%s%.10g", axis == 0 ? "[" : ", ", point[axis]);
    }
    append(text, "]");
}

static char *scene_of(const layout *given) {
    text_builder text = {0};
    double high[3];
    append(&text, "dims: %u\nworld: {edges: [", given->dims);
    for (uint32_t axis = 0; axis < given->dims; axis++) {
        append(&text, "%s%s", axis > 0 ? ", " : "", given->wraps[axis] ? "wrap" : "open");
        high[axis] = given->low[axis] + given->width[axis];
    }
    append(&text, "], min: ");
    append_point(&text, given->dims, given->low);
    append(&text, ", max: ");
    append_point(&text, given->dims, high);
    append(&text, "}\ngroups:\n- name: all\n");
    append(&text, "  behaviours: [cohesion: {range: %.10g, half_angle_deg: 180}]\n  agents:\n",
           given->range);
    for (uint32_t i = 0; i < given->count; i++) {
        append(&text, "  - position: ");
        append_point(&text, given->dims, given->at[i]);
        append(&text, "\n");
    }
    return text.data;
}

/* Returns how many are within range of agent i, and adds up the offsets to them. */
static uint32_t try_all(const layout *given, uint32_t i, double range, double sum[3]) {
    uint32_t found = 0;
    for (uint32_t j = 0; j < given->count; j++) {
        double d[3] = {0};
        for (uint32_t axis = 0; axis < given->dims; axis++) {
            d[axis] = given->at[j][axis] - given->at[i][axis];
            if (given->wraps[axis]) {
                d[axis] -= given->width[axis] * floor(d[axis] / given->width[axis] + 0.5);
            }
        }
        if (j != i && d[0] * d[0] + d[1] * d[1] + d[2] * d[2] < range * range) {
            found++;
            for (int axis = 0; axis < 3; axis++) {
                sum[axis] += d[axis];
            }
        }
    }
    return found;
}

static void check_counts(throng_world *world, const layout *given, double range) {
    uint32_t counts[MOST_AGENTS];
    assert_ok(throng_world_count_neighbours(world, range, counts, MOST_AGENTS, &error));
    for (uint32_t i = 0; i < given->count; i++) {
        double sum[3] = {0};
        assert_int_equal(counts[i], try_all(given, i, range, sum));
    }
}

/* Cohesion aims at the neighbours' mean, which tells whether they are the right ones. */
static void check_centres(throng_world *world, const layout *given) {
    uint32_t ids[MOST_AGENTS];
    for (uint32_t i = 0; i < given->count; i++) {
        ids[i] = i;
    }
    agent_trace *traces = calloc(MOST_AGENTS, sizeof *traces);
    assert_ok(world->backend->ops->explain(world->backend, ids, given->count, traces, &error));
    for (uint32_t i = 0; i < given->count; i++) {
        double sum[3] = {0};
        uint32_t found = try_all(given, i, given->range, sum);
        assert_int_equal(traces[i].behaviours[0].has_aim, found > 0);
        for (int axis = 0; axis < 3 && found > 0; axis++) {
            assert_near(traces[i].behaviours[0].aim[axis], given->at[i][axis] + sum[axis] / found,
                        1e-5);
        }
    }
    free(traces);
}

static void check_layout(const layout *given, throng_backend kind, uint32_t lanes) {
    throng_world_def def = THRONG_INIT(throng_world_def);
    def.backend = kind;
    def.opencl_lanes = lanes;
    char *scene = scene_of(given);
    throng_world *world = make_world_with(scene, &def);
    check_centres(world, given);
    check_counts(world, given, given->range);
    check_counts(world, given, given->range / 4); /* ranges that the grid was not made for */
    check_counts(world, given, given->range * 4);
    throng_world_destroy(world);
    free(scene);
}

TEST(random_layouts_have_exactly_the_all_pairs_neighbours) {
    for (uint64_t seed = 1; seed <= 150; seed++) {
        layout given = random_layout(seed);
        check_layout(&given, THRONG_BACKEND_CPU, 0);
        if (kernel_backend_count > 1 && seed <= 24) {
            check_layout(&given, THRONG_BACKEND_OPENCL, 1);
        }
    }
}

TEST(small_wrapping_boxes_count_each_neighbour_once) {
    const double boxes[][2] = {{4, 4}, {8, 4}, {12, 4}, {105, 10}, {1, 0.05}};
    for (size_t k = 0; k < COUNT_OF(boxes) * 2; k++) {
        uint64_t seed = k;
        layout given = {.dims = 2 + k % 2, .count = 400, .range = boxes[k / 2][1]};
        for (uint32_t axis = 0; axis < given.dims; axis++) {
            given.wraps[axis] = true;
            given.width[axis] = boxes[k / 2][0];
            for (uint32_t i = 0; i < given.count; i++) {
                given.at[i][axis] = given.width[axis] * random_below(&seed, 128) / 128;
            }
        }
        for (size_t which = 0; which < kernel_backend_count; which++) {
            check_layout(&given, test_backends[which], 1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_layouts_have_exactly_the_all_pairs_neighbours),
        cmocka_unit_test(small_wrapping_boxes_count_each_neighbour_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
