/* Saving worlds and going on from them. */
#include "editing/fair.h"

#include "scene/doors.h"
#include "scene/places.h"
#include "scene/scene_testing.h"
#include "support/outcomes.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Equal checkpoints mean equal agents, ledgers, clocks and scenes. */
TEST(a_run_goes_on_alike_after_a_save_and_a_change_of_back_end) {
    throng_world *straight = open_fair(THRONG_BACKEND_CPU);
    run_fair(straight, 1000);
    checkpoint end = save_world(straight);
    throng_outcome outcome = outcome_of(straight);
    assert_in_range(outcome.entered, 30, 50);
    assert_in_range(outcome.exited, 15, 50);

    for (size_t k = 0; k < kernel_backend_count; k++) {
        throng_world *first = open_fair(test_backends[k]);
        run_fair(first, 500);
        checkpoint middle = save_world(first);
        throng_world_destroy(first);
        throng_world *second = open_world(middle, test_backends[(k + 1) % kernel_backend_count]);
        run_fair(second, 1000);
        assert_int_equal(summarise_world(second).hash, summarise_world(straight).hash);
        assert_saves_as(second, end);
        free(middle.bytes);
        throng_world_destroy(second);
    }
    free(end.bytes);
    throng_world_destroy(straight);
}

/* How much it is held up is its speed over its top speed, which is larger than any length. */
TEST(the_slowest_walker_thrown_at_the_greatest_speed_comes_back) {
    throng_world *world = make_world(
        "{dt: 1, exits: {out: {box: {min: [9, 9], max: [10, 10]}}}, groups: [{name: all, "
        "max_speed: 1e-9, agents: [{position: [0, 0], velocity: [-1e9, -1e9]}], "
        "behaviours: [navigate: {to: [out]}]}]}",
        THRONG_BACKEND_CPU);
    step_world(world, 1);
    checkpoint saved = save_world(world);
    assert_ok(throng_world_restore(world, saved.bytes, saved.size, &error));
    assert_saves_as(world, saved);
    free(saved.bytes);
    throng_world_destroy(world);
}

TEST(rolling_back_at_random_changes_nothing) {
    throng_world *straight = open_fair(THRONG_BACKEND_CPU);
    throng_world *world = open_fair(THRONG_BACKEND_CPU);
    uint64_t seed = 3;
    for (uint64_t step = 0; step < 400;) {
        checkpoint saved = save_world(world);
        run_fair(world, step + random_below(&seed, 40));
        assert_ok(throng_world_restore(world, saved.bytes, saved.size, &error));
        assert_saves_as(world, saved);
        free(saved.bytes);

        step += random_below(&seed, 30);
        run_fair(world, step);
        run_fair(straight, step);
        assert_int_equal(summarise_world(world).hash, summarise_world(straight).hash);
    }
    throng_world_destroy(straight);
    throng_world_destroy(world);
}

#define FAR_FLOCK                                                                                  \
    "{dims: 3, world: {min: [5268000, 0, 0], max: [5268002, 2, 2], edges: wrap}, groups: [{"       \
    "name: a, count: 150, radius: 0.01, behaviours: [wander_jitter, cohesion: {range: 0.4}]}]}"

TEST(far_from_zero_no_bit_is_lost_and_the_reference_keeps_its_doubles) {
    const throng_backend kinds[] = {THRONG_BACKEND_CPU, THRONG_BACKEND_REFERENCE};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        throng_world *straight = make_world(FAR_FLOCK, kinds[k]);
        step_world(straight, 5);
        checkpoint saved = save_world(straight);

        /* Another scene altogether, so that nothing of it can be used. */
        throng_world *world = open_fair(THRONG_BACKEND_CPU);
        assert_ok(throng_world_restore(world, saved.bytes, saved.size, &error));
        assert_near(read_agent(world, 7).position[0], read_agent(straight, 7).position[0], 1e-5);
        if (kinds[k] == THRONG_BACKEND_REFERENCE) {
            throng_world_destroy(world);
            world = open_world(saved, kinds[k]);
        }
        step_world(straight, 5);
        step_world(world, 5);
        assert_int_equal(summarise_world(world).hash, summarise_world(straight).hash);
        free(saved.bytes);
        throng_world_destroy(straight);
        throng_world_destroy(world);
    }
}

