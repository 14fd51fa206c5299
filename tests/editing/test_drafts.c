/* Building scenes without a file. */
#include "scene/scene_testing.h"

#include <float.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

static throng_draft *new_draft(const char *yaml) {
    throng_draft *draft = NULL;
    assert_ok(throng_draft_create(NULL, &draft, &error));
    if (yaml) {
        assert_int_equal(throng_draft_set_yaml(draft, "", yaml), THRONG_OK);
    }
    return draft;
}

static throng_scene *build_on(const throng_scene *base, throng_draft *draft) {
    throng_scene *scene = NULL;
    assert_ok(throng_scene_build(base, draft, NULL, &scene, &error));
    throng_draft_destroy(draft);
    return scene;
}

static void assert_draft_refused(throng_draft *draft, const char *message) {
    throng_scene *scene = NULL;
    assert_bad_input(throng_scene_build(NULL, draft, NULL, &scene, &error), message);
    assert_null(scene);
    throng_draft_destroy(draft);
}

#define LONER "groups: [{name: a, agents: [position: [0, 0]]}]"

TEST(definitions_say_what_a_file_says) {
    throng_scene_def field;
    throng_scene_def_init(&field, sizeof field);
    field.dims = 3;
    field.edges = THRONG_EDGE_BOUNCE;
    field.seed = UINT64_MAX;
    field.max[0] = field.max[1] = field.max[2] = 9;
    throng_group_def bats;
    throng_group_def_init(&bats, sizeof bats);
    bats.name = "bats";
    bats.count = 40;
    bats.solid = true;
    bats.max_speed = 0.1 + 0.2;
    bats.spawn_speed = 0.25;
    bats.spawn_max[0] = bats.spawn_max[1] = bats.spawn_max[2] = 6;
    const double corners[] = {1, 1, 1, 3, 3, 3};

    throng_draft *draft = NULL;
    assert_ok(throng_draft_create(&field, &draft, &error));
    throng_draft_add_group(draft, &bats);
    throng_shape crate = {sizeof crate, .form = THRONG_FORM_BOX, .points = corners,
                          .point_count = 2};
    throng_draft_add_obstacle(draft, &crate);
    assert_same_agents(
        spawn(build_on(NULL, draft)),
        spawn(parse("{dims: 3, seed: 18446744073709551615,"
                    " world: {min: [0, 0, 0], max: [9, 9, 9], edges: bounce},"
                    " obstacles: [box: {min: [1, 1, 1], max: [3, 3, 3]}],"
                    " groups: [{name: bats, count: 40, solid: true, max_speed: 0.30000000000000004,"
                    "   spawn: {box: {min: [0, 0, 0], max: [6, 6, 6]}, speed: 0.25}}]}")));
}

TEST(a_definition_from_an_older_header_gets_the_defaults) {
    throng_group_def old;
    memset(&old, 0xFF, sizeof old);
    throng_group_def_init(&old, offsetof(throng_group_def, radius));
    assert_true(isnan(old.radius));
    old.name = "walkers";
    old.count = 1;
    throng_draft *draft = new_draft("world: {min: [0, 0], max: [5, 5]}");
    throng_draft_add_group(draft, &old);
    throng_draft_set_text(draft, "groups.walkers.preset", "pedestrian");
    assert_same_agents(spawn(build_on(NULL, draft)),
                       spawn(parse("{world: {min: [0, 0], max: [5, 5]},"
                                   " groups: [{name: walkers, count: 1, preset: pedestrian}]}")));
}

TEST(text_needs_no_quoting_and_numbers_keep_every_bit) {
    static const char *const names[] = {"null", "a: [b", "\"x\" # y", "-1", "v1.2", "é\n"};
    throng_draft *draft = new_draft(NULL);
    uint64_t seed = 5;
    double positions[COUNT_OF(names)][3] = {{DBL_MIN / 8, -1e9}};
    for (size_t k = 0; k < COUNT_OF(names); k++) {
        positions[k][1] += ldexp(random_between(&seed, 0, 1), -(int)(20 * k));
        throng_draft_set_text(draft, "groups.+.name", names[k]);
        throng_draft_set_vector(draft, "groups.-1.agents.+.position", positions[k]);
    }
    throng_scene *scene = build_on(NULL, draft);
    for (uint32_t k = 0; k < COUNT_OF(names); k++) {
        assert_string_equal(throng_scene_group_name(scene, k), names[k]);
    }
    population agents = spawn(scene);
    for (size_t k = 0; k < COUNT_OF(names); k++) {
        assert_memory_equal(agents.agents[k].position, positions[k], sizeof positions[k]);
    }
    population_destroy(&agents);
}

TEST(vectors_follow_dims_wherever_that_is_set) {
    const double flat[3] = {1, 2};
    throng_draft *draft = new_draft("groups: [name: a]");
    throng_draft_set_vector(draft, "groups.a.agents.0.position", flat);
    throng_draft_set_number(draft, "dims", 3);
    throng_scene_destroy(build_on(NULL, draft));

    draft = new_draft(LONER);
    throng_draft_set_vector(draft, "groups.a.agents.0.position", (double[3]){1, 2, 3});
    assert_draft_refused(draft, "draft: groups.a.agents.0.position: expected 2 numbers");
}

