/* What real drivers do and PoCL does not, acted out by the fake one. */
#include "backend/opencl/opencl.h"
#include "backend/pipeline/launch.h"
#include "failures/fake_driver.h"
#include "support/worlds.h"

#include <stdlib.h>

static const char FLOCK[] = "{world: {min: [0, 0], max: [9, 9], edges: wrap}, groups: [{name: all, "
                            "count: 4, spawn: {speed: 1}, behaviours: [cohesion]}]}";

static text_builder warnings;

static void keep_warning(void *context, throng_log_level level, const char *message) {
    (void)context;
    if (level == THRONG_LOG_WARNING) {
        append(&warnings, "%s\n", message);
    }
}

static int reset(__attribute__((unused)) void **state) {
    free(warnings.data);
    warnings = (text_builder){0};
    planted = (injection){0};
    driver = (fake_driver){.device_count = 1, .references = driver.references};
    return 0;
}

static throng_device_info device_of(throng_world *world) {
    throng_device_info info = THRONG_INIT(throng_device_info);
    throng_world_get_device(world, &info);
    throng_world_destroy(world);
    return info;
}

static throng_status try_to_create(const throng_world_def *def, throng_error *error) {
    throng_scene *scene = make_scene(FLOCK);
    throng_world *world = NULL;
    throng_status status = throng_world_create(scene, def, &world, error);
    throng_world_destroy(world);
    throng_scene_destroy(scene);
    return status;
}

TEST(a_name_may_be_long_padded_and_without_its_nul) {
    text_builder name = {0};
    append(&name, "   Long%5000s", "name");
    driver.devices[0].name = name.data;
    throng_device_info info = THRONG_INIT(throng_device_info);
    assert_ok(throng_device_get_info(THRONG_BACKEND_OPENCL, 0, &info, &error));
    assert_string_equal(info.name, "Long");
    assert_string_equal(info.driver, "Fake 1");
    free(name.data);
}

TEST(any_call_may_fail_while_devices_are_listed) {
    for (size_t call = 1;; call++) {
        throng_device_info info = THRONG_INIT(throng_device_info);
        planted = (injection){.prefix = "cl", .failing_call = call};
        throng_status status = throng_device_get_info(THRONG_BACKEND_OPENCL, 0, &info, NULL);
        assert_int_equal(status, planted.failed ? THRONG_ERROR_DEVICE : THRONG_OK);
        if (!planted.failed) {
            return;
        }
    }
}

TEST(auto_takes_cpu_and_says_why_if_the_gpu_cannot_start) {
    const struct {
        struct _cl_device_id gpu;
        const char *reason;
    } cases[] = {
        {{.version = "OpenCL 1.1 Mesa 22.3"}, "it has OpenCL 1.1 Mesa 22.3, and 1.2 is needed"},
        {{.is_busy = true}, "not available"},
        {{.has_no_compiler = true}, "no compiler"},
        {{.is_big_endian = true}, "byte order"},
        {{.profile = "EMBEDDED_PROFILE"}, "no 64-bit integers"},
        {{.build_log = "out of registers"}, "out of registers"},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        reset(NULL);
        driver.devices[0] = cases[k].gpu;
        throng_world_def def = {sizeof def, .threads = 1, .log = keep_warning};
        assert_int_equal(device_of(make_world_with(FLOCK, &def)).backend, THRONG_BACKEND_CPU);
        assert_contains(warnings.data, cases[k].reason);

        throng_error why;
        def.backend = THRONG_BACKEND_OPENCL;
        assert_int_equal(try_to_create(&def, &why), THRONG_ERROR_DEVICE);
        assert_contains(why.message, cases[k].reason);

        throng_device_info info = THRONG_INIT(throng_device_info);
        assert_ok(throng_device_get_info(THRONG_BACKEND_OPENCL, 0, &info, &error));
        assert_int_equal(info.is_usable, cases[k].gpu.build_log != NULL);
    }
}

TEST(a_checkpoint_opens_on_cpu_if_the_gpu_cannot_start) {
    char saved[4096];
    size_t size = 0;
    throng_world *world = make_world(FLOCK, THRONG_BACKEND_AUTO);
    step_world(world, 2);
    uint64_t hash = summarise_world(world).hash;
    assert_ok(throng_world_save(world, saved, sizeof saved, &size, &error));
    assert_true(device_of(world).is_gpu);

    planted = (injection){.prefix = "clEnqueueNDRangeKernel", .failing_call = 1};
    assert_ok(throng_world_open(saved, size, NULL, &world, &error));
    assert_int_equal(summarise_world(world).hash, hash);
    assert_int_equal(device_of(world).backend, THRONG_BACKEND_CPU);
}

