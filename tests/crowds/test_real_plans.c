/* Crowds in published floor plans and maps. */
#include "crowds/layouts.h"
#include "support/real_data.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SKIPPED 77

static char *read_text(const char *path) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text_builder text = {0};
    char part[4096];
    while (fgets(part, sizeof part, file)) {
        append(&text, "%s", part);
    }
    assert_int_equal(fclose(file), 0);
    return text.data;
}

/* Two streams that run into each other and into the walls. */
static watch walk_in(const char *name, floor_plan *plan, uint32_t count) {
    text_builder path = {0};
    append(&path, "%s%s", REAL_DATA, name);
    char *text = read_text(path.data);
    *plan = strstr(name, ".map") ? floor_from_map(text) : floor_from_wkt(text);
    free(text);

    text_builder scene = {0};
    append(&scene,
           "{dt: 0.25, walkable: \"%s\", groups: ["
           "{name: a, count: %u, " WALKER ", behaviours: [move: {velocity: [1.2, 0.5]}]},"
           "{name: b, count: %u, " BODY ", behaviours: [move: {velocity: [-0.9, -0.9]}]}]}",
           path.data, count / 2, count / 2);
    watch run = start_watch(scene.data, plan);
    free(scene.data);
    free(path.data);
    watch_until(&run, 20);
    assert_between(run.worst_overlap, 0, NO_OVERLAP);
    assert_same_on_opencl(&run);
    return run;
}

static void check_plan(const char *name, uint32_t count) {
    floor_plan plan;
    watch run = walk_in(name, &plan, count);
    assert_int_equal(run.crossings, 0);
    assert_between(run.deepest_in_wall, -0.01, 1e-3);
    end_watch(&run);
    floor_destroy(&plan);
}

TEST(a_building_with_thin_walls) {
    check_plan("floorplans/BUW.wkt", 1000);
}

TEST(a_roundabout) {
    check_plan("floorplans/SiB2023_entrance_jupedsim.wkt", 400);
}

TEST(a_street_network) {
    check_plan("floorplans/large_street_network.wkt", 100);
}

TEST(a_maze) {
    check_plan("movingai/maze-128-128-10.map", 200);
}

TEST(a_city_map) {
    check_plan("movingai/Berlin_0_256.map", 100);
}

/* Edges inside the union are no walls, so this checks points round each body's rim. */
TEST(overlapping_parts_in_map_coordinates) {
    floor_plan plan;
    watch run = walk_in("floorplans/Geometrie_verwinkelt_v1.wkt", &plan, 1000);
    for (uint32_t i = 0; i < run.now.count; i++) {
        const double *centre = run.now.agents[i].position;
        for (int k = 0; k < 16; k++) {
            const double rim[2] = {centre[0] + (RADIUS - 1e-3) * cos(k * M_PI / 8),
                                   centre[1] + (RADIUS - 1e-3) * sin(k * M_PI / 8)};
            assert_true(floor_contains(&plan, rim));
        }
    }
    end_watch(&run);
    floor_destroy(&plan);
}

int main(void) {
    if (access(REAL_DATA, R_OK) != 0) {
        print_message("skipped: there is no %s\n", REAL_DATA);
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_building_with_thin_walls),
        cmocka_unit_test(a_roundabout),
        cmocka_unit_test(a_street_network),
        cmocka_unit_test(a_maze),
        cmocka_unit_test(a_city_map),
        cmocka_unit_test(overlapping_parts_in_map_coordinates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
