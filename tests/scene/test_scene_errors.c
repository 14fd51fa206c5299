/* Bad scenes are refused, with the place and the cause. */
#include "scene_testing.h"

#include <string.h>
#include <unistd.h>

#define GROUP "groups:\n- name: a\n  agents: [position: [0, 0]]\n"
#define BEHAVIOURS GROUP "  behaviours:\n"
#define COUNTED "groups:\n- name: a\n  count: 1\n"

static const bad_input cases[] = {
    {"", "test.yaml:1: expected a scene"},
    {"dt: 1", "expected the key \"groups\""},
    {"groups: [\n", "test.yaml:2: not valid YAML"},
    {"groups:\n\t- name: a", "test.yaml:2: not valid YAML: indent with spaces"},
    {"```yaml\ngroups: []\n```", "remove the lines of backticks"},
    {"// Birds\n{\"groups\": []}", "a comment starts with #"},
    {"dt:\u00A01\ngroups: []", "no-break space"},
    {"groups: []\n---\ngroups: []", "only one YAML document"},
    {"groups: &a [*a]", "anchor &a"},
    {"novelty: 1\nversion: 2", "test.yaml:2: version: version 2 needs a newer Throng"},
    {"groups: []\ndims: 4", "test.yaml:2: dims: expected a whole number from 2 to 3, found \"4\""},
    {"groups: []\ndt: 0", "dt: expected a positive number"},
    {"groups: []\ndt: 1e-10", "dt: expected a positive number"},
    {"groups: []\ndt: .nan", "dt: expected a positive number"},
    {"groups: []\ndt: .inf", "dt: expected a positive number"},
    {"groups: []\ndt: 0,02", "found \"0,02\""},
    {"groups: []\nseed: 18446744073709551616", "seed: expected a whole number"},
    {"dt: 1\ngroups: []\ndt: 2", "test.yaml:3: dt: duplicate key, given first on line 1"},
    {"groups: [{name: a, count: 1.000}]", "with no decimals or thousands separator"},
    {"groups: [{name: a, count: 1,000}]", "groups.a.000: unknown key; a comma ends a value"},
    {"groups: [{name: null, count: 0}]", "in quotes if it is null"},
    {"groups: []\n\u00A0\u00A0dt: 1", "\\u00A0\\u00A0dt: unknown key; replace the no-break space"},
    {"groups: []\ndt: 1\u200B", "found \"1\\u200B\""},
    {"groups: []\nwalkable: \"plans\\hall.wkt\"",
     "test.yaml:2: not valid YAML: a backslash in double"},
    {"{\"groups\": [],\n  // Short steps\n  \"dt\": 1}", "a comment starts with #"},
    {"groups: [{name: \u00E9, count: 0},\n{name: e\u0301, count: 0}]",
     "test.yaml:2: groups.e\u0301.name: duplicate"},
    {"groups: []\nlines:\n  \u00E9: {}\n  e\u0301: {}", "duplicate name, given first on line 3"},
    {"groups: []\nobstacles: [sphere: {centre: [0, 0], center: [1, 1]}]", "center: duplicate key"},
    {"{ // Steps\n\"groups\": []}", "a comment starts with #"},
    {"groups: [{name: '', count: 0}]", "groups.0.name: expected a name"},
    {"groups: []\n<<: {dt: 1,\n     dt: 2}", "test.yaml:3: duplicate key"},
    {"grops: []", "test.yaml:1: grops: unknown key; did you mean \"groups\"?"},
    {"\"\\e[31m\\x9B\": 1", "\\x1B[31m\\u009B: unknown key"},
    {"groups: []\nexits: [a]", "exits: expected a map from names to places"},
    {"groups: []\nworld: {edges: wrap}", "world: expected the key \"min\""},
    {"groups: []\nworld: {edges: warp}", "did you mean \"wrap\"?"},
    {"groups: []\nworld: {edges: [open]}", "one of them per axis"},
    {"groups: []\nworld: {min: [0, 0], max: [1, 0]}", "world.max: expected max to be above min"},
    {"groups: []\nworld: {min: [0, 0, 0], max: [1, 1]}", "world.min: expected 2 numbers"},
    {"groups: []\nworld: {min: [0, 0], max: [1, 2e9]}", "world.max.1: expected a number from"},
    {"groups: []\nobstacles: [{}]", "obstacles.0: expected exactly one of"},
    {"groups: []\nwalkable: gone.wkt", "test.yaml:2: walkable: cannot read gone.wkt"},
    {"groups: []\ndims: 3\nwalkable: a.wkt", "2D only"},
    {"groups: [{name: a}]", "either \"count\" or \"agents\""},
    {"groups: [{name: a, count: -1}]", "groups.a.count: expected a whole number"},
    {"groups: [{name: a, count: 1.5}]", "groups.a.count: expected a whole number"},
    {"groups: [{name: a, count: 6e7}, {name: b, count: 6e7}]", "above the limit of 100000000"},
    {"groups: [{name: a, count: 0, avoidance: orca}]\ndims: 3", "ORCA works in 2D only"},
    {COUNTED, "no world or walkable area to spawn in"},
    {COUNTED "  behaviours: [seek]\n  spawn: {sphere: {centre: [0, 0], radius: 1}}",
     "test.yaml:4: groups.a.behaviours.seek: expected the key \"target\""},
    {COUNTED "  radius: 1\nworld: {min: [0, 0], max: [1, 1], edges: bounce}", "found no place"},
    {GROUP "- name: a", "test.yaml:4: groups.a.name: duplicate group name"},
    {GROUP "  count: 1", "cannot go with \"agents\""},
    {GROUP "  radius: -1", "test.yaml:4: groups.a.radius: expected a positive number"},
    {GROUP "  radius: {min: 2, max: 1}", "at least as much as min"},
    {GROUP "  radius: {mean: 2, max: 1}", "expected the key \"sd\""},
    {GROUP "  solid: maybe", "expected true or false"},
    {GROUP "  preset: cyclist", "pedestrian"},
    {GROUP "  avoidance: {orca: {max_neighbours: 129}}", "from 1 to 128"},
    {GROUP "  behaviours: []\n  behaviors: []", "duplicate key"},
    {GROUP "world: {min: [1, 1], max: [2, 2], edges: bounce}", "agent 0 starts outside the world"},
    {GROUP "obstacles: [sphere: {centre: [0, 1], radius: 2}]",
     "test.yaml:3: groups.a.agents.0: agent 0 starts inside an obstacle"},
    {GROUP "obstacles: [box: {min: [9, -1], max: [11, 1]}]\n"
           "world: {min: [0, 0], max: [10, 10], edges: wrap}",
     "inside an obstacle"},
    {"groups: [{name: a, agents: [{position: [0, 0], facing: [0, 0]}]}]", "facing of zero"},
    {BEHAVIOURS "  - seperation", "did you mean \"separation\"?"},
    {BEHAVIOURS "  - navigate: {to: out}", "unknown exit \"out\""},
    {BEHAVIOURS "  - seek", "agent 0 has no \"target\" of its own, and seek on line 5"},
    {BEHAVIOURS "  - seek:\n    target: a", "parameters indented"},
    {BEHAVIOURS "  - seek: {target:a}", "a space after the colon"},
    {BEHAVIOURS "  - seek: {target: b}", "seek.target: unknown group \"b\""},
    {BEHAVIOURS "  - seek: {target: {agent: 1}}", "there is no agent 1"},
    {BEHAVIOURS "  - cohesion: {half_angle: 9}", "did you mean \"half_angle_deg\"?"},
    {BEHAVIOURS "  - cohesion: {among: []}", "one or more groups"},
    {BEHAVIOURS "  - arrive: {target: a, slow_radius: 0}", "slow_radius: expected a positive"},
    {BEHAVIOURS "  - hide: {target: a, evade: {weight: 1}}", "hide.evade.weight: unknown key"},
    {BEHAVIOURS "  - follow_path: {path: []}", "one or more points"},
    {BEHAVIOURS "  - follow_path: {path: [[0, 0]], direction: 0}", "expected 1 or -1"},
    {BEHAVIOURS "  - interpose: {between: [a]}", "two targets"},
    {BEHAVIOURS "  - move", "expected the key \"velocity\""},
    {BEHAVIOURS "  - zoned_arrival: {target: a, arrival_distance: 5}", "to exceed"},
    {BEHAVIOURS "  - wall_avoidance: {look: hiding_spot}", "needs a hide"},
    {BEHAVIOURS "  - otherwise: [cohesion]\n  - cohesion", "must be the last"},
    {BEHAVIOURS "  - cohesion\n  - otherwise: []", "one or more behaviours"},
};