TEST(a_gpu_that_is_too_old_does_not_hide_another_device) {
    driver.devices[0].version = "OpenCL 1.1";
    driver.devices[1].is_cpu = true;
    driver.device_count = 2;
    assert_int_equal(device_of(make_world(FLOCK, THRONG_BACKEND_AUTO)).backend, THRONG_BACKEND_CPU);
    assert_ptr_equal(device_of(make_world(FLOCK, THRONG_BACKEND_OPENCL)).opencl_device,
                     &driver.devices[1]);
    driver.device_count = 3;
    assert_ptr_equal(device_of(make_world(FLOCK, THRONG_BACKEND_AUTO)).opencl_device,
                     &driver.devices[2]);
}

TEST(a_world_outlives_a_lack_of_device_memory_even_if_it_shows_late) {
    const char *const calls[] = {"clCreateBuffer", "clEnqueueFillBuffer"};
    throng_values values = {sizeof values, .positions = (double[3]){1, 1}};
    driver.failure_code = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    for (size_t k = 0; k < COUNT_OF(calls); k++) {
        throng_world *world = make_world(FLOCK, THRONG_BACKEND_OPENCL);
        planted = (injection){.prefix = calls[k], .failing_call = 1};
        throng_error why;
        assert_int_equal(throng_world_add_agents(world, 0, 1, &values, NULL, &why),
                         THRONG_ERROR_MEMORY);
        assert_contains(why.message, "the device is out of memory");
        assert_ok(throng_world_add_agents(world, 0, 1, &values, NULL, &error));
        assert_int_equal(info_of(world).agents, 5);
        throng_world_destroy(world);
    }
}

TEST(many_steps_at_once_do_not_pile_up_in_the_queue) {
    throng_world *world = make_world(FLOCK, THRONG_BACKEND_OPENCL);
    step_world(world, 1500);
    assert_true(driver.launches > 8000);
    assert_in_range(driver.most_unfinished, 1024, 2100);
    throng_world_destroy(world);

    const char *const calls[] = {"clEnqueueMarker", "clWaitForEvents"};
    for (size_t k = 0; k < COUNT_OF(calls); k++) {
        world = make_world(FLOCK, THRONG_BACKEND_OPENCL);
        planted = (injection){.prefix = calls[k], .failing_call = 1};
        assert_int_equal(throng_world_step(world, 1500, NULL), THRONG_ERROR_DEVICE);
        assert_int_equal(throng_world_finish(world, NULL), THRONG_ERROR_DEVICE);
        throng_world_destroy(world);
    }
}

TEST(work_that_fails_is_noticed_even_if_only_its_event_says_so) {
    throng_world *finished = make_world(FLOCK, THRONG_BACKEND_OPENCL);
    throng_world *read = make_world(FLOCK, THRONG_BACKEND_OPENCL);
    driver.ends_commands = true;

    throng_error why;
    assert_ok(throng_world_step(finished, 1, &error));
    assert_int_equal(throng_world_finish(finished, &why), THRONG_ERROR_DEVICE);
    assert_contains(why.message, "earlier work has failed");

    _Alignas(16) throng_instance agents[4];
    throng_instance_target into = {sizeof into, COUNT_OF(agents), .memory = agents};
    assert_int_equal(throng_world_read_instances(read, &into, NULL), THRONG_ERROR_DEVICE);
    throng_world_destroy(finished);
    throng_world_destroy(read);
}

/* Each work-item of this kernel that is in range counts one agent as gone. */
TEST(a_large_launch_is_cut_up_for_a_gpus_watchdog) {
    const uint32_t items = (1U << 20) + 1000;
    device *where = NULL;
    void *buffers[3];
    const size_t sizes[3] = {sizeof(rules), items * sizeof(sought), sizeof(identity)};
    assert_ok(opencl_create(&(opencl_options){.lanes = 4}, &where, &error));
    assert_ok(where->ops->prepare(where, (program_features){.dims = 2}, &error));
    for (size_t k = 0; k < COUNT_OF(buffers); k++) {
        assert_ok(where->ops->allocate(where, sizes[k], &buffers[k], &error));
        assert_ok(where->ops->clear(where, buffers[k], sizes[k], &error));
    }
    assert_ok(LAUNCH(where, KERNEL_DISMISS_AGENTS, items, &error, buffer(buffers[0]), number(items),
                     buffer(buffers[1]), buffer(buffers[2])));
    rules after;
    assert_ok(where->ops->read(where, buffers[0], 0, sizeof after, &after, &error));
    assert_int_equal(after.gone_count, items);
    assert_int_equal(driver.largest_launch, 1U << 20);
    for (size_t k = 0; k < COUNT_OF(buffers); k++) {
        where->ops->release(where, buffers[k]);
    }
    where->ops->destroy(where);
}

