/* The three ways from the simulation to OpenGL, and what happens when one fails. */
#include "viewer/picture.h"
#include "viewer/sharing_layer.h"

#define VIEW                                                                                       \
    "throng view flock.yaml --headless --steps 4 --trails --colour density --size 320x240 "        \
    "--hide readout --screenshot shot.png --json "

typedef struct route {
    const char *environment, *options;
    const char *sharing;
    const char *notice; /* NULL if nothing should be said */
} route;

static void assert_same_picture_by(const route *routes, size_t count) {
    expect(0, VIEW "--backend cpu --sharing copy --agents 0");
    picture empty = load_picture("shot.png");
    expect(0, VIEW "--backend cpu --sharing copy");
    picture wanted = load_picture("shot.png");
    assert_true(count_differences(&wanted, &empty) > 1000);

    for (const route *next = routes; next < routes + count; next++) {
        const outcome *viewed = expect(0, "%s " VIEW "%s", next->environment, next->options);
        assert_string_equal(text_at(viewed->json, "sharing"), next->sharing);
        assert_int_equal(count_lines(viewed->err), next->notice ? 1 : 0);
        assert_contains(viewed->err, next->notice ? next->notice : "");
        picture found = load_picture("shot.png");
        assert_int_equal(count_differences(&found, &wanted), 0);
        free_picture(&found);
    }
    free_picture(&empty);
    free_picture(&wanted);
}

TEST(the_cpu_back_end_draws_the_same_by_any_path) {
    const route routes[] = {
        {"", "--backend cpu", "mapped", NULL},
        {NO_DRIVER, "", "mapped", "using the cpu back end"},
        {"", "--backend cpu --sharing gl", "copy", "needs the opencl back end"},
        {"MESA_GL_VERSION_OVERRIDE=3.3 MESA_EXTENSION_OVERRIDE=-GL_ARB_buffer_storage",
         "--backend cpu", "copy", "lacks GL_ARB_buffer_storage"},
    };
    assert_same_picture_by(routes, COUNT_OF(routes));
}

TEST(opencl_draws_the_same_by_all_three_paths) {
    skip_without_opencl();
    const route routes[] = {
        {WITH_LAYER, "--backend opencl", "gl", NULL},
        {"", "--backend opencl --sharing mapped", "mapped", NULL},
        {"", "--backend opencl --sharing copy", "copy", NULL},
    };
    assert_same_picture_by(routes, COUNT_OF(routes));
}

TEST(another_path_takes_over_when_gl_sharing_is_missing_or_fails) {
    skip_without_opencl();
    const route routes[] = {
        {"", "--backend opencl", "mapped", "lacks cl_khr_gl_sharing"},
        {"", "--backend opencl --sharing gl", "copy", "lacks cl_khr_gl_sharing"},
        {WITH_LAYER "SHARING_LAYER_FAULT=other-gpu", "--backend opencl", "mapped",
         "another device"},
        {WITH_LAYER "SHARING_LAYER_FAULT=fail-context", "--backend opencl --sharing gl", "copy",
         "clCreateContext"},
        {WITH_LAYER "SHARING_LAYER_FAULT=fail-buffer", "--backend opencl", "copy",
         "clCreateFromGLBuffer"},
        {WITH_LAYER "SHARING_LAYER_FAULT=fail-third-acquire", "--backend opencl", "copy",
         "clEnqueueAcquireGLObjects"},
    };
    assert_same_picture_by(routes, COUNT_OF(routes));
}

TEST(the_layer_rejects_a_host_that_leaves_out_a_call) {
    skip_without_opencl();
    const char *const cases[][2] = {{"omit-acquire", "a kernel used a buffer without an acquire"},
                                    {"omit-release", "acquired and never released"},
                                    {"omit-finish", "no clFinish followed a release"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const outcome *viewed =
            expect(SHARING_LAYER_REJECTION,
                   WITH_LAYER "SHARING_LAYER_FAULT=%s " VIEW "--backend opencl", cases[i][0]);
        assert_contains(viewed->err, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cpu_back_end_draws_the_same_by_any_path),
        cmocka_unit_test(opencl_draws_the_same_by_all_three_paths),
        cmocka_unit_test(another_path_takes_over_when_gl_sharing_is_missing_or_fails),
        cmocka_unit_test(the_layer_rejects_a_host_that_leaves_out_a_call),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
