/* What a good scene file becomes. */
#include "scene_testing.h"

#include "scene/group_origin.h"

#include "scene/behaviour_table.h"
#include "scene/places.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char woods[] = "version: 1\n"
                            "dt: 1e-3\n"
                            "seed: 18446744073709551615\n"
                            "steps: 5_000\n"
                            "world: {min: [0, 0], max: [40, 20], edges: [wrap, bounce]}\n"
                            "obstacles:\n"
                            "  - sphere: {center: [5, 5], radius: 1}\n"
                            "  - box: {min: [8, 2], max: [9, 6]}\n"
                            "groups:\n"
                            "  - name: deer\n"
                            "    count: 5e2\n"
                            "    max_accel: 7\n"
                            "    avoidance: {orca: {max_neighbors: 4}}\n"
                            "    behaviors:\n"
                            "      - evade: {target: wölfe, panic_distance: .inf, weight: 2}\n"
                            "      - cohesion\n"
                            "      - separation:\n"
                            "      - otherwise:\n"
                            "          - wander_jitter\n"
                            "          - otherwise:\n"
                            "              - follow_path: {path: [[1, 2], [3, 4]], patrol: yes}\n"
                            "  - name: wölfe\n"
                            "    agents:\n"
                            "      - {position: [30, 10], target: [1, 2], offset: [3, 4]}\n"
                            "      - {position: [-1, 10], target: [5, 6], velocity: [0, -2]}\n"
                            "    behaviours:\n"
                            "      - offset_pursuit\n"
                            "      - interpose: {between: [{agent: 501}, [7, 8]]}\n"
                            "      - hide: {target: deer, evade: {panic_distance: 1}}\n"
                            "      - wall_avoidance: {look: hiding_spot}\n"
                            "      - velocity_match: {among: [wölfe, deer, wölfe]}\n";

TEST(settings_reach_the_info) {
    throng_scene *scene = parse(woods);
    throng_scene_info info = THRONG_INIT(throng_scene_info);
    throng_scene_get_info(scene, &info);
    assert_int_equal(info.dims, 2);
    assert_int_equal(info.agents, 502);
    assert_true(info.dt == 0.001 && info.seed == UINT64_MAX);
    assert_true(info.has_steps && info.steps == 5000);
    assert_true(info.edges[0] == THRONG_EDGE_WRAP && info.edges[1] == THRONG_EDGE_BOUNCE);
    assert_true(info.has_bounds && info.max[0] == 40 && info.range == 4);
    assert_string_equal(throng_scene_group_name(scene, 1), "wölfe");
    assert_null(throng_scene_group_name(scene, 2));
    const scene_orca *orca = &scene->groups[0].orca;
    assert_true(orca->enabled && orca->unstick && orca->max_neighbours == 4 && orca->range == 3);
    throng_scene_destroy(scene);
}

TEST(fall_backs_become_tiers_with_their_defaults) {
    throng_scene *scene = parse(woods);
    const scene_behaviour *deer = scene->groups[0].behaviours;
    static const uint32_t tiers[] = {0, 0, 0, 1, 2};
    static const uint32_t memories[] = {NO_MEMORY, NO_MEMORY, NO_MEMORY, 0, 1};
    assert_int_equal(scene->groups[0].behaviour_count, COUNT_OF(tiers));
    for (size_t i = 0; i < COUNT_OF(tiers); i++) {
        assert_int_equal(deer[i].tier, tiers[i]);
        assert_int_equal(deer[i].memory, memories[i]);
    }
    assert_int_equal(scene->groups[0].memory_count, 2);
    assert_true(deer[0].weight == 2 && isinf(deer[0].parameters.panic_distance));
    assert_true(deer[1].parameters.max_accel == 7 && deer[1].parameters.max_speed == FROM_AGENT);
    assert_true(deer[1].among_count == 1 && deer[1].among[0] == 0);
    assert_true(deer[2].parameters.max_accel == 25 && deer[2].among == NULL);
    throng_scene_destroy(scene);
}

