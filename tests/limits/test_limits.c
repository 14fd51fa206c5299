/* Each limit refuses what is just past it, and says which it is. bench/loading times the same. */
#include "../scene/scene_testing.h"

#include "scene/scene_limits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TEN(text) text text text text text text text text text text
#define WORLD "world: {min: [0, 0], max: [100, 100]}\n"
#define NOBODY_AT_ALL "groups: [{name: a, agents: []}]\n"
#define WALKER "groups: [{name: a, count: 1, behaviours: [navigate: {target: [50, 50]}]}]\n"

/* `part` stands between `start` and `end` so many times, with its number for each #. */
typedef struct excess {
    const char *start, *part;
    int times;
    const char *end;
    const char *message;
} excess;

static char *text_of(excess input) {
    size_t marks = 0;
    for (const char *at = input.part; *at; at++) {
        marks += *at == '#';
    }
    size_t each = strlen(input.part) + 8 * marks;
    char *text = malloc(strlen(input.start) + each * (size_t)input.times + strlen(input.end) + 1);
    assert_non_null(text);
    char *next = stpcpy(text, input.start);
    for (int number = 0; number < input.times; number++) {
        for (const char *at = input.part; *at; at++) {
            *next = *at;
            next += *at == '#' ? snprintf(next, 9, "%d", number) : 1;
        }
    }
    (void)stpcpy(next, input.end);
    return text;
}

static void write_excess(const char *name, excess input) {
    char *text = text_of(input);
    write_text(name, text);
    free(text);
}

static void assert_excess_refused(excess input) {
    char *text = text_of(input);
    assert_refused(text, input.message);
    free(text);
}