TEST(each_mistake_has_its_message) {
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(cases[i].text, cases[i].message);
    }
}

TEST(files_that_are_no_scenes_are_refused) {
    write_bytes("binary.yaml", "PK\3\4\0\0\0", 7);
    write_bytes("nul.yaml", "groups: []\ndt: 1\0\n", 18);
    write_text("mixed.yaml", "groups: []\n# Größe\n# caf\xE9");
    write_text("typo.yaml", "groups: [{name: a, agents: Mixed.yml}]");
    write_text("huge.yaml", "");
    assert_int_equal(truncate("huge.yaml", 129 << 20), 0);
    static const bad_input sources[] = {
        {"flok3d", "did you mean \"flock3d\"?"},
        {".", "cannot read ."},
        {"/dev/zero", "a device, not a file"},
        {"binary.yaml", "expected text, found an archive or a workbook"},
        {"nul.yaml", "nul.yaml:2: expected text"},
        {"mixed.yaml", "mixed.yaml:3: this line is not in UTF-8"},
        {"typo.yaml", "typo.yaml:1: groups.a.agents: cannot read Mixed.yml: no such file; did you "
                      "mean \"mixed.yaml\"?"},
        {"huge.yaml", "larger than the limit of 128 MiB"},
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        throng_scene *scene = NULL;
        throng_error error;
        assert_int_equal(throng_scene_load(sources[i].text, NULL, &scene, &error),
                         THRONG_ERROR_INPUT);
        assert_contains(error.message, sources[i].message);
        assert_int_equal(throng_scene_load(sources[i].text, NULL, &scene, NULL),
                         THRONG_ERROR_INPUT);
        assert_null(scene);
    }
}