TEST(targets_are_resolved) {
    throng_scene *scene = parse(woods);
    const scene_group *wolves = &scene->groups[1];
    const scene_behaviour *list = wolves->behaviours;
    assert_true(list[0].targets[0].kind == TARGET_OWN &&
                list[0].vector_memory == wolves->offset_memory);
    assert_true(wolves->target_memory != NO_MEMORY && wolves->offset_memory != NO_MEMORY);
    const listed_agent *pack = wolves->origin->listed;
    assert_true(pack[1].target[1] == 6 && pack[0].offset[0] == 3 && pack[1].offset[0] == 0);
    assert_true(list[1].targets[0].kind == TARGET_AGENT && list[1].targets[0].index == 501);
    assert_true(list[1].targets[1].kind == TARGET_POINT && list[1].targets[1].point[1] == 8);
    assert_true(list[2].targets[0].kind == TARGET_NEAREST && list[2].targets[0].index == 0);
    assert_true(list[2].evade.panic_distance == 1 && list[2].evade.max_accel == 10);
    assert_int_equal(list[3].look, LOOK_AT_HIDING_SPOT);
    assert_true(list[4].among_count == 2 && list[4].among[0] == 0 && list[4].among[1] == 1);
    throng_scene_destroy(scene);
}

TEST(listed_agents_are_wrapped_and_given_a_facing) {
    population agents = spawn(parse(woods));
    assert_true(agents.agents[500].facing[0] == 1 && agents.agents[500].radius == 0.3);
    assert_true(agents.agents[501].position[0] == 39 && agents.agents[501].facing[1] == -1);
    population_destroy(&agents);
}

TEST(shapes_cover_obstacles_paths_and_targets) {
    static const throng_shape_form forms[] = {THRONG_FORM_SPHERE, THRONG_FORM_BOX,
                                              THRONG_FORM_POLYLINE, THRONG_FORM_SPHERE};
    static const double last_y[] = {5, 6, 4, 8};
    throng_scene *scene = parse(woods);
    throng_shape shape = THRONG_INIT(throng_shape);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_true(throng_scene_get_shape(scene, i, &shape));
        assert_int_equal(shape.form, forms[i]);
        assert_true(shape.points[3 * shape.point_count - 2] == last_y[i]);
    }
    assert_false(throng_scene_get_shape(scene, COUNT_OF(forms), &shape));
    throng_scene_destroy(scene);
}

static void check_number_is_stored(behaviour_kind kind, const parameter_row *parameter) {
    static const char *const needs[BUILT_IN_KIND_COUNT] = {
        [BEHAVIOUR_INTERPOSE] = "between: [a, a]", [BEHAVIOUR_FOLLOW_PATH] = "path: [[0, 0]]"};
    text_builder text = {0};
    append(&text, "groups: [{name: a, agents: [], behaviours: [%s: {%s: 2.25, %s}]}]",
           behaviour_name(kind), parameter->name, needs[kind] ? needs[kind] : "");
    throng_scene *scene = parse(text.data);
    const scene_behaviour *behaviour = scene->groups[0].behaviours;
    double value = 0;
    memcpy(&value, (const char *)&behaviour->parameters + parameter->offset, sizeof value);
    assert_true(behaviour->kind == kind && value == 2.25);
    throng_scene_destroy(scene);
    free(text.data);
}

TEST(every_number_in_the_table_can_be_set) {
    for (behaviour_kind kind = 0; kind < BUILT_IN_KIND_COUNT; kind++) {
        const behaviour_row *row = &behaviour_table[kind];
        assert_null(behaviour_parameter(row, MAX_PARAMETERS));
        for (size_t i = 0; behaviour_parameter(row, i); i++) {
            if (behaviour_parameter(row, i)->type == PARAMETER_NUMBER) {
                check_number_is_stored(kind, behaviour_parameter(row, i));
            }
        }
    }
}

TEST(every_built_in_scene_loads_and_has_a_summary) {
    size_t count = 0;
    for (; throng_builtin_scene_name(count); count++) {
        const char *name = throng_builtin_scene_name(count);
        assert_memory_equal(throng_builtin_scene_text(name), "# ", 2);
#ifndef THRONG_GEOS
        if (strstr(throng_builtin_scene_text(name), "POLYGON")) {
            assert_refused(throng_builtin_scene_text(name), "this build cannot read WKT");
            continue;
        }
#endif
        throng_scene *scene = NULL;
        assert_ok(throng_scene_load(name, NULL, &scene, &error));
        population agents = spawn(scene);
        assert_true(agents.count > 0);
        population_destroy(&agents);
    }
    assert_true(count >= 2);
    assert_null(throng_builtin_scene_name(count + 1));
}

