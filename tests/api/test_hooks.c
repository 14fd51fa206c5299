/* What a host can lend a world: its log and its threads. */
#include "support/worlds.h"

#include <fenv.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const char FLOCK[] = "{world: {min: [0, 0], max: [90, 90], edges: wrap}, groups: [{name: "
                            "all, count: 3000, spawn: {speed: 2}, behaviours: [cohesion, "
                            "separation, velocity_match, wander_angle]}]}";

static uint64_t hash_after_steps(throng_world *world) {
    step_world(world, 10);
    uint64_t hash = summarise_world(world).hash;
    throng_world_destroy(world);
    return hash;
}

typedef struct chores {
    throng_task *task;
    void *work;
    size_t first, count;
} chores;

/* Backwards, and with a rounding mode that would change the result. */
static void *do_every_other_chore(void *context) {
    const chores *own = context;
    (void)fesetround(FE_UPWARD);
    for (size_t k = own->first; k < own->count; k += 2) {
        own->task(own->work, own->count - 1 - k);
    }
    return fegetround() == FE_UPWARD ? NULL : context;
}

static void run_on_two_threads(void *context, throng_task *task, void *work, size_t count) {
    ++*(size_t *)context;
    chores halves[2] = {{task, work, 0, count}, {task, work, 1, count}};
    pthread_t threads[2];
    for (int k = 0; k < 2; k++) {
        assert_false(pthread_create(&threads[k], NULL, do_every_other_chore, &halves[k]));
    }
    for (int k = 0; k < 2; k++) {
        void *lost_its_mode = NULL;
        assert_false(pthread_join(threads[k], &lost_its_mode));
        assert_null(lost_its_mode);
    }
}

TEST(the_hosts_threads_give_the_same_bits) {
    size_t jobs = 0;
    throng_world_def def = {sizeof def, THRONG_BACKEND_CPU, .jobs = run_on_two_threads,
                            .jobs_context = &jobs};
    assert_int_equal(hash_after_steps(make_world_with(FLOCK, &def)),
                     hash_after_steps(make_world(FLOCK, THRONG_BACKEND_CPU)));
    assert_true(jobs >= 10);
}

static void keep_message(void *context, throng_log_level level, const char *message) {
    append(context, "%d %s\n", (int)level, message);
}

TEST(the_log_says_where_a_world_runs_and_when_it_grows) {
    text_builder log = {0};
    throng_world_def def = {sizeof def, THRONG_BACKEND_CPU, .log = keep_message,
                            .log_context = &log};
    throng_world *world = make_world_with(FLOCK, &def);
    assert_contains(log.data, "0 running on cpu: ");
    assert_null(strstr(log.data, "room"));
    throng_values values = {sizeof values, .positions = (double[3]){1, 1}};
    assert_ok(throng_world_add_agents(world, 0, 1, &values, NULL, &error));
    assert_contains(log.data, "0 making room for ");
    throng_world_destroy(world);
    free(log.data);
}

typedef struct errand {
    const throng_scene *scene;
    throng_summary summary;
    throng_backend kind;
    bool failed;
} errand;

static void *run_a_world(void *context) {
    errand *own = context;
    throng_world_def def = {sizeof def, .backend = own->kind};
    throng_world *world = NULL;
    own->failed = throng_world_create(own->scene, &def, &world, NULL) ||
                  throng_world_step(world, 10, NULL) ||
                  throng_world_summarise(world, &own->summary, NULL);
    throng_world_destroy(world);
    return NULL;
}

TEST(worlds_of_one_scene_run_side_by_side) {
    throng_scene *scene = make_scene(FLOCK);
    uint64_t expected =
        hash_after_steps(make_world(FLOCK, test_backends[kernel_backend_count - 1]));
    errand errands[4];
    pthread_t threads[4];
    for (size_t k = 0; k < COUNT_OF(threads); k++) {
        errands[k] = (errand){scene, THRONG_INIT(throng_summary),
                              test_backends[k % kernel_backend_count], false};
        assert_false(pthread_create(&threads[k], NULL, run_a_world, &errands[k]));
    }
    for (size_t k = 0; k < COUNT_OF(threads); k++) {
        assert_false(pthread_join(threads[k], NULL) || errands[k].failed);
        assert_int_equal(errands[k].summary.hash, expected);
    }
    throng_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_threads_give_the_same_bits),
        cmocka_unit_test(the_log_says_where_a_world_runs_and_when_it_grows),
        cmocka_unit_test(worlds_of_one_scene_run_side_by_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
