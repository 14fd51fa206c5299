/* Changing the scene of a running world. */
#include "editing/fair.h"

#include "scene/document.h"
#include "support/outcomes.h"
#include "world/world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CHASE(target)                                                                              \
    "{dt: 0.1, world: {min: [0, 0], max: [20, 20], edges: bounce},"                                \
    " groups: [{name: dogs, count: 20, radius: {min: 0.1, max: 0.3},"                              \
    "  behaviours: [wander_jitter, otherwise: [seek: {target: [1, 1]}]]},"                         \
    " {name: cats, count: 5, behaviours: [interpose: {between: [dogs, " target "]}]}]}"

static const char SECOND_POINT[] = "groups.cats.behaviours.interpose.between.1";

static uint64_t hash_of(throng_world *world) {
    return summarise_world(world).hash;
}

static void set(throng_world *world, const char *path, const char *yaml) {
    assert_ok(throng_world_set(world, path, yaml, &error));
}

static throng_obstacle_handle add_box(throng_world *world, double x0, double y0, double x1,
                                      double y1) {
    const double corners[] = {x0, y0, 0, x1, y1, 0};
    throng_shape box = {sizeof box, .form = THRONG_FORM_BOX, .points = corners, .point_count = 2};
    throng_obstacle_handle handle = 0;
    assert_ok(throng_world_add_obstacles(world, &box, 1, &handle, &error));
    return handle;
}

static throng_run_state state_of(throng_world *world) {
    return outcome_of(world).state;
}

TEST(a_moved_target_is_as_if_it_had_been_written_there) {
    for (size_t k = 0; k < test_backend_count; k++) {
        throng_world *written = make_world(CHASE("[7.1, 3.3]"), test_backends[k]);
        throng_world *moved = make_world(CHASE("[1, 1]"), test_backends[k]);
        assert_ok(throng_world_set_target(moved, SECOND_POINT, (double[3]){15, 15}, &error));
        const throng_scene *before = moved->scene;
        assert_ok(throng_world_set_target(moved, SECOND_POINT, (double[3]){7.1, 3.3}, &error));
        assert_ptr_equal(moved->scene, before);
        step_world(written, 5);
        step_world(moved, 5);
        assert_int_equal(hash_of(moved), hash_of(written));

        /* The next reading of the scene must find it there too. */
        set(moved, "steps", "5");
        step_world(written, 5);
        step_world(moved, 5);
        assert_int_equal(hash_of(moved), hash_of(written));
        throng_world_destroy(written);
        throng_world_destroy(moved);
    }
}

TEST(an_edit_leaves_alone_a_scene_that_others_hold) {
    throng_world *world = make_world(CHASE("[1, 1]"), THRONG_BACKEND_CPU);
    set(world, "dt", "0.05");
    throng_scene *held = throng_world_copy_scene(world);
    assert_ok(throng_world_set_target(world, SECOND_POINT, (double[3]){2, 2}, &error));
    set(world, "dt", "0.2");
    throng_world *other = NULL;
    assert_ok(throng_world_create(held, NULL, &other, &error));
    assert_near(other->scene->dt, 0.05, 0);
    assert_near(other->scene->groups[1].behaviours[0].targets[1].point[0], 1, 0);
    throng_scene_destroy(held);
    throng_world_destroy(other);
    throng_world_destroy(world);
}

TEST(edits_of_a_scaled_scene_are_in_the_worlds_coordinates) {
    static const char text[] = CHASE("[1, 1]");
    throng_scene_options options = {sizeof options, .agents = &(uint32_t){100}};
    throng_scene *scene = NULL;
    throng_world *world = NULL;
    assert_ok(throng_scene_parse(text, strlen(text), NULL, &options, &scene, &error));
    assert_ok(throng_world_create(scene, NULL, &world, &error));
    set(world, SECOND_POINT, "[3, 4]");
    set(world, "obstacles.+.sphere", "{centre: [30, 30], radius: 1.5}");
    checkpoint saved = save_world(world);
    throng_world *opened = open_world(saved, THRONG_BACKEND_CPU);
    assert_near(opened->scene->max[0], 40, 0);
    assert_near(opened->scene->groups[1].behaviours[0].targets[1].point[1], 4, 0);
    assert_near(opened->scene->obstacles[0].radius, 1.5, 0);
    free(saved.bytes);
    throng_scene_destroy(scene);
    throng_world_destroy(opened);
    throng_world_destroy(world);
}

