/* A kernel among the other behaviours, and through a world's life. */
#include "user_kernels/kernel_scenes.h"

#include <CL/cl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int programs_built;

/* The linker sends the library's calls here. */
// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl*, readability-identifier-naming)
__typeof__(clBuildProgram) __real_clBuildProgram, __wrap_clBuildProgram;

cl_int __wrap_clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices,
                             const char *options, void (*notify)(cl_program, void *), void *data) {
    programs_built++;
    return __real_clBuildProgram(program, count, devices, options, notify, data);
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl*, readability-identifier-naming)

/* It divides its push by `over`, and its count of turns by `turns_over`. */
static const char PUSHER[] =
    "struct throng_params { float3 push; float over, turns_over; bool stops; };\n"
    "struct throng_state { float turns, luck; float3 home; };\n" START "{\n"
    "    first->home = self->position;\n"
    "    first->luck = throng_random(self, 0);\n"
    "}\n" STEER "{\n"
    "    next->turns = (self->state->turns + 1) / self->params->turns_over;\n"
    "    return self->params->stops ? throng_stop()\n"
    "                               : throng_accelerate(self->params->push / self->params->over);\n"
    "}\n";

#define RIGHT "file: own.cl, params: {push: [2, 0], over: 1, turns_over: 1, stops: false}"
#define UP "file: own.cl, params: {push: [0, 4], over: 1, turns_over: 1, stops: false}"
#define PARAMS "groups.a.behaviours.0.kernel.params."

static throng_world *lone_agent(const char *behaviours) {
    text_builder yaml = {0};
    append(&yaml,
           "{dims: 2, dt: 0.5, groups: [{name: a, agents: [position: [3, 4]], max_speed: 100, "
           "behaviours: [%s]}, {name: plain, count: 0}]}",
           behaviours);
    throng_world *world = world_with_kernel(yaml.data, PUSHER, NULL);
    free(yaml.data);
    return world;
}

static void expect_velocity(throng_world *world, double x, double y) {
    assert_near(distance_between(read_agent(world, 0).velocity, (double[3]){x, y}), 0, 1e-5);
}

TEST(kernels_join_a_weighted_sum_and_are_explained) {
    throng_world *world = lone_agent("kernel: {" RIGHT ", weight: 3}, kernel: {" UP "}, "
                                     "seek: {target: [-9, 4], max_accel: 1}");
    uint64_t hash = summarise_world(world).hash;
    throng_explanation why = THRONG_INIT(throng_explanation);
    assert_ok(throng_world_explain(world, 0, &why, &error));
    assert_string_equal(why.forces[0].behaviour, "kernel");
    assert_true(why.forces[0].acceleration[0] == 2 && why.forces[1].acceleration[1] == 4);
    assert_int_equal(summarise_world(world).hash, hash);

    step_world(world, 1);
    expect_velocity(world, 2.5, 2);
    assert_true(state_of(world, "0.luck", 0) == state_of(world, "luck", 0));
    assert_true(state_of(world, "1.luck", 0) != state_of(world, "luck", 0));
    throng_world_destroy(world);
}

TEST(a_fall_back_acts_only_when_needed_and_an_edit_builds_nothing) {
    throng_world *world = lone_agent("kernel: {" RIGHT "}, otherwise: [kernel: {" UP "}]");
    step_world(world, 2);
    assert_true(state_of(world, "0.turns", 0) == 2 && state_of(world, "1.turns", 0) == 0);

    int built = programs_built;
    assert_true(built > 0);
    assert_ok(throng_world_set(world, PARAMS "push", "[0, 0]", &error));
    step_world(world, 1);
    assert_true(state_of(world, "0.turns", 0) == 3 && state_of(world, "1.turns", 0) == 1);
    expect_velocity(world, 2, 2);
    assert_int_equal(programs_built, built);
    throng_world_destroy(world);
}

TEST(results_that_are_not_finite_are_left_out_and_counted) {
    throng_world *world = lone_agent("kernel: {" RIGHT "}");
    step_world(world, 1);
    assert_ok(throng_world_set(world, PARAMS "over", "0", &error));
    step_world(world, 3);
    assert_ok(throng_world_set(world, PARAMS "over", "1", &error));
    assert_ok(throng_world_set(world, PARAMS "turns_over", "0", &error));
    step_world(world, 2);
    expect_velocity(world, 1, 0);
    assert_true(state_of(world, "turns", 0) == 1);
    assert_int_equal(summarise_world(world).kernel_faults, 5);

    assert_ok(throng_world_set(world, PARAMS "turns_over", "1", &error));
    assert_ok(throng_world_set(world, PARAMS "over", "-1e-37", &error));
    step_world(world, 1);
    expect_velocity(world, -100, 0);
    assert_ok(throng_world_set(world, PARAMS "stops", "true", &error));
    step_world(world, 1);
    expect_velocity(world, 0, 0);
    assert_int_equal(summarise_world(world).kernel_faults, 5);
    throng_world_destroy(world);
}

