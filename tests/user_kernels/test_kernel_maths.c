/* The sums and functions that a kernel is given. Numbers go in and out through its state. */
#include "user_kernels/kernel_scenes.h"

#include <float.h>
#include <math.h>

#define AGENTS 400

/* Everyone is everyone's neighbour. */
static const char SCENE[] =
    "{dims: 2, world: {min: [0, 0], max: [1, 1]},"
    " groups: [{name: a, count: 400, behaviours: [kernel: {file: own.cl, range: 2}]}]}";

/* The names that it defines are all in use in Throng's own kernels. */
static const char CALCULATOR[] =
    "#define PI 3\n"
    "#define task oops\n"
    "#define from oops\n"
    "#ifdef DIMS\n#error a macro of Throng shows\n#endif\n"
    "typedef float agent, vec, group, rules;\n"
    "enum { NOBODY, PIECE_BOX, LANES };\n"
    "static vec unit(agent X) { return X; }\n"
    "struct throng_state { float x, y, sum, least, sine, cosine, angle, power_of_e, logarithm,\n"
    "                      power, size, normal; float3 way; };\n"
    "struct throng_sums { throng_sum terms; throng_choice least; };\n" MEET "{\n"
    "    throng_add(&sums->terms, unit(other->state->x));\n"
    "    throng_choose(&sums->least, other, other->state->y, other->offset);\n"
    "}\n" STEER "{\n"
    "    float x = self->state->x, y = self->state->y;\n"
    "    next->sum = throng_total(&sums->terms);\n"
    "    next->least = sums->least.id;\n"
    "    next->angle = throng_atan2(y, x);\n"
    "    next->size = throng_length((float3)(x, x, 0) / 2);\n"
    "    next->logarithm = x == 0 ? 0 : throng_log(fabs(x));\n"
    "    next->sine = throng_sin(y);\n"
    "    next->cosine = throng_cos(y);\n"
    "    next->power_of_e = throng_exp(8 * y);\n"
    "    next->power = throng_pow(fabs(y), 2.5);\n"
    "    next->normal = throng_random_normal(self, 0);\n"
    "    next->way = throng_random_direction(self, 3);\n"
    "    return throng_stop();\n"
    "}\n";

static void write_all(throng_world *world, const char *name, const double *values) {
    assert_ok(throng_world_write_kernel_state(world, name, NULL, AGENTS, values, &error));
}

/* Good until the next call. */
static const double *read_all(throng_world *world, const char *name) {
    static double values[AGENTS];
    assert_ok(throng_world_read_kernel_state(world, name, NULL, AGENTS, values, &error));
    return values;
}

static double random_float(uint64_t *seed, int lowest_exponent, uint32_t exponents) {
    int exponent = lowest_exponent + (int)random_below(seed, exponents);
    double sign = random_below(seed, 2) ? 1 : -1;
    return (float)ldexp(sign * random_between(seed, 1, 1.99), exponent);
}

/* Agent 0's sum of the others' terms. */
static double sum_of(throng_world *world, const double terms[AGENTS]) {
    write_all(world, "x", terms);
    step_world(world, 1);
    return state_of(world, "sum", 0);
}

/* Some terms span every size and cancel in pairs. A double holds the sum of the rest. */
TEST(a_sum_is_exact_and_rounded_once) {
    throng_world *world = world_with_kernel(SCENE, CALCULATOR, NULL);
    uint64_t seed = 1;
    for (int lowest = -149; lowest < 100; lowest += 7) {
        double terms[AGENTS] = {0};
        double expected = 0;
        for (int k = 1; k < 100; k++) {
            terms[k] = random_float(&seed, -149, 276);
            terms[AGENTS - k] = -terms[k];
            terms[100 + k] = random_float(&seed, lowest, 16);
            expected += terms[100 + k];
        }
        assert_true(sum_of(world, terms) == (double)(float)expected);
    }
    assert_true(sum_of(world, (double[AGENTS]){0, 1, 0x1p-24}) == 1);
    assert_true(sum_of(world, (double[AGENTS]){0, 1, 0x1p-24, 0x1p-140}) == 1 + 0x1p-23);
    assert_true(sum_of(world, (double[AGENTS]){0, -1, -0x3p-24, 0x1p-140}) == -1 - 0x1p-23);
    assert_int_equal(summarise_world(world).kernel_faults, 0);

    (void)sum_of(world, (double[AGENTS]){0, FLT_MAX, FLT_MAX});
    assert_int_equal(summarise_world(world).kernel_faults, AGENTS - 2);
    throng_world_destroy(world);
}