TEST(long_lists_can_be_filled_an_item_at_a_time) {
    throng_draft *draft = new_draft("groups: [name: a]");
    for (int k = 0; k < 20000; k++) {
        throng_draft_set_vector(draft, "groups.a.agents.+.position", (double[3]){k});
        throng_draft_set_number(draft, "groups.a.agents.-1.radius", k + 1);
    }
    throng_draft_set_yaml(draft, "groups.a.agents.19999", "null");
    throng_draft_set_yaml(draft, "groups.a.agents.100", "null");
    throng_draft_set_number(draft, "groups.a.agents.-1.radius", 0.5);
    population agents = spawn(build_on(NULL, draft));
    assert_int_equal(agents.count, 19998);
    assert_near(agents.agents[100].radius, 102, 0);
    assert_near(agents.agents[19997].position[0], 19998, 0);
    assert_near(agents.agents[19997].radius, 0.5, 0);
    population_destroy(&agents);
}

TEST(a_scene_keeps_its_files_and_a_draft_may_stand_in_for_them) {
    write_text("people.csv", "x,y\n1,2\n");
    throng_scene *from_disk = parse("groups: [{name: a, agents: people.csv}]");
    assert_int_equal(unlink("people.csv"), 0);
    throng_draft *draft = new_draft(NULL);
    throng_draft_set_number(draft, "groups.a.radius", 2);
    population agents = spawn(build_on(from_disk, draft));
    assert_near(agents.agents[0].position[1], 2, 0);
    assert_near(agents.agents[0].radius, 2, 0);
    population_destroy(&agents);

    static const char utf16[] = "x\0;\0y\0\r\0\n\0005\0;\0006\0";
    draft = new_draft(NULL);
    throng_draft_add_file(draft, "people.csv", utf16, sizeof utf16 - 1);
    assert_same_agents(spawn(build_on(from_disk, draft)),
                       spawn(parse("groups: [{name: a, agents: [position: [5, 6]]}]")));
    assert_same_agents(spawn(from_disk),
                       spawn(parse("groups: [{name: a, agents: [position: [1, 2]]}]")));
}

TEST(a_polygon_may_be_a_list_of_corners_in_either_order) {
    throng_scene *one = parse(LONER "\nobstacles: [polygon: [[1, 1], [4, 1], [3, 2], [4, 4]]]");
    throng_scene *other =
        parse(LONER "\nobstacles: [polygon: [[3, 2], [4, 1], [2, 1], [1, 1], [4, 4], [3, 2]]]");
    assert_int_equal(one->obstacles[0].outlines.rings[0].count, 4);
    assert_int_equal(one->walls_digest, other->walls_digest);
    throng_scene_destroy(other);
    throng_scene_destroy(one);

    assert_refused(LONER "\nobstacles: [polygon: [[-1, -1], [1, -1], [0, 1]]]", "an obstacle");
    assert_refused(LONER "\nwalkable: [[1, 1], [2, 1], [2, 2]]", "outside the walkable area");
    assert_refused(LONER "\nobstacles: [polygon: [[1, 1], [3, 3], [3, 1], [1, 4]]]",
                   "meets itself");
    assert_refused(LONER "\nobstacles: [polygon: [[1, 1], [2, 2], [3, 3]]]", "enclose an area");
}

TEST(mistakes_are_reported_when_the_draft_is_used) {
    throng_draft *draft = new_draft(LONER);
    throng_draft_set_number(draft, "groups.a.max_sped", 1);
    assert_draft_refused(draft,
                         "draft: groups.a.max_sped: unknown key; did you mean \"max_speed\"");
    draft = new_draft(LONER);
    throng_draft_set_number(draft, "groups.b.radius", 1);
    assert_draft_refused(draft, "draft: groups.b.radius: nothing in the list is named \"b\"");
    draft = new_draft(LONER);
    throng_draft_set_number(draft, "dt", (double)NAN);
    assert_draft_refused(draft, "draft: dt: expected a positive number");
    draft = new_draft(LONER);
    throng_draft_set_yaml(draft, "world", "{min: [");
    assert_draft_refused(draft, "draft: world: not valid YAML");
    draft = new_draft(LONER);
    throng_draft_set_text(draft, "groups.a.name", "\xFF");
    assert_draft_refused(draft, "UTF-8");
    assert_draft_refused(new_draft(LONER "\ndt: soon"), "draft:2: dt: expected");
    assert_draft_refused(new_draft(NULL), "\"groups\", which is missing");

    draft = new_draft(LONER);
    assert_int_equal(throng_draft_set_text(draft, "dt", NULL), THRONG_ERROR_INPUT);
    assert_int_equal(throng_draft_set_number(draft, "dt", 1), THRONG_OK);
    assert_draft_refused(draft, "NULL");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(definitions_say_what_a_file_says),
        cmocka_unit_test(a_definition_from_an_older_header_gets_the_defaults),
        cmocka_unit_test(text_needs_no_quoting_and_numbers_keep_every_bit),
        cmocka_unit_test(vectors_follow_dims_wherever_that_is_set),
        cmocka_unit_test(long_lists_can_be_filled_an_item_at_a_time),
        cmocka_unit_test(a_scene_keeps_its_files_and_a_draft_may_stand_in_for_them),
        cmocka_unit_test(a_polygon_may_be_a_list_of_corners_in_either_order),
        cmocka_unit_test(mistakes_are_reported_when_the_draft_is_used),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
