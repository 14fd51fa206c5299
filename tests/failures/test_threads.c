/* A system that refuses threads. The linker sends the library's calls through here. */
#include "failures/injection.h"
#include "support/worlds.h"

#include <errno.h>
#include <pthread.h>

// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl*, readability-identifier-naming)
__typeof__(pthread_create) __real_pthread_create, __wrap_pthread_create;
__typeof__(pthread_join) __real_pthread_join, __wrap_pthread_join;
uint32_t __wrap_usable_cores(void);

static int running;

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*work)(void *), void *argument) {
    if (must_fail("pthread_create")) {
        return EAGAIN;
    }
    running++;
    return __real_pthread_create(thread, attributes, work, argument);
}

int __wrap_pthread_join(pthread_t thread, void **result) {
    running--;
    return __real_pthread_join(thread, result);
}

uint32_t __wrap_usable_cores(void) {
    return 4;
}
// NOLINTEND(bugprone-reserved-identifier, cert-dcl*, readability-identifier-naming)

static const char FLOCK[] = "{world: {min: [0, 0], max: [90, 90], edges: wrap}, groups: [{name: "
                            "all, count: 2100, spawn: {speed: 2}, behaviours: [separation]}]}";

TEST(threads_that_were_asked_for_must_all_start) {
    throng_scene *scene = make_scene(FLOCK);
    for (size_t call = 1; call < 4; call++) {
        throng_world_def def = {sizeof def, THRONG_BACKEND_CPU, 4, .allocator = failing_allocator};
        throng_world *world = NULL;
        throng_error why;
        planted = (injection){.prefix = "pthread_create", .failing_call = call};
        assert_int_equal(throng_world_create(scene, &def, &world, &why), THRONG_ERROR_DEVICE);
        assert_contains(why.message, "of 4 threads could start");
        assert_true(running == 0 && bytes_held == 0);
    }
    throng_scene_destroy(scene);
}

TEST(otherwise_a_world_makes_do_with_those_that_start) {
    uint64_t hashes[4];
    for (size_t call = 1; call <= COUNT_OF(hashes); call++) {
        planted = (injection){.prefix = "pthread_create", .failing_call = call};
        throng_world *world = make_world(FLOCK, THRONG_BACKEND_CPU);
        throng_device_info info = THRONG_INIT(throng_device_info);
        throng_world_get_device(world, &info);
        assert_int_equal(info.compute_units, call);
        step_world(world, 2);
        hashes[call - 1] = summarise_world(world).hash;
        throng_world_destroy(world);
        assert_true(running == 0 && hashes[call - 1] == hashes[0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_were_asked_for_must_all_start),
        cmocka_unit_test(otherwise_a_world_makes_do_with_those_that_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