TEST(a_mistyped_scene_is_read_or_refused_with_a_line) {
    static const char original[] =
        "world: {min: [0, 0], max: [9, 9], edges: [wrap, bounce]}\n"
        "obstacles: [sphere: {centre: [5, 5], radius: 1}, box: {min: [1, 1], max: [2, 2]}]\n"
        "groups:\n"
        "- {name: b, agents: [{position: [3, 3], target: [1, 1]}], behaviours: &x [seek]}\n"
        "- name: a\n  count: 9\n  radius: {mean: 0.2, sd: 0.1}\n  behaviours:\n"
        "  - hide: {target: {agent: 0}, evade: {max_accel: 1}}\n"
        "  - otherwise: [cohesion: {among: [a, b]}, follow_path: {path: [[1, 2]]}]\n";
    static const char typed[] = " \n\t-:,[]{}#&*'\"~a0.\x1B";
    uint64_t seed = 1;
    int refused = 0;
    for (int trial = 0; trial < 3000; trial++) {
        char text[sizeof original];
        memcpy(text, original, sizeof text);
        text[2 + random_below(&seed, sizeof text - 3)] = typed[random_below(&seed, sizeof typed)];
        throng_scene *scene = NULL;
        throng_error error;
        if (throng_scene_parse(text, strlen(text), "t", NULL, &scene, &error) != THRONG_OK) {
            assert_true(strncmp(error.message, "t:", 2) == 0 && error.message[2] != ' ');
            assert_null(strpbrk(error.message, "\n\t\x1B"));
            refused++;
        }
        throng_scene_destroy(scene);
    }
    assert_between(refused, 1500, 2999);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_has_its_message),
        cmocka_unit_test(files_that_are_no_scenes_are_refused),
        cmocka_unit_test(a_mistyped_scene_is_read_or_refused_with_a_line),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
