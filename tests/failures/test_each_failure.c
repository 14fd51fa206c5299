/* Fails each allocation and each OpenCL call of each errand in turn. An error must come back, with
 * nothing leaked, and the world must be as it was or else say that it is lost.
 *
 * Of the calls that an errand makes by one route, as in a loop, only the last fails, unless the
 * argument is --every-call. */
#include "failures/errands.h"
#include "failures/injection.h"
#include "support/counted_malloc.h"
#ifdef THRONG_OPENCL
#include "failures/fake_driver.h"
#endif

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static throng_scene *settings[SETTING_COUNT];
static char scratch_file[4096];
static bool fails_every_call;
static size_t calls_failed;

/* What came of sending an errand. */
typedef struct report {
    throng_error error;
    injection calls;
    uint64_t answer;
    uint64_t steps;
    /* One step later, which shows damage that is hidden now. */
    uint64_t hash, checkpoint;
    bool is_lost;
} report;

static size_t references_held(void) {
#ifdef THRONG_OPENCL
    return driver.references;
#else
    return 0;
#endif
}

static uint64_t next_hash(throng_world *world) {
    step_world(world, 1);
    return summarise_world(world).hash;
}

static bool is_lost(throng_world *world, const char *cause) {
    throng_error why;
    if (!world || throng_world_finish(world, &why) == THRONG_OK) {
        return false;
    }
    assert_contains(why.message, cause);
    uint64_t digest = 0;
    throng_outcome outcome = THRONG_INIT(throng_outcome);
    assert_int_equal(throng_world_step(world, 1, NULL), THRONG_ERROR_DEVICE);
    assert_int_equal(throng_world_get_outcome(world, &outcome, NULL), THRONG_ERROR_DEVICE);
    assert_int_equal(digest_world(world, &digest, NULL), THRONG_ERROR_DEVICE);
    assert_in_range(info_of(world).agents, 1, 20);
    return true;
}

static void clear_up(workplace *at) {
    throng_validation_destroy(at->validation);
    throng_world_destroy(at->other_world);
    throng_world_destroy(at->world);
    throng_scene_destroy(at->other_scene);
    throng_draft_destroy(at->draft);
}

/* With `plant` all zeros, it does everything but the errand itself. */
static report send(const errand *task, throng_world_def def, injection plant) {
    size_t held = bytes_held;
    size_t references = references_held();
    workplace at = {.def = def, .scene = settings[task->where], .file = scratch_file};
    if (task->needs >= NEEDS_WORLD) {
        assert_ok(throng_world_create(at.scene, &def, &at.world, &error));
    }
    if (task->prepare) {
        assert_ok(task->prepare(&at, &error));
    }

    report back = {0};
    planted = plant;
    throng_status status = plant.prefix ? task->run(&at, &back.error) : THRONG_OK;
    back.calls = planted;
    planted = (injection){0};
    assert_int_equal(status, back.error.status);

    back.answer = at.answer;
    back.is_lost = is_lost(at.world, back.error.message);
    if (at.world && !back.is_lost) {
        back.steps = info_of(at.world).steps;
        back.hash = next_hash(at.world);
        assert_ok(digest_world(at.world, &back.checkpoint, &error));
    }
    if (at.other_world && status == THRONG_OK) {
        back.answer ^= next_hash(at.other_world);
    }
    clear_up(&at);
    if (bytes_held != held || references_held() != references) {
        fail_msg("%s leaks when call %zu fails: %s", task->name, plant.failing_call,
                 back.error.message);
    }
    return back;
}

/* Nothing can be done about a release, and a device that cannot answer is passed over. */
static bool may_go_unreported(const errand *task, const char *call) {
    return strstr(call, "clRelease") || strstr(call, "clGetPlatformIDs") ||
           strstr(call, "clGetDevice") || strcmp(task->name, "destroy") == 0;
}

/* NULL if all is well. */
static const char *fault_in(const errand *task, const report *back, const report *untouched,
                            const report *done) {
    const char *call = back->calls.failed;
    bool is_allocation = strcmp(call, "allocate") == 0;
    if (back->error.status == THRONG_OK) {
        if (!is_allocation && !may_go_unreported(task, call)) {
            return "no error came back";
        }
        return back->answer == done->answer && back->hash == done->hash
                   ? NULL
                   : "it went on, to another result";
    }
    if (back->error.status != (is_allocation ? THRONG_ERROR_MEMORY : THRONG_ERROR_DEVICE)) {
        return "the status is wrong";
    }
    if (!is_allocation && !may_go_unreported(task, call) && !strstr(back->error.message, call)) {
        return "the message does not name the call";
    }
    if (back->is_lost) {
        return is_allocation ? "a lack of memory lost the world" : NULL;
    }
    /* A step may be complete, and only its events or its checks missing. */
    const report *expected = back->steps == untouched->steps ? untouched : done;
    return back->checkpoint == expected->checkpoint ? NULL : "the world has changed";
}

static bool comes_again(const uint64_t *routes, size_t call, size_t calls) {
    for (size_t later = call + 1; later <= calls; later++) {
        if (routes[later - 1] == routes[call - 1]) {
            return true;
        }
    }
    return false;
}