TEST(json_aliases_and_merge_keys_are_yaml_too) {
    const char *plain = "groups: [{name: a, radius: 2, agents: [position: [1, 2]]},\n"
                        "         {name: b, radius: 2, agents: [position: [1, 2]]}]";
    assert_same_agents(spawn(parse(plain)),
                       spawn(parse("---\ngroups:\n"
                                   "- &first {name: a, radius: 2, agents: [position: [1, 2]]}\n"
                                   "- {<<: *first, name: b}\n---\n")));
    assert_same_agents(
        spawn(parse(plain)),
        spawn(parse(
            "{\n\t\"groups\":[{\"name\":\"a\",\"radius\":2,\"agents\":[{\"position\":[1,2]}]},"
            "\n\t{\"name\":\"b\",\"radius\":2.0,\"agents\":[{\"position\":[1,2]}]}]}")));
}

TEST(merged_places_keep_their_order) {
    throng_scene *scene =
        parse("groups: []\nlines: {a: &l {from: [0, 0], to: [1, 1]}, <<: {b: *l, c: *l}}");
    assert_true(*scene->lines[0].name == 'a' && *scene->lines[1].name == 'b');
    throng_scene_destroy(scene);
}

TEST(paths_start_from_the_scene_file) {
    assert_int_equal(mkdir("flock3d", 0700), 0);
    write_text("flock3d/scène.yaml", "groups: [{name: a, agents: départ.csv}]");
    write_text("flock3d/départ.csv", "x,y\n1,2\n");
    throng_scene *scene = NULL;
    assert_ok(throng_scene_load("flock3d/scène.yaml", NULL, &scene, &error));
    assert_int_equal(scene->agent_count, 1);
    throng_scene_destroy(scene);

    /* A folder does not hide the built-in scene of its name. */
    assert_ok(throng_scene_load("flock3d", NULL, &scene, &error));
    assert_int_equal(scene->agent_count, 100000);
    throng_scene_destroy(scene);
}

static double origin_x(const char *text) {
    throng_scene *scene = parse(text);
    double x = scene->origin[0];
    throng_scene_destroy(scene);
    return x;
}

TEST(the_origin_moves_only_for_a_crowd_far_from_zero) {
    assert_true(origin_x("groups: [{name: a, agents: [position: [300, 0]]}]") == 0);
    assert_true(origin_x("world: {min: [0, 0], max: [9000, 1]}\ngroups: []") == 0);
    assert_true(origin_x("groups:\n- {name: a, agents: [position: [1e6, 0]]}\n"
                         "- {name: b, count: 9, spawn: {box: {min: [0, 0], max: [5, 5]}}}") == 0);
    assert_near(origin_x("world: {min: [5268000, 0], max: [5268100, 1]}\ngroups: []"), 5268050, 32);
    assert_near(origin_x("groups: [{name: a, agents: [position: [0, 0], position: [4e5, 0],\n"
                         "                            position: [400001, 0]]}]"),
                4e5, 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_reach_the_info),
        cmocka_unit_test(fall_backs_become_tiers_with_their_defaults),
        cmocka_unit_test(targets_are_resolved),
        cmocka_unit_test(listed_agents_are_wrapped_and_given_a_facing),
        cmocka_unit_test(shapes_cover_obstacles_paths_and_targets),
        cmocka_unit_test(every_number_in_the_table_can_be_set),
        cmocka_unit_test(every_built_in_scene_loads_and_has_a_summary),
        cmocka_unit_test(json_aliases_and_merge_keys_are_yaml_too),
        cmocka_unit_test(merged_places_keep_their_order),
        cmocka_unit_test(paths_start_from_the_scene_file),
        cmocka_unit_test(the_origin_moves_only_for_a_crowd_far_from_zero),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
