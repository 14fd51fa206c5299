/* Polygons, walkable areas and grid maps. */
#include "scene_testing.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static throng_scene *parse_filled(const char *before, const char *wkt, const char *after) {
    text_builder text = {0};
    append(&text, "%s\"%s\"%s", before, wkt, after);
    throng_scene *scene = parse(text.data);
    free(text.data);
    return scene;
}

static throng_scene *parse_walkable(const char *wkt) {
    return parse_filled("groups: []\nwalkable: ", wkt, "");
}

/* Positive where the rings run anticlockwise. */
static double signed_area(const scene_outlines *outlines) {
    double twice = 0;
    for (const scene_points *ring = outlines->rings; ring < outlines->rings + outlines->count;
         ring++) {
        for (size_t i = 0; i < ring->count; i++) {
            const double *next = ring->at[(i + 1) % ring->count];
            twice += (ring->at[i][0] - ring->at[0][0]) * (next[1] - ring->at[i][1]) -
                     (ring->at[i][1] - ring->at[0][1]) * (next[0] - ring->at[i][0]);
        }
    }
    return twice / 2;
}

TEST(one_shape_gives_one_ring_however_it_is_written) {
    static const char *const forms[] = {
        "POLYGON ((0 0, 4 0, 4 2, 0 2, 0 0))",
        "POLYGON ((4 2, 4 0, 0 0, 0 2, 4 2))",
        "polygon((4 0,4 2,0 2,0 0))",
        "SRID=25832;POLYGON Z ((0 2 7, 4 2 7, 4 1 7, 4 0 7, 4 0 7, 0 0 7))",
        "MULTIPOLYGON (((0 0, 3 0, 3 2, 0 2, 0 0)), ((1 0, 1 2, 4 2, 4 0)))",
        ("GEOMETRYCOLLECTION(GEOMETRYCOLLECTION (POLYGON ((0 0, 2 0, 2 2, 0 2)), POLYGON EMPTY), "
         "POLYGON ((2 0, 4 0, 4 2, 2 2)))"),
        "POLYGON ((0 0, 4 0, 4.0000000001 0.0000000001, 4 2, 0 2))",
    };
    static const double anticlockwise[4][3] = {{0, 0}, {4, 0}, {4, 2}, {0, 2}};
    static const double clockwise[4][3] = {{0, 0}, {0, 2}, {4, 2}, {4, 0}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        throng_scene *room = parse_walkable(forms[i]);
        assert_true(room->walkable.count == 1 && room->walkable.rings[0].count == 4);
        assert_memory_equal(room->walkable.rings[0].at, anticlockwise, sizeof anticlockwise);
        throng_scene_destroy(room);

        throng_scene *block = parse_filled("groups: []\nobstacles: [polygon: ", forms[i], "]");
        const scene_outlines *outlines = &block->obstacles[0].outlines;
        assert_true(outlines->count == 1 && outlines->rings[0].count == 4);
        for (size_t corner = 0; corner < 4; corner++) {
            assert_near(outlines->rings[0].at[corner][0], clockwise[corner][0], 1e-9);
            assert_near(outlines->rings[0].at[corner][1], clockwise[corner][1], 1e-9);
        }
        throng_scene_destroy(block);
    }
}

TEST(a_plan_in_map_coordinates_keeps_its_holes_and_its_detail) {
    write_text("plan (1).wkt", "\xEF\xBB\xBFPOLYGON (\r\n(395000 5268000, 395010 5268000, "
                               "395010 5268010, 395000 5268010),\r\n(395001 5268001, "
                               "395001.125 5268001, 395001.125 5268003, 395001 5268003))\r\n");
    throng_scene *scene = parse_walkable("plan (1).wkt");
    assert_int_equal(scene->walkable.count, 2);
    assert_near(signed_area(&scene->walkable), 99.75, 1e-9);
    assert_near(scene->origin[1], 5268005, 32);
    throng_scene_destroy(scene);
}

