/* What is particular to OpenCL: the host's queue, and kernels that are built from altered text. */
#include "backend/opencl/opencl.h"
#include "backend/pipeline/pipeline.h"
#include "kernels/flocks.h"
#include "world/world.h"

#include <CL/cl.h>
#include <stdlib.h>
#include <string.h>

#define MOST_FILES 128

/* Runs a small flock3d with one piece of one kernel file replaced. */
static throng_status alter_kernel(const char *path, const char *old, const char *replacement,
                                  throng_world **world, throng_error *outcome) {
    embedded_file files[MOST_FILES] = {{0}};
    text_builder altered = {0};
    for (size_t k = 0; kernel_sources[k].path; k++) {
        files[k] = kernel_sources[k];
        if (strcmp(files[k].path, path) == 0) {
            const char *at = strstr(files[k].text, old);
            assert_non_null(at);
            append(&altered, "%.*s%s%s", (int)(at - files[k].text), files[k].text, replacement,
                   at + strlen(old));
            files[k].text = altered.data;
        }
    }
    assert_non_null(altered.data);

    const uint32_t agents = 500;
    const throng_scene_options smaller = {sizeof smaller, .agents = &agents};
    const opencl_options options = {.lanes = 1, .sources = files};
    throng_scene *scene = NULL;
    device *where = NULL;
    backend *engine = NULL;
    assert_ok(throng_scene_load("flock3d", &smaller, &scene, &error));
    assert_ok(opencl_create(&options, &where, &error));
    assert_ok(pipeline_create(where, &engine, &error));
    throng_status status = world_create_on(engine, scene, world, outcome);
    throng_scene_destroy(scene);
    free(altered.data);
    return status;
}

TEST(validation_names_the_behaviour_whose_kernel_is_wrong) {
    throng_world *world = NULL;
    throng_validation *validation = NULL;
    assert_ok(
        alter_kernel("behaviours/separation.cl", "- radii", "- 0.99F * radii", &world, &error));
    assert_ok(throng_validation_create(world, NULL, &validation, &error));
    assert_ok(throng_validation_step(validation, &error));
    assert_false(throng_validation_passed(validation));

    throng_check check = THRONG_INIT(throng_check);
    for (size_t k = 0; throng_validation_get_check(validation, k, &check); k++) {
        assert_int_equal(check.failures > 0, strcmp(check.name, "separation") == 0);
    }
    throng_validation_destroy(validation);
    throng_world_destroy(world);
}

TEST(a_failed_build_names_the_call_and_the_line) {
    throng_world *world = NULL;
    throng_error error;
    assert_int_equal(
        alter_kernel("behaviours/seek.cl", "unit(offset)", "unit(misspelt)", &world, &error),
        THRONG_ERROR_DEVICE);
    assert_contains(error.message, "clBuildProgram failed: CL_BUILD_PROGRAM_FAILURE");
    assert_contains(error.message, "behaviours/seek.cl:3");
    assert_contains(error.message, "misspelt");
}

static bool claims_same_bits(throng_world *world) {
    throng_world_info info = THRONG_INIT(throng_world_info);
    throng_world_get_info(world, &info);
    throng_world_destroy(world);
    return info.same_bits;
}

TEST(a_device_that_fuses_operations_is_not_trusted) {
    throng_world *world = NULL;
    assert_ok(alter_kernel("maths/probe.cl", "a * b + c", "fma(a, b, c)", &world, &error));
    assert_false(claims_same_bits(world));

    char *scene = mixed_flock(3, 10);
    assert_true(claims_same_bits(make_world(scene, THRONG_BACKEND_OPENCL)));
    free(scene);
}

TEST(a_world_works_in_the_hosts_queue_and_buffer) {
    enum {
        AGENTS = 200
    };
    throng_device_info info = THRONG_INIT(throng_device_info);
    assert_ok(throng_device_get_info(THRONG_BACKEND_OPENCL, 0, &info, &error));
    cl_device_id id = info.opencl_device;
    cl_context context = clCreateContext(NULL, 1, &id, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, id, 0, NULL);
    throng_instance drawn[AGENTS];
    cl_mem buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof drawn, NULL, NULL);

    char *scene = mixed_flock(3, AGENTS);
    throng_world_def def = {sizeof def, .opencl_context = context, .opencl_queue = queue};
    throng_world *world = make_world_with(scene, &def);
    step_world(world, 10);
    throng_instance_target target = {sizeof target, AGENTS, .opencl_buffer = buffer};
    assert_ok(throng_world_read_instances(world, &target, &error));
    assert_int_equal(
        clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof drawn, drawn, 0, NULL, NULL), 0);
    assert_near(drawn[AGENTS - 1].position[1], read_agent(world, AGENTS - 1).position[1], 0);

    /* The world holds its own references. */
    assert_int_equal(clReleaseMemObject(buffer), CL_SUCCESS);
    assert_int_equal(clReleaseCommandQueue(queue), CL_SUCCESS);
    assert_int_equal(clReleaseContext(context), CL_SUCCESS);
    step_world(world, 10);
    throng_world_def cpu = {sizeof cpu, .backend = THRONG_BACKEND_CPU};
    assert_int_equal(summarise_world(world).hash, hash_after(scene, &cpu, 20));
    throng_world_destroy(world);
    free(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(validation_names_the_behaviour_whose_kernel_is_wrong),
        cmocka_unit_test(a_failed_build_names_the_call_and_the_line),
        cmocka_unit_test(a_device_that_fuses_operations_is_not_trusted),
        cmocka_unit_test(a_world_works_in_the_hosts_queue_and_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
