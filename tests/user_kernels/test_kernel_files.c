/* Reading a kernel's file and params, which needs no compiler. */
#include "user_kernels/kernel_scenes.h"

#include <stdlib.h>

#define IDLE STEER " { return throng_stop(); }\n"
#define TUNABLE "struct throng_params { float gain; float3 wind; int n; bool on; };\n" IDLE

static throng_status build(const char *keys, const char *code, throng_scene **scene,
                           throng_error *error) {
    text_builder yaml = {0};
    append(&yaml, "{dims: 2, groups: [{name: a, agents: [position: [0, 0]], behaviours: [%s]}]}",
           keys);
    throng_status status = build_with_kernel(yaml.data, code, scene, error);
    free(yaml.data);
    return status;
}

static void expect_refusal(const char *behaviours, const char *code, const char *message) {
    throng_scene *scene = NULL;
    throng_error error = {0};
    assert_int_equal(build(behaviours, code, &scene, &error), THRONG_ERROR_INPUT);
    assert_contains(error.message, message);
}

TEST(params_are_those_that_the_file_declares) {
    static const char *const cases[][2] = {
        {"gian: 1, wind: [0, 1], n: 2, on: true", "did you mean \"gain\""},
        {"wind: [0, 1], n: 2, on: true", "expected \"gain\" among the params"},
        {"gain: [1, 2], wind: [0, 1], n: 2, on: true", "params.gain: expected a number"},
        {"gain: '1; }', wind: [0, 1], n: 2, on: true", "params.gain: expected a number"},
        {"gain: 1, wind: [0, 1, 2], n: 2, on: true", "params.wind: expected"},
        {"gain: 1, wind: [0, 1], n: 2.5, on: true", "params.n: expected a whole number"},
        {"gain: 1, wind: [0, 1], n: 2e7, on: true", "params.n: expected a whole number"},
        {"gain: 1, wind: [0, 1], n: 2, on: true, 'x; int y': 1", "unknown key"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        text_builder keys = {0};
        append(&keys, "kernel: {file: own.cl, params: {%s}}", cases[k][0]);
        expect_refusal(keys.data, TUNABLE, cases[k][1]);
        free(keys.data);
    }
    expect_refusal("kernel: {file: own.cl, params: {gain: 1}}", IDLE, "no struct throng_params");
    expect_refusal("kernel", IDLE, "expected the key \"file\"");
    expect_refusal("kernel: {file: [own.cl]}", IDLE, "the name of a .cl file");
    expect_refusal("kernel: {file: no-such-kernel.cl}", IDLE, "no-such-kernel.cl");
}

TEST(mistakes_in_a_file_are_given_with_their_line) {
    static const char *const cases[][2] = {
        {"", "own.cl:1: expected the function"},
        {"/* throng_steer */\nint x;", "own.cl:2: expected the function"},
        {"\n # include \"more.cl\"\n" IDLE, "own.cl:2: a kernel cannot #include"},
        {IDLE "void f(void) { throng__own_unit(); }", "own.cl:2: \"throng__own_unit\" is private"},
        {"struct throng_state {\nint n; };" IDLE, "own.cl:2: expected a member of throng_state"},
        {"struct throng_params { float a[2]; };" IDLE, "own.cl:1: expected \";\""},
        {"struct throng_params { float a, a; };" IDLE, "has \"a\" twice"},
        {"struct throng_params { float a;", "own.cl:1: expected a member"},
        {"typedef struct { float a; } throng_state;" IDLE, "with no typedef"},
        {IDLE "/* open", "own.cl:2: this comment is never closed"},
        {IDLE "void throng_meat(void) {}", "own.cl:2: unknown name \"throng_meat\""},
        {IDLE "struct throng_param { float a; };", "own.cl:2: unknown name"},
        {IDLE "int f(int n) { return n ? f(n - 1) : 0; }", "own.cl:2: this call of f is recursive"},
        {IDLE "int g(void);\nint f(void) { return g(); }\nint g(void) { return f(); }",
         "own.cl:3: this call of g is recursive"},
        {"struct throng_state { float3 a, b, c, d, e, f, g, h, i, j, k; };" IDLE, "limit of 32"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        expect_refusal("kernel: {file: own.cl}", cases[k][0], cases[k][1]);
    }
    expect_refusal("kernel: {file: own.cl}, kernel: {file: own.cl}",
                   "struct throng_state { float3 a, b, c, d, e, f; };" IDLE, "limit of 32");
}

TEST(a_scene_tells_of_its_kernels) {
    throng_scene *scene = NULL;
    assert_ok(build("kernel: {file: own.cl}, kernel: {file: own.cl}",
                    "// struct throng_params { float a; }; sin(x) \\\n #include <x>\n"
                    "struct throng_state { float phase; /* } */ float3 home; };\n"
                    "float half_turn(float distance) { return native_cos (distance); }" IDLE,
                    &scene, &error));
    throng_kernel_info kernel = THRONG_INIT(throng_kernel_info);
    assert_true(throng_scene_get_kernel(scene, 0, &kernel));
    assert_string_equal(kernel.file, "own.cl");
    assert_string_equal(kernel.inexact, "native_cos");
    assert_int_equal(kernel.state_count, 4);
    assert_string_equal(kernel.state_names[0], "phase");
    assert_string_equal(kernel.state_names[3], "home.z");
    assert_false(throng_scene_get_kernel(scene, 1, &kernel));
    throng_scene_destroy(scene);
}

TEST(back_ends_without_a_compiler_refuse_and_go_on_as_before) {
    throng_scene *scene = NULL;
    assert_ok(build("kernel: {file: own.cl}", IDLE, &scene, &error));
    const throng_backend kinds[] = {THRONG_BACKEND_CPU, THRONG_BACKEND_REFERENCE};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        throng_world_def def = {sizeof def, .backend = kinds[k]};
        throng_world *world = NULL;
        throng_error why;
        assert_int_equal(throng_world_create(scene, &def, &world, &why), THRONG_ERROR_INPUT);
        assert_contains(why.message, "only on the opencl back end");

        world = make_world("{dims: 2, groups: [{name: a, agents: [position: [0, 0]]}]}", kinds[k]);
        assert_int_equal(throng_world_set_scene(world, scene, &why), THRONG_ERROR_INPUT);
        assert_contains(why.message, "only on the opencl back end");
        step_world(world, 1);
        throng_world_destroy(world);
    }
    throng_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(params_are_those_that_the_file_declares),
        cmocka_unit_test(mistakes_in_a_file_are_given_with_their_line),
        cmocka_unit_test(a_scene_tells_of_its_kernels),
        cmocka_unit_test(back_ends_without_a_compiler_refuse_and_go_on_as_before),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