TEST(a_hosts_queue_and_buffer_are_checked) {
    cl_device_id id = &driver.devices[0];
    cl_int code = CL_SUCCESS;
    cl_context own = clCreateContext(NULL, 1, &id, NULL, NULL, &code);
    cl_context other = clCreateContext(NULL, 1, &id, NULL, NULL, &code);
    throng_world_def def = {sizeof def, .opencl_context = own};
    def.opencl_queue = clCreateCommandQueue(own, id, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &code);
    assert_bad_input(try_to_create(&def, &error), "in-order");
    clReleaseCommandQueue(def.opencl_queue);

    def.opencl_queue = clCreateCommandQueue(own, id, 0, &code);
    throng_world *world = make_world_with(FLOCK, &def);
    const size_t size = 4 * sizeof(throng_instance);
    const cl_mem wrong[] = {clCreateBuffer(own, CL_MEM_READ_WRITE, size - 1, NULL, &code),
                            clCreateBuffer(own, CL_MEM_READ_ONLY, size, NULL, &code),
                            clCreateBuffer(other, CL_MEM_READ_WRITE, size, NULL, &code)};
    for (size_t k = 0; k < COUNT_OF(wrong); k++) {
        throng_instance_target into = {sizeof into, 4, .opencl_buffer = wrong[k]};
        assert_bad_input(throng_world_read_instances(world, &into, &error), "opencl_buffer");
        clReleaseMemObject(wrong[k]);
    }
    step_world(world, 1);
    throng_world_destroy(world);
    clReleaseCommandQueue(def.opencl_queue);
    clReleaseContext(other);
    clReleaseContext(own);
}

/* A program has a crowd's kernels, and turnover's, only from when its scene needs them. */
TEST(a_program_gains_the_parts_that_an_edit_calls_for) {
    static const char *const edits[][2] = {
        {"groups.all.solid", "true"},
        {"lines.middle", "{from: [5, 0], to: [5, 9]}"},
    };
    const throng_backend kinds[] = {THRONG_BACKEND_CPU, THRONG_BACKEND_OPENCL};
    uint64_t hashes[COUNT_OF(kinds)];
    for (size_t which = 0; which < COUNT_OF(kinds); which++) {
        throng_world *world = make_world(FLOCK, kinds[which]);
        for (size_t k = 0; k < COUNT_OF(edits); k++) {
            throng_draft *draft = NULL;
            assert_ok(throng_draft_create(NULL, &draft, &error));
            assert_int_equal(throng_draft_set_yaml(draft, edits[k][0], edits[k][1]), THRONG_OK);
            assert_ok(throng_world_edit(world, draft, &error));
            throng_draft_destroy(draft);
            step_world(world, 5);
        }
        hashes[which] = summarise_world(world).hash;
        throng_world_destroy(world);
    }
    assert_int_equal(hashes[1], hashes[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_name_may_be_long_padded_and_without_its_nul, reset),
        cmocka_unit_test_teardown(any_call_may_fail_while_devices_are_listed, reset),
        cmocka_unit_test_teardown(auto_takes_cpu_and_says_why_if_the_gpu_cannot_start, reset),
        cmocka_unit_test_teardown(a_checkpoint_opens_on_cpu_if_the_gpu_cannot_start, reset),
        cmocka_unit_test_teardown(a_gpu_that_is_too_old_does_not_hide_another_device, reset),
        cmocka_unit_test_teardown(a_world_outlives_a_lack_of_device_memory_even_if_it_shows_late,
                                  reset),
        cmocka_unit_test_teardown(many_steps_at_once_do_not_pile_up_in_the_queue, reset),
        cmocka_unit_test_teardown(work_that_fails_is_noticed_even_if_only_its_event_says_so, reset),
        cmocka_unit_test_teardown(a_large_launch_is_cut_up_for_a_gpus_watchdog, reset),
        cmocka_unit_test_teardown(a_hosts_queue_and_buffer_are_checked, reset),
        cmocka_unit_test_teardown(a_program_gains_the_parts_that_an_edit_calls_for, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