TEST(what_a_scene_lists_is_limited) {
    static const excess cases[] = {
        {WORLD "groups:\n", "- {name: g#, count: 1000001}\n", 100, "",
         "agents to 100000100, above the limit of 100000000"},
        {"groups: [", "a,", MAX_GROUPS + 1, "]", "more groups than the limit of 10000"},
        {"groups: [{name: a, agents: [], behaviours: [", "cohesion,", 65, "]}]",
         "more behaviours than the limit of 64"},
        {"groups:\n- {name: a, agents: [], behaviours: &b [&c cohesion, *c, *c, *c, *c, *c, *c, "
         "*c, *c, *c, *c]}\n",
         "- {name: g#, agents: [], behaviours: *b}\n", MAX_BEHAVIOURS_IN_ALL / 11, "",
         "behaviours of all groups above the limit of 100000"},
        {NOBODY_AT_ALL "obstacles: [", "a,", MAX_OBSTACLES + 1, "]",
         "more obstacles than the limit of 1000000"},
        {NOBODY_AT_ALL "exits: {", "e#,", MAX_PLACES + 1, "}", "than the limit of 10000"},
        {NOBODY_AT_ALL "areas: {", "a#,", MAX_PLACES + 1, "}", "than the limit of 10000"},
        {NOBODY_AT_ALL "doors: {", "d#,", MAX_PLACES + 1, "}", "than the limit of 10000"},
        {NOBODY_AT_ALL "sources: {", "s#,", MAX_PLACES + 1, "}", "than the limit of 10000"},
        {NOBODY_AT_ALL "lines: {", "l#,", MAX_LINES + 1, "}", "more lines than the limit of 1000"},
        {WORLD "groups: [name: a]\nsources:\n", "  s#: {group: a, rate: 51200}\n", 65, "",
         "all sources make in a step above the limit of 65536"},
        {NOBODY_AT_ALL "doors:\n",
         "  d#: {from: [0, #], to: [1, #], schedule: [{at: #, open: false}]}\n", MAX_DOOR_LAYOUTS,
         "", "more sets of closed doors than the limit of 1024"},
        {NOBODY_AT_ALL "doors: {d: {schedule: [", "a,", MAX_DOOR_CHANGES + 1, "]}}",
         "more entries than the limit of 100000"},
        {NOBODY_AT_ALL "walkable: [", "[0, 0],", MAX_LISTED_CORNERS + 1, "]",
         "more corners than the limit of 10000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_excess_refused(cases[i]);
    }
}

TEST(what_yaml_can_multiply_is_limited) {
    static const excess cases[] = {
        {"groups: ", "[", MAX_NESTING + 1, "", "nested deeper than the limit of 200"},
        {"groups:\n", "- ", MAX_NESTING + 1, "a", "nested deeper than the limit of 200"},
        {"behaviours: ", "[otherwise: ", MAX_NESTING / 2 + 1, "", "deeper than the limit of 200"},
        {"a: &a [x]\n", "a: &a [*a, *a, *a, *a]\n", 20, "",
         "more values than the limit of 8000000"},
        {TEN(TEN("[")) TEN("[[[[[[[[["), "a,", MAX_DEPTHS / 190 + 1, "",
         "add up to more than the limit of 80000000"},
        {"[", "&# a,", MAX_ANCHORS + 1, "]", "more anchors than the limit of 1000000"},
        {"", "%TAG !a#! x\n", MAX_DIRECTIVES + 1, "---", "directives than the limit of 100"},
        {"", "%TAG !a#! x\xC2\x85", MAX_DIRECTIVES + 1, "---", "directives than the limit"},
        {"", "%TAG !a#! x\u2028", MAX_DIRECTIVES + 1, "---", "directives than the limit"},
        {"<<: {", "k#: 1,", MAX_MERGED_KEYS + 1, "}", "at most 100 keys"},
        {"- &a ", "sixteen letters ", 1024,
         "\n- &a [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]\n- &a [*a, *a, *a, *a, *a, *a, *a, *a, "
         "*a, *a]\n- &a [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]\n- &a [*a, *a, *a, *a, *a, *a, "
         "*a, *a, *a, *a]\n",
         "aliases repeat more text than the limit of 128 MiB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_excess_refused(cases[i]);
    }
}

TEST(scaling_is_limited) {
    throng_scene_options options = THRONG_INIT(throng_scene_options);
    options.agents = &(uint32_t){MAX_AGENTS + 1};
    assert_contains(refusal_with(WORLD WALKER, &options).message, "the limit is 100000000");
}

TEST(tables_are_limited) {
    static const char reads[] = "groups: [{name: a, agents: a.csv}, {name: b, agents: ./a.csv}]";
    write_excess("a.csv", (excess){"x,y\n", "1\n", MAX_TABLE_ROWS + 1, "", NULL});
    assert_refused(reads, "rows of the scene's tables above the limit of 20000000");
    write_excess("a.csv", (excess){"x,y\n", "1,", 1025, "", NULL});
    assert_refused(reads, "more columns than the limit of 1024");
    assert_int_equal(truncate("a.csv", MAX_TABLE_BYTES + 1), 0);
    assert_refused(reads, "larger than the limit of 1024 MiB");
}

TEST(groups_that_name_one_table_share_it) {
    write_excess("a.csv", (excess){"x,y\n", "#,2\n", 10001, "", NULL});
    excess groups = {"groups:\n", "- {name: g#, agents: a.csv}\n", MAX_GROUPS, "",
                     "above the limit of 100000000"};
    assert_excess_refused(groups);

    /* Their agents are scaled once, and checked though the first group's need not be. */
    throng_scene_options options = THRONG_INIT(throng_scene_options);
    options.agents = &(uint32_t){6};
    write_text("a.csv", "x,y\n1,2\n");
    static const char scene[] = WORLD "groups: [{name: a, agents: a.csv, driven: true}, {name: b, "
                                      "agents: a.csv}, {name: c, count: 1}]\n";
    population agents = spawn(parse_with(scene, &options));
    assert_near(agents.agents[0].position[1], 4, 0);
    assert_near(agents.agents[1].position[1], 4, 0);
    population_destroy(&agents);
    assert_excess_refused((excess){scene, "", 0, "obstacles: [sphere: {centre: [1, 2], radius: 1}]",
                                   "agent 1 starts inside an obstacle"});
}

TEST(a_file_counts_each_time_that_it_is_named) {
    excess naming = {
        NOBODY_AT_ALL "obstacles:\n", "- polygon: a.wkt\n", 1001, "",
        "obstacles.1000.polygon: brings the scene's vertices above the limit of 4000000"};
    write_excess("a.wkt", (excess){"POLYGON((", "# 0,", 4000, "0 0))", NULL});
    assert_excess_refused(naming);
    assert_excess_refused(
        (excess){WALKER "obstacles:\n", naming.part, 126, "",
                 "navigate: the walls have 504000 edges, above the limit of 500000"});
    write_excess("a.wkt", (excess){"", " ", MAX_SHAPE_BYTES_IN_ALL / 1000, "POLYGON EMPTY", NULL});
    naming.message = "WKT and map files above the limit of 256 MiB";
    assert_excess_refused(naming);
}

/* As a map's features come, with a column for each tag that any of them has. */
TEST(the_other_columns_of_a_plan_are_not_vertices) {
    char *header = text_of((excess){"", "building:tag_#,", 1000, "geometry\n", NULL});
    char *row = text_of((excess){"", ",", 1000, "\"POLYGON ((0 0, 1 0, 0 1, 0 0))\"\n", NULL});
    write_excess("a.csv", (excess){header, row, MAX_ROUTED_WALLS / 1000 + 1, "", NULL});
    free(header);
    free(row);
    throng_scene *scene = parse(WORLD WALKER "obstacles: [polygon: a.csv]");
    assert_int_equal(scene->obstacles->outlines.rings->count, 3);
    throng_scene_destroy(scene);
}

TEST(the_files_of_a_scene_are_limited) {
    for (int i = 0; i <= MAX_FILES; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "t%d", i);
        write_text(name, "");
    }
    assert_excess_refused((excess){"walkable: t10000\ngroups:\n", "- {name: g#, agents: t#}\n",
                                   MAX_FILES, "", "more files than the limit of 10000"});
}

TEST(maps_and_wkt_are_limited) {
    write_text("a.map", "type octile\nheight 8193\nwidth 1\nmap\n");
    assert_refused(NOBODY_AT_ALL "walkable: a.map", "from 1 to 8192");
    write_text("a.wkt", "POLYGON((0 0,1 0,0 1))");
    throng_scene_destroy(parse(NOBODY_AT_ALL "walkable: a.wkt")); /* or skip, without GEOS */
    write_excess("a.wkt", (excess){"", "GEOMETRYCOLLECTION(", MAX_NESTING + 1, "", NULL});
    assert_refused(NOBODY_AT_ALL "walkable: a.wkt", "nested deeper than the limit of 200");
    write_excess("a.wkt", (excess){"MULTIPOLYGON(",
                                   "((# -1,#.5 -1,#.5 999,# 999)),((-1 #,-1 #.5,999 #.5,999 #)),",
                                   251, "((0 0,1 0,0 1)))", NULL});
    assert_refused(NOBODY_AT_ALL "walkable: a.wkt", "cross more often than the limit of 250000");
}

TEST(routes_are_limited) {
    write_excess("a.csv", (excess){"x,y,target_x,target_y\n", "0,0,#,1\n", 1001, "", NULL});
    assert_excess_refused(
        (excess){"groups: [{name: a, agents: a.csv, behaviours: [navigate]}]\ndoors:\n",
                 "  d#: {from: [0, #], to: [1, #], schedule: [{at: #, open: false}]}\n", 1000, "",
                 "brings the routes above the limit of 1000000"});

    write_excess("a.csv", (excess){"x,y,target_x,target_y\n", "0,0,#,1\n", 50000, "", NULL});
    assert_excess_refused((excess){
        "groups: [{name: a, agents: a.csv, behaviours: [navigate]}]\nobstacles:\n",
        "- sphere: {centre: [#0, 9], radius: 1}\n", 100, "", "above the limit of 1024 MiB"});

    /* A world that wraps has its walls nine times. */
    assert_excess_refused((excess){"world: {min: [0, 0], max: [99, 99], edges: wrap}\n" WALKER
                                   "obstacles: [&b {box: {min: [0, 0], max: [1, 1]}}",
                                   ",*b", MAX_ROUTED_WALLS / 36, "]",
                                   "above the limit of 500000 for finding routes"});
}

TEST(walls_far_finer_than_a_body_get_no_routes) {
    text_builder text = {0};
    append(&text, WORLD WALKER "obstacles: [polygon: [");
    for (int i = 0; i < 1100; i++) {
        append(&text, "[%.12f, %.12f],", 0.01 * cos(i * M_PI / 550), 0.01 * sin(i * M_PI / 550));
    }
    append(&text, "]]");
    assert_refused(text.data, "too intricate for a body of radius 0.3");
    free(text.data);
}

TEST(hopeless_crowds_are_refused_before_they_are_made) {
    assert_refused(WORLD "groups: [{name: a, count: 72500, solid: true, radius: 0.2}]",
                   "about 72250 would");
    assert_refused("groups: [{name: a, count: 1e8, solid: true, radius: 0.2, spawn: {box: {min: "
                   "[0, 0], max: [3500, 3500]}}}]",
                   "100000000 solid agents do not fit in the spawn region; about 87");
    assert_excess_refused((excess){
        "groups:\n",
        "- {name: g#, count: 1e7, solid: true, spawn: {box: {min: [#, 0], max: [3000, 3000]}}}\n",
        5, "", "do not fit in the ground that their groups share"});
    assert_refused("groups: [{name: a, count: 1e6, solid: true, radius: 1e-3, spawn: {area: [[0, "
                   "0], [1e4, 1e4], [1e4, 10000.004]]}}]",
                   "in under 1 part in 100 of the region");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_a_scene_lists_is_limited),
        cmocka_unit_test(what_yaml_can_multiply_is_limited),
        cmocka_unit_test(scaling_is_limited),
        cmocka_unit_test(tables_are_limited),
        cmocka_unit_test(groups_that_name_one_table_share_it),
        cmocka_unit_test(a_file_counts_each_time_that_it_is_named),
        cmocka_unit_test(the_other_columns_of_a_plan_are_not_vertices),
        cmocka_unit_test(the_files_of_a_scene_are_limited),
        cmocka_unit_test(maps_and_wkt_are_limited),
        cmocka_unit_test(routes_are_limited),
        cmocka_unit_test(walls_far_finer_than_a_body_get_no_routes),
        cmocka_unit_test(hopeless_crowds_are_refused_before_they_are_made),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