TEST(agents_keep_what_an_edit_does_not_speak_of) {
    throng_world *world = make_world(CHASE("[1, 1]"), THRONG_BACKEND_CPU);
    step_world(world, 3);
    throng_values own = {sizeof own, .positions = (double[3]){5, 5}, .radii = &(double){0.5}};
    assert_ok(throng_world_add_agents(world, 0, 1, &own, NULL, &error));
    assert_ok(throng_world_remove_agents(world, &(throng_id){2}, 1, &error));
    population before = read_agents(world);

    set(world, "groups.dogs.max_speed", "2");
    set(world, "groups.dogs.behaviours", "[wander_angle, wander_jitter]");
    set(world, "groups.+", "{name: mice, count: 0, behaviours: [flee: {target: {agent: 25}}]}");
    population after = read_agents(world);
    assert_int_equal(after.count, before.count);
    assert_int_equal(after.next_id, 26);
    for (uint32_t i = 0; i < after.count; i++) {
        agent_state expected = before.agents[i];
        expected.max_speed = expected.group == 0 ? 2 : expected.max_speed;
        assert_memory_equal(&after.agents[i], &expected, sizeof expected);
        if (expected.group == 0) {
            assert_memory_equal(memories_at(&after, i) + 1, memories_at(&before, i),
                                sizeof(agent_memory));
        }
    }
    assert_ok(throng_world_add_agents(world, 2, 1, &own, NULL, &error));
    step_world(world, 1);
    population_destroy(&before);
    population_destroy(&after);
    throng_world_destroy(world);
}

TEST(time_goes_on_when_dt_changes) {
    throng_world *world = make_world(CHASE("[1, 1]"), THRONG_BACKEND_CPU);
    step_world(world, 10);
    set(world, "dt", "0.5");
    step_world(world, 2);
    checkpoint saved = save_world(world);
    throng_world *opened = open_world(saved, THRONG_BACKEND_REFERENCE);
    step_world(opened, 2);
    assert_near(info_of(opened).time, 3, 1e-12);
    free(saved.bytes);
    throng_world_destroy(opened);
    throng_world_destroy(world);
}

#define RUNNER(more)                                                                               \
    "{dt: 0.1, " more " groups: [{name: a, radius: 0.2, max_speed: 1, agents: [position: [0, 0]]," \
    " behaviours: [move: {velocity: [1, 0]}]}]}"

TEST(obstacles_hold_until_they_are_removed_and_handles_are_not_used_again) {
    for (size_t k = 0; k < test_backend_count; k++) {
        throng_world *world =
            make_world(RUNNER("obstacles: [box: {min: [2, -1], max: [3, 1]}],"), test_backends[k]);
        throng_obstacle_handle near = add_box(world, 1, -1, 1.1, 1);
        assert_int_equal(near, 2);
        step_world(world, 20);
        assert_near(read_agent(world, 0).position[0], 0.8, 0.01);
        assert_ok(throng_world_remove_obstacles(world, &near, 1, &error));
        step_world(world, 20);
        assert_near(read_agent(world, 0).position[0], 1.8, 0.01);

        /* This one covers the place where the scene lists the agent. */
        assert_int_equal(add_box(world, -1, -1, 1, 1), 3);
        assert_bad_input(
            throng_world_remove_obstacles(world, (throng_obstacle_handle[]){1, 2}, 2, &error),
            "there is no obstacle 2");
        assert_ok(
            throng_world_remove_obstacles(world, (throng_obstacle_handle[]){3, 1}, 2, &error));
        step_world(world, 20);
        assert_near(read_agent(world, 0).position[0], 3.8, 0.05);
        throng_world_destroy(world);
    }
}