TEST(a_host_reads_and_writes_state_by_name) {
    throng_world *world = lone_agent("kernel: {" RIGHT "}");
    assert_true(state_of(world, "home.y", 0) == 4);
    step_world(world, 2);
    throng_values values = {sizeof values, .positions = (double[3]){7, 8}};
    assert_ok(throng_world_add_agents(world, 0, 1, &values, NULL, &error));
    assert_ok(throng_world_add_agents(world, 1, 1, &values, NULL, &error));

    double homes[3];
    assert_ok(throng_world_read_kernel_state(world, "home.x", NULL, 3, homes, &error));
    assert_true(homes[0] == 3 && homes[1] == 7 && isnan(homes[2]));
    assert_ok(throng_world_write_kernel_state(world, "turns", (throng_id[]){1, 0}, 2,
                                              (double[]){10, 20}, &error));
    const double refused[][3] = {{1, INFINITY, NAN}, {1, NAN, NAN}, {1, 1e39, NAN}, {1, 1, 1}};
    for (size_t k = 0; k < COUNT_OF(refused); k++) {
        assert_int_equal(throng_world_write_kernel_state(world, "turns", NULL, 3, refused[k], NULL),
                         THRONG_ERROR_INPUT);
    }
    assert_int_equal(throng_world_read_kernel_state(world, "home", NULL, 3, homes, NULL),
                     THRONG_ERROR_INPUT);
    step_world(world, 1);
    assert_true(state_of(world, "turns", 0) == 21 && state_of(world, "turns", 1) == 11);
    throng_world_destroy(world);
}

TEST(newcomers_start_and_a_checkpoint_keeps_the_code_and_the_state) {
    throng_world *world = world_with_kernel(
        "{dims: 2, dt: 0.5, sources: {gate: {group: a, box: {min: [5, 0], max: [5, 90]}, rate: 4}},"
        " groups: [{name: a, behaviours: [kernel: {" RIGHT "}]}]}",
        PUSHER, NULL);
    step_world(world, 4);
    size_t size = 0;
    assert_ok(throng_world_save(world, NULL, 0, &size, &error));
    void *bytes = malloc(size);
    assert_ok(throng_world_save(world, bytes, size, &size, &error));
    throng_world *resumed = NULL;
    assert_ok(throng_world_open(bytes, size, NULL, &resumed, &error));
    step_world(world, 4);
    step_world(resumed, 4);
    assert_int_equal(summarise_world(resumed).hash, summarise_world(world).hash);
    for (throng_id id = 0; id < 16; id++) {
        assert_true(state_of(resumed, "home.x", id) == 5);
    }
    free(bytes);
    throng_world_destroy(resumed);
    throng_world_destroy(world);
}

TEST(an_edit_that_does_not_compile_changes_nothing) {
    throng_world *world = lone_agent("kernel: {" RIGHT "}");
    const char *broken = STEER "{\n    return throng_accelerate(unit(self->velocity));\n}\n";
    throng_draft *draft = NULL;
    assert_ok(throng_draft_create(NULL, &draft, &error));
    (void)throng_draft_add_file(draft, "broken.cl", broken, strlen(broken));
    (void)throng_draft_set_yaml(draft, "groups.a.behaviours.+", "kernel: {file: broken.cl}");
    throng_error why;
    assert_int_equal(throng_world_edit(world, draft, &why), THRONG_ERROR_INPUT);
    assert_contains(why.message, "\nbroken.cl:2:");
    assert_contains(why.message, "'unit'");
    step_world(world, 1);
    expect_velocity(world, 1, 0);
    throng_draft_destroy(draft);
    throng_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_join_a_weighted_sum_and_are_explained),
        cmocka_unit_test(a_fall_back_acts_only_when_needed_and_an_edit_builds_nothing),
        cmocka_unit_test(results_that_are_not_finite_are_left_out_and_counted),
        cmocka_unit_test(a_host_reads_and_writes_state_by_name),
        cmocka_unit_test(newcomers_start_and_a_checkpoint_keeps_the_code_and_the_state),
        cmocka_unit_test(an_edit_that_does_not_compile_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