/* Gives the number of faults. */
static size_t fail_each_call(const errand *task, throng_world_def def, const char *prefix) {
    static uint64_t routes[MOST_CALLS];
    report untouched = send(task, def, (injection){0});
    report done = send(task, def, (injection){.prefix = prefix, .routes = routes});
    assert_true(done.calls.calls <= MOST_CALLS);
    if (done.error.status != THRONG_OK) {
        fail_msg("%s: %s", task->name, done.error.message);
    }
    size_t faults = 0;
    for (size_t call = 1; call <= done.calls.calls; call++) {
        if (!fails_every_call && comes_again(routes, call, done.calls.calls)) {
            continue;
        }
        calls_failed++;
        report back = send(task, def, (injection){.prefix = prefix, .failing_call = call});
        assert_non_null(back.calls.failed);
        const char *fault = fault_in(task, &back, &untouched, &done);
        if (fault && faults++ < 3) {
            print_error("%s, when call %zu (%s) fails: %s. \"%s\"\n", task->name, call,
                        back.calls.failed, fault, back.error.message);
        }
    }
    return faults;
}

static bool suits(const errand *task, throng_backend kind, const char *prefix) {
    if (task->needs == NEEDS_NO_WORLD || task->needs == NEEDS_ANY_WORLD) {
        return kind == THRONG_BACKEND_CPU && strcmp(prefix, "allocate") == 0;
    }
    return kind == THRONG_BACKEND_OPENCL ||
           (task->needs != NEEDS_OPENCL_WORLD && task->where != KERNEL_OF_ITS_OWN);
}

static throng_world_def def_for(throng_backend kind) {
    return (throng_world_def){
        sizeof(throng_world_def), kind,           .threads = 1,
        .opencl_lanes = 4,        .events = true, .allocator = failing_allocator};
}

static void fail_in_every_errand(throng_backend kind, const char *prefix) {
    size_t faults = 0;
    calls_failed = calls_of_malloc = 0;
    for (const errand *task = errands; task->name; task++) {
        if (suits(task, kind, prefix)) {
            faults += fail_each_call(task, def_for(kind), prefix);
        }
    }
    print_message("%zu calls failed in turn\n", calls_failed);
    assert_true(calls_failed > 100);
    assert_int_equal(faults, 0);
    assert_int_equal(calls_of_malloc, 0);
}

TEST(any_allocation_may_fail_on_cpu) {
    fail_in_every_errand(THRONG_BACKEND_CPU, "allocate");
}

TEST(any_allocation_may_fail_on_the_reference) {
    fail_in_every_errand(THRONG_BACKEND_REFERENCE, "allocate");
}

#ifdef THRONG_OPENCL
TEST(any_allocation_may_fail_on_opencl) {
    fail_in_every_errand(THRONG_BACKEND_OPENCL, "allocate");
}

TEST(any_opencl_call_may_fail) {
    fail_in_every_errand(THRONG_BACKEND_OPENCL, "cl");
}

static cl_mem hosts_buffer;

static throng_status create_world(workplace *at, throng_error *error) {
    return throng_world_create(at->scene, &at->def, &at->other_world, error);
}

static throng_status fill_hosts_buffer(workplace *at, throng_error *error) {
    throng_instance_target target = {sizeof target, 5, .opencl_buffer = hosts_buffer};
    return throng_world_read_instances(at->world, &target, error);
}

TEST(any_opencl_call_may_fail_in_the_hosts_queue) {
    cl_device_id id = &driver.devices[0];
    cl_int code = CL_SUCCESS;
    throng_world_def def = def_for(THRONG_BACKEND_AUTO);
    def.opencl_context = clCreateContext(NULL, 1, &id, NULL, NULL, &code);
    def.opencl_queue = clCreateCommandQueue(def.opencl_context, id, 0, &code);
    hosts_buffer = clCreateBuffer(def.opencl_context, 0, 5 * sizeof(throng_instance), NULL, &code);
    const errand own[] = {{.name = "create", .run = create_world, .needs = NEEDS_BACK_END},
                          {.name = "fill", .run = fill_hosts_buffer, .needs = NEEDS_WORLD}};
    assert_int_equal(fail_each_call(&own[0], def, "cl") + fail_each_call(&own[1], def, "cl"), 0);
    clReleaseMemObject(hosts_buffer);
    clReleaseCommandQueue(def.opencl_queue);
    clReleaseContext(def.opencl_context);
}
#endif

static int make_settings(__attribute__((unused)) void **state) {
    for (setting which = 0; which < SETTING_COUNT; which++) {
        workplace at = {0};
        assert_ok(build_setting(which, &at, &error));
        throng_draft_destroy(at.draft);
        settings[which] = at.other_scene;
    }
    const char *folder = getenv("TMPDIR");
    (void)snprintf(scratch_file, sizeof scratch_file, "%s/throng-XXXXXX", folder ? folder : "/tmp");
    return close(mkstemp(scratch_file));
}

static int destroy_settings(__attribute__((unused)) void **state) {
    for (setting which = 0; which < SETTING_COUNT; which++) {
        throng_scene_destroy(settings[which]);
    }
    return unlink(scratch_file) != 0 || bytes_held > 0;
}

int main(int count, char **words) {
    fails_every_call = count > 1 && strcmp(words[1], "--every-call") == 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail_on_cpu),
        cmocka_unit_test(any_allocation_may_fail_on_the_reference),
#ifdef THRONG_OPENCL
        cmocka_unit_test(any_allocation_may_fail_on_opencl),
        cmocka_unit_test(any_opencl_call_may_fail),
        cmocka_unit_test(any_opencl_call_may_fail_in_the_hosts_queue),
#endif
    };
    return cmocka_run_group_tests(tests, make_settings, destroy_settings);
}