TEST(a_caught_agent_takes_the_shortest_way_out_that_crosses_no_wall) {
    static const char *const scenes[] = {
        RUNNER(""),
        RUNNER("obstacles: [box: {min: [0.3, -9], max: [0.31, 9]}],"),
        RUNNER("doors: {d: {from: [0.3, -9], to: [0.3, 9], open: false}},"),
    };
    for (size_t k = 0; k < COUNT_OF(scenes); k++) {
        throng_world *world = make_world(scenes[k], THRONG_BACKEND_CPU);
        add_box(world, -2, -5, 0.5, 5);
        agent_state agent = read_agent(world, 0);
        assert_between(agent.position[0], k == 0 ? 0.699 : -2.4, k == 0 ? 0.8 : -2.199);
        throng_world_destroy(world);
    }
}

TEST(a_driven_agent_stays_where_the_host_has_it) {
    throng_world *world = make_world(
        "groups: [{name: a, driven: true, agents: [position: [0, 0]]}]", THRONG_BACKEND_CPU);
    add_box(world, -1, -1, 1, 1);
    assert_near(length_of(read_agent(world, 0).position), 0, 0);
    throng_world_destroy(world);
}

TEST(nobody_is_left_inside_random_obstacles) {
    uint64_t seed = 11;
    for (uint32_t dims = 2; dims <= 3; dims++) {
        throng_world *world = make_world(
            dims == 2 ? "{world: {min: [0, 0], max: [9, 9], edges: [wrap, bounce]},"
                        " groups: [{name: a, count: 200, radius: 0.1}]}"
                      : "{dims: 3, world: {min: [0, 0, 0], max: [9, 9, 9], edges: bounce},"
                        " groups: [{name: a, count: 200, radius: 0.1}]}",
            THRONG_BACKEND_CPU);
        double centres[8][3] = {{0}};
        for (size_t k = 0; k < COUNT_OF(centres); k++) {
            for (uint32_t axis = 0; axis < dims; axis++) {
                centres[k][axis] = random_between(&seed, 0, 9);
            }
            throng_shape ball = {sizeof ball, .points = centres[k], .point_count = 1, .radius = 2};
            assert_ok(throng_world_add_obstacles(world, &ball, 1, NULL, &error));
        }
        for (uint32_t id = 0; id < 200; id++) {
            agent_state agent = read_agent(world, id);
            assert_between(agent.position[1], 0, 9);
            for (size_t k = 0; k < COUNT_OF(centres); k++) {
                double offset[3];
                short_offset(world->scene, centres[k], agent.position, offset);
                assert_true(length_of(offset) >= 2);
            }
        }
        throng_world_destroy(world);
    }
}

TEST(opening_a_door_revives_a_stalled_run) {
    throng_world *world = make_world(
        "{dt: 0.1, stall_time: 2, world: {min: [0, 0], max: [8, 2], edges: bounce},"
        " doors: {a.b: {from: [4, 0], to: [4, 2], schedule: [{at: 1000, open: true}]}},"
        " exits: {out: {box: {min: [7, 0], max: [8, 2]}}},"
        " groups: [{name: a, agents: [position: [1, 1]], behaviours: [navigate: {to: out}]}]}",
        THRONG_BACKEND_CPU);
    assert_ok(throng_world_set_door(world, "a.b", false, &error));
    step_world(world, 100);
    assert_int_equal(state_of(world), THRONG_RUN_STALLED);
    assert_between(read_agent(world, 0).position[0], 3, 4);
    assert_ok(throng_world_set_door(world, "a.b", true, &error));
    assert_int_equal(state_of(world), THRONG_RUN_GOING);
    step_world(world, 50);
    assert_int_equal(state_of(world), THRONG_RUN_EMPTIED);
    throng_world_destroy(world);
}