TEST(restoring_keeps_a_scene_that_is_the_same) {
    throng_world *world = open_fair(THRONG_BACKEND_CPU);
    checkpoint saved = save_world(world);
    const throng_scene *scene = world->scene;
    step_world(world, 5);
    assert_ok(throng_world_restore(world, saved.bytes, saved.size, &error));
    assert_ptr_equal(world->scene, scene);

    size_t size = 0;
    memset(saved.bytes, 0, saved.size);
    assert_bad_input(throng_world_save(world, saved.bytes, saved.size - 1, &size, &error), "room");
    assert_int_equal(size, saved.size);
    assert_int_equal(saved.bytes[0], 0);
    free(saved.bytes);
    throng_world_destroy(world);
}

static throng_world *scaled_world(uint32_t agents) {
    write_text("post.csv", "x,y,target_x,target_y\n0,0,1,2\n");
    throng_scene_options options = {sizeof options, .agents = &agents};
    throng_scene *scene =
        parse_with("{world: {min: [0, 0], max: [9, 9]}, groups: [{name: a, count: 1},"
                   "{name: b, agents: [{position: [0, 0], target: [1, 2]}], behaviours: [seek]},"
                   "{name: c, agents: post.csv, behaviours: [seek]}]}",
                   &options);
    throng_world *world = NULL;
    throng_world_def def = {sizeof def, THRONG_BACKEND_CPU, .threads = 1};
    assert_ok(throng_world_create(scene, &def, &world, &error));
    throng_scene_destroy(scene);
    return world;
}

TEST(listed_targets_are_scaled_as_saved_and_not_once_edited) {
    throng_world *world = scaled_world(2 + 4);
    checkpoint saved = save_world(world);
    throng_world_destroy(world);
    world = scaled_world(2 + 9);
    assert_ok(throng_world_restore(world, saved.bytes, saved.size, &error));
    assert_near(world->scene->groups[1].origin->listed->target[1], 4, 0);
    assert_near(world->scene->groups[2].origin->listed->target[1], 4, 0);

    write_text("other.csv", "x,y,target_x,target_y\n0,0,1,5\n");
    assert_ok(throng_world_set(world, "groups.b.agents.0.target", "[1, 3]", &error));
    assert_ok(throng_world_set(world, "groups.c.agents", "other.csv", &error));
    assert_near(world->scene->groups[1].origin->listed->target[1], 3, 0);
    assert_near(world->scene->groups[2].origin->listed->target[1], 5, 0);
    free(saved.bytes);
    throng_world_destroy(world);
}

TEST(a_file_opens_without_the_files_of_its_scene) {
    write_text("people.csv", "x,y,vx,vy\n1,2,1,0\n");
    throng_scene *scene = parse("groups: [{name: a, agents: people.csv}]");
    throng_world *world = NULL;
    assert_ok(throng_world_create(scene, NULL, &world, &error));
    throng_scene_destroy(scene);
    assert_ok(throng_world_save_file(world, "saved", &error));
    throng_error fault;
    assert_int_equal(throng_world_save_file(world, "no/folder", &fault), THRONG_ERROR_FILE);
    assert_contains(fault.message, "cannot write no/folder");
    checkpoint saved = save_world(world);
    throng_world_destroy(world);

    assert_int_equal(unlink("people.csv"), 0);
    assert_bad_input(throng_world_open_file("people.csv", NULL, &world, &error), "cannot read");
    assert_bad_input(throng_world_open_file(".", NULL, &world, &error), "cannot read");
    assert_bad_input(throng_world_open_file("/dev/zero", NULL, &world, &error), "not a Throng");
    assert_ok(throng_world_open_file("saved", NULL, &world, &error));
    assert_saves_as(world, saved);
    free(saved.bytes);
    throng_world_destroy(world);
}