TEST(bad_geometry_is_refused_with_the_reason) {
    static const bad_input cases[] = {
        {"POLYGON ((0 0, 2 2, 2 0, 0 2))",
         "test.yaml:2: walkable: plan:1: invalid polygon: Self-intersection at (1, 1)"},
        {"POLYGON ((0 0, 1 0, 1 1), (5 5, 6 5, 6 6))", "Hole lies outside shell"},
        {"POLYGON ((0 0, 1 0, nan 1))",
         "plan:1: not valid WKT: expected a number from -1e9 to 1e9, found \"nan\""},
        {"POLYGON ((0 0, 1 0, 1 1e10))", "from -1e9 to 1e9"},
        {"POLYGON ((0 0, 1 0, 1 1)", "never closed"},
        {"POLYGON ((0 0, 1 0, one 1))", "not valid WKT"},
        {"POLYGON ((0 0, 1 0, 1 1))\nPOLYGON ((5 5, 6 5, 6 6))",
         "plan:2: not valid WKT: expected nothing after"},
        {"POLYGON ((0 0, 1e-8 0, 0 1e-8))", "too small"},
        {"MULTIPOLYGON (((0 0, 9 0, 9 9)),\n((20 0, 29 0,\n29 9,\n21 1,\n22 0.5,\n20 9)))",
         "plan:4: invalid polygon: Self-inter"},
        {"POLYGON ((0 0,\n4 0 4 2,\n0 2))",
         "plan:2: not valid WKT: the point (4, 0) has 4 numbers"},
        {"POLYGON ((0,5 0,5, 4 0, 4 2))", "decimal points in numbers"},
        {"POLYGON (0 0, 4 0, 4 2)", "to open a ring"},
        {"POLYGON ((0 0, 4 0, 4 0, 0 0))", "fewer than three corners"},
        {"POLYGON ((0 0, 4 0, 4 2))\n\nThe hall", "plan:3: not valid WKT: expected nothing after"},
        {"WKT,id\n\"POLYGON ((0 0, 4 0, 4 2))\",1\nPOINT (1 1),2",
         "plan:3: not valid WKT: expected POLYGON"},
        {"type octile\nheight 1\nheight 2\nwidth 1\nmap\n.", "plan:3: duplicate height"},
        {"type octile\nheight 1.5\nwidth 1\nmap\n.", "plan:2: height: expected a size"},
        {"POLYGON EMPTY", "empty geometry"},
        {"LINESTRING (0 0, 1 1)", "or GEOMETRYCOLLECTION, found \"LINESTRING\""},
        {"", "found nothing"},
        {"type octile\nwidth 2\nmap\n..", "plan:3: expected the lines"},
        {"type octile\nheight 1\nwidth 99999\nmap\n..", "plan:3: width: expected a size"},
        {"type octile\nheight 2\nwidth 2\nmap\n..\n.",
         "plan:6: expected a row of 2 cells, found 1"},
        {"type octile\nheight 2\nwidth 2\nmap\n..\n", "expected 2 rows"},
        {"type octile\nheight 1\nwidth 2\nmap\n.?", "in column 2, found \"?\""},
        {"type octile\nheight 1\nwidth 2\nmap\n@W", "no cell of the map is passable"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text("plan", cases[i].text);
        assert_refused("groups: []\nwalkable: plan", cases[i].message);
    }
}

TEST(the_limit_on_vertices_is_for_the_whole_scene) {
    enum {
        WIDTH = 1000
    };
    text_builder map = {0};
    append(&map, "type octile\nheight %d\nwidth %d\nmap\n", WIDTH, WIDTH);
    char row[WIDTH + 1] = "";
    for (int y = 0; y < WIDTH; y++) {
        for (int x = 0; x < WIDTH; x++) {
            row[x] = x % 2 || y % 2 ? '@' : '.';
        }
        append(&map, "%s\n", row);
    }
    write_text("tiles.map", map.data);
    free(map.data);
    assert_refused("groups: []\nobstacles: [&a {polygon: tiles.map}, *a, *a, *a, *a]",
                   "obstacles.4.polygon: brings the scene's vertices above the limit");
}

#define RING "\"POLYGON ((0 0, 9 0, 9 9, 0 9), (3 3, 6 3, 6 6, 3 6))\""
#define AGENTS "\ngroups: [{name: a, agents: [position: [0.1, 3], position: [4, 4]]}]"

TEST(a_start_in_a_wall_names_the_agent) {
    assert_refused("walkable: " RING AGENTS, "agent 1 starts outside the walkable area, at (4, 4)");
    assert_refused("obstacles: [polygon: " RING "]" AGENTS, "agent 0 starts inside an obstacle");
}

TEST(a_spawn_area_is_filled_evenly) {
    population agents = spawn(parse("groups: [{name: a, count: 7200, spawn: {area: " RING "}}]"));
    int counts[9] = {0};
    for (uint32_t i = 0; i < agents.count; i++) {
        const double *at = agents.agents[i].position;
        assert_true(at[0] >= 0 && at[0] < 9 && at[1] >= 0 && at[1] < 9);
        counts[3 * (int)(at[0] / 3) + (int)(at[1] / 3)]++;
    }
    for (int i = 0; i < 9; i++) {
        assert_near(counts[i], i == 4 ? 0 : 900, i == 4 ? 0 : 120);
    }
    population_destroy(&agents);
}

TEST(a_thin_slanting_street_is_found) {
    population agents =
        spawn(parse_filled("groups: [{name: a, count: 200, radius: 0.25}]\nwalkable: ",
                           "POLYGON ((0 0, 9000 9000, 9000 9001, 0 1))", ""));
    for (uint32_t i = 0; i < agents.count; i++) {
        const double *at = agents.agents[i].position;
        assert_between(at[1] - at[0], 0.25 * sqrt(2), 1 - 0.25 * sqrt(2));
    }
    population_destroy(&agents);
}

enum {
    SIDE = 12
};

static void check_map(char cells[SIDE][SIDE + 1]) {
    text_builder text = {0};
    append(&text, "type octile\r\nheight %d\r\nwidth %d\r\nmap", SIDE, SIDE);
    int passable = 0;
    for (int y = 0; y < SIDE; y++) {
        append(&text, "\r\n%s", cells[y]);
        for (int x = 0; x < SIDE; x++) {
            passable += strchr(".GS", cells[y][x]) != NULL;
        }
    }
    write_text("random.map", text.data);
    free(text.data);

    throng_scene *scene = parse("walkable: random.map\ngroups: [{name: a, count: 200}]");
    assert_true(signed_area(&scene->walkable) == passable);
    for (size_t r = 0; r < scene->walkable.count; r++) {
        const scene_points *ring = &scene->walkable.rings[r];
        for (size_t i = 0; i < ring->count; i++) {
            const double *after_next = ring->at[(i + 2) % ring->count];
            assert_true(ring->at[i][0] != after_next[0] && ring->at[i][1] != after_next[1]);
        }
    }
    population agents = spawn(scene);
    for (uint32_t i = 0; i < 4 * agents.count; i++) {
        const double *at = agents.agents[i / 4].position;
        int x = (int)floor(at[0] + (i & 1 ? 0.2 : -0.2));
        int y = (int)floor(at[1] + (i & 2 ? 0.2 : -0.2));
        assert_true(x >= 0 && x < SIDE && y >= 0 && y < SIDE && strchr(".GS", cells[y][x]));
    }
    population_destroy(&agents);
}

TEST(random_maps_give_merged_outlines_of_their_passable_cells) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 50; trial++) {
        char cells[SIDE][SIDE + 1] = {{0}};
        for (int i = 0; i < SIDE * SIDE; i++) {
            cells[i / SIDE][i % SIDE] = "....GS@OTW"[random_below(&seed, 10)];
        }
        check_map(cells);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_shape_gives_one_ring_however_it_is_written),
        cmocka_unit_test(a_plan_in_map_coordinates_keeps_its_holes_and_its_detail),
        cmocka_unit_test(bad_geometry_is_refused_with_the_reason),
        cmocka_unit_test(the_limit_on_vertices_is_for_the_whole_scene),
        cmocka_unit_test(a_start_in_a_wall_names_the_agent),
        cmocka_unit_test(a_spawn_area_is_filled_evenly),
        cmocka_unit_test(a_thin_slanting_street_is_found),
        cmocka_unit_test(random_maps_give_merged_outlines_of_their_passable_cells),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