TEST(a_choice_takes_the_least_key_and_then_the_lowest_id) {
    throng_world *world = world_with_kernel(SCENE, CALCULATOR, NULL);
    write_all(world, "y", (double[AGENTS]){[7] = -1, [31] = -2, [200] = -2, [399] = -2});
    step_world(world, 1);
    const double *chosen = read_all(world, "least");
    for (int k = 0; k < AGENTS; k++) {
        assert_true(chosen[k] == (k == 31 ? 200 : 31));
    }
    throng_world_destroy(world);
}

static void check_functions(throng_world *world, throng_id id, double x, double y) {
    assert_near(state_of(world, "sine", id), sin(y), 1e-6);
    assert_near(state_of(world, "cosine", id), cos(y), 1e-6);
    assert_near(state_of(world, "angle", id), atan2(y, x), 5e-7);
    assert_near(state_of(world, "power_of_e", id) / exp(8 * y), 1, 3e-7);
    assert_near(state_of(world, "power", id), pow(fabs(y), 2.5), 2e-6 * pow(fabs(y), 2.5));
    if (x != 0) {
        assert_near(state_of(world, "logarithm", id), log(fabs(x)), 3e-7 * fabs(log(fabs(x))));
        assert_near(state_of(world, "size", id) / fabs(x), sqrt(0.5), 2e-7);
    }
}

TEST(functions_agree_with_the_c_library) {
    throng_world *world = world_with_kernel(SCENE, CALCULATOR, NULL);
    uint64_t seed = 2;
    double xs[AGENTS] = {0, 0, -1, 1};
    double ys[AGENTS] = {0, -1, 0, 1};
    for (int k = 4; k < AGENTS; k++) {
        xs[k] = k % 2 ? random_float(&seed, -3, 6) : random_float(&seed, -120, 235);
        ys[k] = (float)random_between(&seed, -10, 10);
    }
    write_all(world, "x", xs);
    write_all(world, "y", ys);
    step_world(world, 1);
    for (throng_id id = 0; id < AGENTS; id += id < 4 ? 1 : 3) {
        check_functions(world, id, xs[id], ys[id]);
    }
    throng_world_destroy(world);
}

static void check_moments(const double *values, double variance) {
    double sum = 0;
    double squares = 0;
    for (int k = 0; k < AGENTS; k++) {
        sum += values[k];
        squares += values[k] * values[k];
    }
    assert_near(sum / AGENTS, 0, 3.5 * sqrt(variance / AGENTS));
    assert_near(squares / AGENTS, variance, 0.25 * variance);
}

TEST(random_numbers_have_their_distributions) {
    throng_world *world = world_with_kernel(SCENE, CALCULATOR, NULL);
    step_world(world, 1);
    check_moments(read_all(world, "normal"), 1);
    check_moments(read_all(world, "way.x"), 0.5);
    check_moments(read_all(world, "way.y"), 0.5);
    check_moments(read_all(world, "way.z"), 0);
    throng_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sum_is_exact_and_rounded_once),
        cmocka_unit_test(a_choice_takes_the_least_key_and_then_the_lowest_id),
        cmocka_unit_test(functions_agree_with_the_c_library),
        cmocka_unit_test(random_numbers_have_their_distributions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
