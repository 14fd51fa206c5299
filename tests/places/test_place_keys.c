/* Reading exits, sources, lines, areas and delays. */
#include "scene/scene_testing.h"

#include "scene/places.h"

#define BOX "box: {min: [0, 0], max: [1, 1]}"
#define NOBODY_IN "groups: []\n"
#define SOURCE "groups: [{name: people, count: 0}]\nsources:\n  s: {" BOX ", "

TEST(each_mistake_has_its_message) {
    static const bad_input mistakes[] = {
        {NOBODY_IN "exits: {a: {}}", "exits.a: expected exactly one of box, sphere and polygon"},
        {NOBODY_IN "exits:\n  a: {" BOX "}\n  a: {" BOX "}",
         "duplicate name, given first on line 3"},
        {NOBODY_IN "exits: {a: {bx: 1}}", "did you mean \"box\"?"},
        {"exits: {north: {" BOX "}}\ngroups: [{name: a, agents: [], exits: [nort]}]",
         "test.yaml:2: groups.a.exits.0: unknown exit \"nort\"; did you mean \"north\"?"},
        {"groups: [{name: a, agents: [], exits: north}]", "the scene has no \"exits\""},
        {NOBODY_IN "lines: {l: {from: [1, 1], to: [1, 1]}}", "a point other than \"from\""},
        {NOBODY_IN "dims: 3\nlines: {l: {}}", "lines.l: works in 2D only"},
        {NOBODY_IN "areas: {a: {" BOX ", start: 5, end: 5}}", "end: expected a time after start"},
        {NOBODY_IN "stall_time: 0", "stall_time: expected a positive number"},
        {"groups: [{name: a, agents: [], start_delay: -1}]", "expected a number from 0"},
        {"groups: [{name: a, agents: [], start_delay: 1e6}]", "above the limit of 16777216"},
        {SOURCE "group: people}", "expected the key \"rate\""},
        {SOURCE "group: poeple, rate: 1}", "did you mean \"people\"?"},
        {SOURCE "group: people, rate: 1e6}", "20000 agents in a step, above the limit of 1024"},
        {SOURCE "group: people, rate: 1, speed: 1, velocity: [1, 0]}", "expected either"},
        {SOURCE "group: people, rate: 1}\nobstacles: [sphere: {centre: [0, 0], radius: 2}]",
         "test.yaml:3: sources.s: found no place in the region"},
        {"groups: [name: a]\nsources: {s: {group: a, rate: 1}}", "expected a box, sphere or area"},
        {"groups: [{name: a, agents: [{position: [0, 0], target: [1, 1]}], behaviours: [seek]}]\n"
         "sources: {s: {group: a, rate: 1, " BOX "}}",
         "seek names no target"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        assert_refused(mistakes[i].text, mistakes[i].message);
    }
}

TEST(a_host_gets_the_name_and_shape_of_each_place) {
    throng_scene *scene =
        parse(SOURCE "group: people, rate: 1}\n"
                     "exits: {e: {" BOX "}, f: {sphere: {centre: [1, 2], radius: 3}}}\n"
                     "lines: {l: {from: [0, 0], to: [0, 1]}}\n"
                     "areas: {a: {" BOX "}}");
    static const struct {
        throng_place_kind kind;
        throng_shape_role role;
        throng_shape_form form;
        const char *name;
    } expected[] = {
        {THRONG_PLACE_EXIT, THRONG_ROLE_EXIT, THRONG_FORM_BOX, "e"},
        {THRONG_PLACE_EXIT, THRONG_ROLE_EXIT, THRONG_FORM_SPHERE, "f"},
        {THRONG_PLACE_SOURCE, THRONG_ROLE_SOURCE, THRONG_FORM_BOX, "s"},
        {THRONG_PLACE_LINE, THRONG_ROLE_LINE, THRONG_FORM_POLYLINE, "l"},
        {THRONG_PLACE_AREA, THRONG_ROLE_AREA, THRONG_FORM_BOX, "a"},
    };
    throng_shape shape = THRONG_INIT(throng_shape);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_true(throng_scene_get_shape(scene, i, &shape));
        assert_int_equal(shape.role, expected[i].role);
        assert_int_equal(shape.form, expected[i].form);
        assert_string_equal(throng_scene_place_name(scene, expected[i].kind, (uint32_t)shape.place),
                            expected[i].name);
    }
    assert_false(throng_scene_get_shape(scene, COUNT_OF(expected), &shape));
    assert_null(throng_scene_place_name(scene, THRONG_PLACE_LINE, 1));
    throng_scene_destroy(scene);
}

TEST(an_area_knows_its_size) {
    throng_scene *scene =
        parse(NOBODY_IN "dims: 3\nareas: {a: {sphere: {centre: [0, 0, 0], radius: 3}}}");
    assert_near(scene->areas[0].size, 36 * M_PI, 1e-9);
    throng_scene_destroy(scene);
#ifdef THRONG_GEOS
    scene = parse(NOBODY_IN "areas: {a: 'POLYGON ((0 0, 8 0, 0 8), (1 1, 3 1, 3 2, 1 2))'}");
    assert_near(scene->areas[0].size, 30, 1e-9);
    throng_scene_destroy(scene);
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_has_its_message),
        cmocka_unit_test(a_host_gets_the_name_and_shape_of_each_place),
        cmocka_unit_test(an_area_knows_its_size),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