TEST(a_navigator_follows_its_target_and_arrives_every_time) {
    throng_world_def def = {sizeof def, THRONG_BACKEND_CPU, .events = true};
    throng_world *world = make_world_with(
        "{dt: 0.1, obstacles: [box: {min: [2, -2], max: [3, 2]}], groups: [{name: a,"
        " agents: [position: [0, 0]], behaviours: [navigate: {target: [0, 0]}]}]}",
        &def);
    for (int trip = 1; trip <= 20; trip++) {
        const double point[3] = {trip % 2 * 5};
        assert_ok(throng_world_set_target(world, "groups.a.behaviours.0.target", point, &error));
        step_world(world, 60);
        const throng_event *events = NULL;
        size_t count = 0;
        assert_ok(throng_world_get_events(world, &events, &count, &error));
        assert_int_equal(count, 1);
        assert_between(distance_between(events[0].position, point), 0, 1);
    }
    assert_bad_input(
        throng_world_set_target(world, "groups.a.behaviours.0.target", (double[3]){2.5}, &error),
        "in an obstacle");
    add_box(world, -1, 0.5, 1, 1);
    add_box(world, -0.1, -0.1, 0.1, 0.1);
    throng_world_destroy(world);
}

TEST(places_keep_their_counts_by_name_and_a_source_owes_nothing_for_the_past) {
    throng_world *world =
        make_world("{dt: 0.1, world: {min: [0, 0], max: [4, 40], edges: wrap},"
                   " lines: {old: {from: [9, 0], to: [9, 1]}, lap: {from: [2, -1], to: [2, 41]}},"
                   " sources: {tap: {group: a, rate: 1}},"
                   " groups: [{name: a, radius: 0.01, behaviours: [move: {velocity: [3, 0]}]}]}",
                   THRONG_BACKEND_CPU);
    step_world(world, 100);
    set(world, "sources.tap.rate", "3");
    set(world, "lines.old", "null");
    step_world(world, 20);
    assert_int_equal(tally_of(world, THRONG_PLACE_SOURCE, 0).agents, 16);
    set(world, "sources.tap.total", "16");
    step_world(world, 30);
    assert_int_equal(tally_of(world, THRONG_PLACE_LINE, 0).agents, 16);
    throng_world_destroy(world);
}

TEST(a_refused_edit_changes_nothing) {
    static const char *const mistakes[][3] = {
        {"groups.pigeons.radius", "-1", "edit: groups.pigeons.radius: expected a positive"},
        {"groups.pigeons.behaviours.separation.rnage", "1", "did you mean \"range\""},
        {"groups.doves.radius", "1", "nothing in the list is named"},
        {"groups.pigeons.count", "9", "add or remove agents instead"},
        {"groups.couriers", "null", "cannot lose a group"},
        {"dims", "3", "as dims is 3"},
        {"walkable", "nowhere.map", "cannot read"},
        {"obstacles.+", "{sphere: {centre: [1, 1]}}", "\"radius\", which is missing"},
        {"doors.south.open", "[", "not valid YAML"},
        {"", "5", "expected a scene"},
    };
    throng_world *world = open_fair(THRONG_BACKEND_CPU);
    throng_world *twin = open_fair(THRONG_BACKEND_CPU);
    run_fair(world, 50);
    checkpoint before = save_world(world);
    for (size_t k = 0; k < COUNT_OF(mistakes); k++) {
        assert_bad_input(throng_world_set(world, mistakes[k][0], mistakes[k][1], &error),
                         mistakes[k][2]);
    }
    throng_draft *draft = NULL;
    assert_ok(throng_draft_create(NULL, &draft, &error));
    throng_draft_set_yaml(draft, "obstacles.0", "null");
    throng_draft_add_file(draft, "stewards.csv", "x,y\n1,1\n", 8);
    assert_bad_input(throng_world_edit(world, draft, &error), "counts");
    throng_draft_destroy(draft);
    assert_bad_input(throng_world_set_door(world, "suoth", true, &error), "did you mean \"south\"");
    assert_bad_input(throng_world_set_target(world, "groups.pigeons.behaviours.flee.target",
                                             (double[3]){(double)NAN}, &error),
                     "expected a number");
    assert_saves_as(world, before);

    run_fair(world, 120);
    run_fair(twin, 120);
    assert_int_equal(hash_of(world), hash_of(twin));
    free(before.bytes);
    throng_world_destroy(twin);
    throng_world_destroy(world);

    world = make_world(CHASE("[1, 1]"), THRONG_BACKEND_CPU);
    before = save_world(world);
    assert_bad_input(
        throng_world_set(world, "obstacles.+.sphere", "{centre: [9, 9], radius: 99}", &error),
        "no free place");
    assert_saves_as(world, before);
    free(before.bytes);
    throng_world_destroy(world);
}

