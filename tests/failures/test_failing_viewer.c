/* Failures of the viewer's own allocations, and of its calls to OpenCL and OpenGL. The linker sends
 * its allocations through here. It never calls malloc itself, as OpenGL's loader does. */
#include "failures/injection.h"
#include "support/error.h"
#include "support/worlds.h"
#include "viewer/state.h"
#ifdef THRONG_OPENCL
#include "failures/fake_driver.h"
#endif

#include <glad/gl.h>

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl*, readability-identifier-naming)
__typeof__(calloc) __real_calloc, __wrap_calloc;
__typeof__(realloc) __real_realloc, __wrap_realloc;
__typeof__(aligned_alloc) __real_aligned_alloc, __wrap_aligned_alloc;

void *__wrap_calloc(size_t count, size_t size) {
    return must_fail("calloc and kin") ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    return must_fail("calloc and kin") ? NULL : __real_realloc(block, size);
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return must_fail("calloc and kin") ? NULL : __real_aligned_alloc(alignment, size);
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl*, readability-identifier-naming)

static const char FLOCK[] = "{world: {min: [0, 0], max: [9, 9], edges: wrap}, groups: [{name: all, "
                            "count: 4, spawn: {speed: 1}, behaviours: [cohesion]}]}";

static char last_notice[256];

static void keep_notice(const char *notice) {
    (void)snprintf(last_notice, sizeof last_notice, "%s", notice);
}

/* Nothing fails until the scene is made. Close the viewer whatever the result. */
static throng_status open_on(throng_backend kind, viewer_sharing path, injection plant,
                             viewer **view, throng_error *error) {
    static throng_world_def def;
    static const uint32_t selected = 1;
    def =
        (throng_world_def){sizeof def, kind, 1, .opencl_lanes = 4, .allocator = failing_allocator};
    const viewer_options options = {.source = "flock",
                                    .world = &def,
                                    .sharing = path,
                                    .width = 32,
                                    .height = 32,
                                    .headless = true,
                                    .headless_steps = 1,
                                    .speed = 1,
                                    .trail_seconds = 1,
                                    .selected = &selected,
                                    .display = {.trails = true, .help = true},
                                    .camera = {.zoom = 1},
                                    .notify = keep_notice};
    planted = (injection){0};
    throng_scene *scene = make_scene(FLOCK);
    last_notice[0] = '\0';
    planted = plant;
    return viewer_open(scene, &options, view, error);
}

static throng_status take_picture(viewer *view, throng_error *error) {
    TRY(viewer_draw(view, error));
    FILE *nowhere = fopen("/dev/null", "wb");
    throng_status status = viewer_write_png(view, nowhere, error);
    (void)fclose(nowhere);
    return status;
}

TEST(any_allocation_may_fail) {
    size_t call = 0;
    do {
        viewer *view = NULL;
        injection plant = {.prefix = "calloc and kin", .failing_call = ++call};
        throng_status status = open_on(THRONG_BACKEND_CPU, VIEWER_SHARING_COPY, plant, &view, NULL);
        if (status == THRONG_OK) {
            status = take_picture(view, NULL);
        }
        viewer_close(view);
        assert_int_equal(status, planted.failed ? THRONG_ERROR_MEMORY : THRONG_OK);
        assert_int_equal(bytes_held, 0);
    } while (planted.failed);
    assert_true(call > 10);
}

TEST(keys_that_come_after_a_failure_are_dropped) {
    viewer *view = NULL;
    assert_ok(open_on(THRONG_BACKEND_CPU, VIEWER_SHARING_COPY, (injection){0}, &view, &error));
    controls_handle(view, &(event){EVENT_KEY, .key = 't'});
    planted = (injection){.prefix = "calloc and kin", .failing_call = 2};
    controls_handle(view, &(event){EVENT_KEY, .key = 't'});
    assert_int_equal(view->failure.status, THRONG_ERROR_MEMORY);

    controls_handle(view, &(event){EVENT_KEY, .key = 'n'});
    assert_int_equal(view->progress.steps, 0);
    viewer_close(view);
}

static GLenum standing_error;

/* As a lost context may, it never stops. */
static GLenum give_standing_error(void) {
    return standing_error;
}