static void check_kept_scene(const throng_scene *scene) {
    assert_int_equal(scene->seed, 7);
    assert_int_equal(scene->group_count, FAIR_GROUPS);
    assert_int_equal(scene->walkable.count, 2);
    assert_int_equal(scene->obstacle_count, 3);
    assert_int_equal(scene->obstacles[2].handle, 4);
    assert_near(scene->obstacles[2].centre[1], 1.5, 0);
    assert_false(scene_door_is_open(scene, 0, KEPT_STEPS));
    assert_false(scene_door_is_open(scene, 1, KEPT_STEPS));
    assert_near(scene->sources[0].rate, 0.5, 0);
    assert_near(scene->groups[PIGEONS].behaviours[3].targets[0].point[0], 9.9, 0);

    /* The scene leaves these to the defaults of version 1. */
    assert_near(scene->stall_time, 60, 0);
    assert_near(scene->groups[COURIERS].origin->radius.high, 0.3, 0);
    assert_near(scene->groups[QUEUE].orca.time_horizon, 2, 0);
    assert_true(scene->groups[VISITORS].solid);
}

static void check_kept_agents(throng_world *world) {
    throng_outcome outcome = outcome_of(world);
    assert_int_equal(outcome.entered, 13);
    population agents = read_agents(world);
    assert_int_equal(agents.next_id, 21 + 2 + 13);
    assert_int_equal(agents.count, 21 + 13 - outcome.exited);
    assert_int_equal(population_find(&agents, 10), NOT_FOUND);
    assert_near(read_agent(world, 11).max_speed, 1, 0);
    assert_near(read_agent(world, 18).radius, 0.35, 1e-7);
    assert_near(read_agent(world, 19).position[0], 3.65, 1e-3);
    const agent_memory *aides = memories_at(&agents, population_find(&agents, 20));
    assert_near(aides[world->scene->groups[AIDE].offset_memory].value[0], -1, 0);

    double target[3] = {0};
    for (uint32_t i = 0; i < agents.count; i++) {
        assert_between(agents.agents[i].position[0], 0, 16);
        assert_near(length_of(agents.agents[i].facing), 1, 1e-5);
        if (agents.agents[i].group == COURIERS) {
            uint32_t memory = world->scene->groups[COURIERS].target_memory;
            load_target(world->scene, memories_at(&agents, i) + memory, target);
        }
    }
    assert_near(target[1], 4.0 / 3, 1e-12);
    population_destroy(&agents);
}

TEST(a_checkpoint_of_version_1_still_opens) {
    throng_world *world = NULL;
    throng_world_def def = {sizeof def, THRONG_BACKEND_CPU, .threads = 1};
    assert_ok(throng_world_open_file(SOURCE_DIR "/tests/checkpoints/version1.checkpoint", &def,
                                     &world, &error));
    assert_int_equal(info_of(world).steps, KEPT_STEPS);
    assert_near(info_of(world).time, 13, 1e-12);
    check_kept_scene(world->scene);
    check_kept_agents(world);
    run_fair(world, KEPT_STEPS + 100);
    throng_world_destroy(world);
}

/* Its scene has `count: 2.000`, and tables with mixed units, 1.250 between semicolons, a short row,
 * two headers that differ, and a group that no row names. */
TEST(what_is_now_refused_as_doubtful_still_opens_in_a_checkpoint) {
    throng_world *world = NULL;
    throng_world_def def = {sizeof def, THRONG_BACKEND_CPU, .threads = 1};
    assert_ok(throng_world_open_file(SOURCE_DIR "/tests/checkpoints/doubtful.checkpoint", &def,
                                     &world, &error));
    assert_int_equal(world->scene->groups[0].count, 2);
    assert_near(world->scene->groups[1].origin->listed->position[0], 1.25, 0);
    assert_ok(throng_world_set(world, "dt", "0.01", &error));
    step_world(world, 1);
    assert_int_equal(info_of(world).agents, 7);
    assert_near(read_agent(world, 2).position[0], 1.25, 0);
    throng_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_goes_on_alike_after_a_save_and_a_change_of_back_end),
        cmocka_unit_test(the_slowest_walker_thrown_at_the_greatest_speed_comes_back),
        cmocka_unit_test(rolling_back_at_random_changes_nothing),
        cmocka_unit_test(far_from_zero_no_bit_is_lost_and_the_reference_keeps_its_doubles),
        cmocka_unit_test(restoring_keeps_a_scene_that_is_the_same),
        cmocka_unit_test(listed_targets_are_scaled_as_saved_and_not_once_edited),
        cmocka_unit_test(a_file_opens_without_the_files_of_its_scene),
        cmocka_unit_test(a_checkpoint_of_version_1_still_opens),
        cmocka_unit_test(what_is_now_refused_as_doubtful_still_opens_in_a_checkpoint),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