TEST(edits_do_not_pile_up) {
    throng_world *world = make_world(CHASE("[1, 1]"), THRONG_BACKEND_CPU);
    for (int k = 0; k < 100000; k++) {
        assert_ok(throng_world_set_target(world, SECOND_POINT, (double[3]){k / 7e3}, &error));
        if (k % 50 == 0) {
            set(world, "groups.dogs.behaviours.seek.weight", k % 100 ? "1" : "2");
            assert_bad_input(throng_world_set(world, "groups.dogs.radius", "[1, 2]", &error), "");
        }
        assert_in_range(world->scene->document->storage.size, 0, 300000);
    }
    for (int k = 0; k < 20; k++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%d.map", k);
        static const char map[] = "type octile\nheight 1\nwidth 1\nmap\n.\n";
        throng_draft *draft = NULL;
        assert_ok(throng_draft_create(NULL, &draft, &error));
        throng_draft_add_file(draft, name, map, strlen(map));
        throng_draft_set_text(draft, "obstacles.0.polygon", name);
        assert_ok(throng_world_edit(world, draft, &error));
        throng_draft_destroy(draft);
    }
    assert_int_equal(world->scene->document->files.files.count, 1);
    throng_world_destroy(world);
}

TEST(an_edit_shares_what_it_does_not_change) {
    throng_world *world = open_fair(THRONG_BACKEND_CPU);
    throng_scene *first = throng_world_copy_scene(world);
    set(world, "groups.visitors.max_accel", "3");
    const part_list *parts = &world->scene->parts;
    assert_int_equal(parts->parts.count, first->parts.parts.count);
    assert_memory_equal(parts->parts.items, first->parts.parts.items,
                        parts->parts.count * sizeof(scene_part *));
    throng_scene_destroy(first);
    throng_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moved_target_is_as_if_it_had_been_written_there),
        cmocka_unit_test(an_edit_leaves_alone_a_scene_that_others_hold),
        cmocka_unit_test(edits_of_a_scaled_scene_are_in_the_worlds_coordinates),
        cmocka_unit_test(agents_keep_what_an_edit_does_not_speak_of),
        cmocka_unit_test(time_goes_on_when_dt_changes),
        cmocka_unit_test(obstacles_hold_until_they_are_removed_and_handles_are_not_used_again),
        cmocka_unit_test(a_caught_agent_takes_the_shortest_way_out_that_crosses_no_wall),
        cmocka_unit_test(a_driven_agent_stays_where_the_host_has_it),
        cmocka_unit_test(nobody_is_left_inside_random_obstacles),
        cmocka_unit_test(opening_a_door_revives_a_stalled_run),
        cmocka_unit_test(a_navigator_follows_its_target_and_arrives_every_time),
        cmocka_unit_test(places_keep_their_counts_by_name_and_a_source_owes_nothing_for_the_past),
        cmocka_unit_test(a_refused_edit_changes_nothing),
        cmocka_unit_test(edits_do_not_pile_up),
        cmocka_unit_test(an_edit_shares_what_it_does_not_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