TEST(opengl_may_run_out_of_memory_or_be_reset) {
    viewer *view = NULL;
    assert_ok(open_on(THRONG_BACKEND_CPU, VIEWER_SHARING_AUTO, (injection){0}, &view, &error));
    assert_ok(viewer_draw(view, &error));
    glad_glGetError = give_standing_error;

    throng_error why;
    standing_error = GL_OUT_OF_MEMORY;
    assert_int_equal(viewer_draw(view, &why), THRONG_ERROR_MEMORY);
    standing_error = 0x0507;
    assert_int_equal(viewer_write_png(view, stderr, &why), THRONG_ERROR_DEVICE);
    assert_contains(why.message, "was reset");
    viewer_close(view);
}

static PFNGLBINDBUFFERBASEPROC bind_buffer_base;
static size_t filled_bindings, empty_bindings;

static void count_binding(GLenum target, GLuint index, GLuint buffer) {
    bind_buffer_base(target, index, buffer);
    if (buffer) {
        GLint size = 0;
        glGetBufferParameteriv(target, GL_BUFFER_SIZE, &size);
        filled_bindings += size > 0;
        empty_bindings += size == 0;
    }
}

/* Mesa forgives an empty one, which OpenGL 3.3 refuses. */
TEST(a_buffer_has_its_size_before_it_is_bound_to_an_index) {
    viewer *view = NULL;
    assert_ok(open_on(THRONG_BACKEND_CPU, VIEWER_SHARING_AUTO, (injection){0}, &view, &error));
    bind_buffer_base = glad_glBindBufferBase;
    glad_glBindBufferBase = count_binding;
    assert_ok(viewer_draw(view, &error));
    viewer_close(view);
    assert_true(filled_bindings > 0);
    assert_int_equal(empty_bindings, 0);
}

#ifdef THRONG_OPENCL
TEST(the_copy_takes_over_if_a_call_for_sharing_fails) {
    const injection cases[] = {
        {.prefix = "clCreateContext", .failing_call = 1},
        {.prefix = "clCreateCommandQueue", .failing_call = 1},
        {.prefix = "clRetainContext", .failing_call = 1},
        {.prefix = "clGetMemObjectInfo", .failing_call = 1},
        {.prefix = "clFinish", .failing_call = 1}, /* after the trial write */
        {.prefix = "clFinish", .failing_call = 2}, /* after the agents' */
    };
    driver.devices[0].is_cpu = true;
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        viewer *view = NULL;
        assert_ok(open_on(THRONG_BACKEND_OPENCL, VIEWER_SHARING_MAPPED, cases[k], &view, &error));
        assert_non_null(planted.failed);
        assert_int_equal(viewer_get_report(view).sharing, VIEWER_SHARING_COPY);
        assert_contains(last_notice, "drawing from a copy, since");
        assert_ok(viewer_advance(view, &error));
        viewer_close(view);
        assert_true(driver.references == 0 && bytes_held == 0);
    }
}

TEST(a_gpu_that_is_too_old_does_not_cost_the_sharing) {
    __typeof__(driver) before = driver;
    driver.devices[0].is_cpu = false;
    driver.devices[0].version = "OpenCL 1.1";
    driver.devices[1].is_cpu = true;
    driver.device_count = 2;
    viewer *view = NULL;
    assert_ok(open_on(THRONG_BACKEND_OPENCL, VIEWER_SHARING_MAPPED, (injection){0}, &view, &error));
    assert_int_equal(viewer_get_report(view).sharing, VIEWER_SHARING_MAPPED);
    viewer_close(view);
    driver = before;
}

TEST(a_lost_world_ends_the_show_with_its_reason) {
    viewer *view = NULL;
    assert_ok(open_on(THRONG_BACKEND_OPENCL, VIEWER_SHARING_MAPPED, (injection){0}, &view, &error));
    planted = (injection){.prefix = "clEnqueueNDRangeKernel", .failing_call = 2};
    throng_error why;
    assert_int_equal(viewer_advance(view, &why), THRONG_ERROR_DEVICE);
    assert_contains(why.message, "clEnqueueNDRangeKernel failed");
    viewer_close(view);
    assert_true(driver.references == 0 && bytes_held == 0);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(keys_that_come_after_a_failure_are_dropped),
        cmocka_unit_test(opengl_may_run_out_of_memory_or_be_reset),
        cmocka_unit_test(a_buffer_has_its_size_before_it_is_bound_to_an_index),
#ifdef THRONG_OPENCL
        cmocka_unit_test(the_copy_takes_over_if_a_call_for_sharing_fails),
        cmocka_unit_test(a_gpu_that_is_too_old_does_not_cost_the_sharing),
        cmocka_unit_test(a_lost_world_ends_the_show_with_its_reason),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
