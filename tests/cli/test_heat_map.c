/* The density that a heat map shows, and its file. */
#include "cli/program.h"
#include "output/heat_map/heat_map.h"

#include <stdlib.h>

/* Four people a square metre stand left of a wall 2 cm thick, in map coordinates. */
static throng_scene *make_half_full_room(void) {
    text_builder text = {0};
    append(&text, "version: 1\ndims: 2\n"
                  "world: {min: [400000, 5268000], max: [400010, 5268006], edges: bounce}\n"
                  "obstacles: [{box: {min: [400005, 5267999], max: [400005.02, 5268007]}}]\n"
                  "groups:\n  - name: people\n    radius: 0.1\n    agents:\n");
    for (int column = 0; column < 10; column++) {
        for (int row = 0; row < 12; row++) {
            append(&text, "      - {position: [%.2f, %.2f]}\n", 400000.25 + 0.5 * column,
                   5268000.25 + 0.5 * row);
        }
    }
    throng_scene *scene = NULL;
    assert_ok(throng_scene_parse(text.data, text.length, "room", NULL, &scene, &error));
    free(text.data);
    return scene;
}

TEST(density_is_people_over_area_and_stops_at_a_thin_wall) {
    throng_scene *scene = make_half_full_room();
    throng_world_def def = {.size = sizeof def, .backend = THRONG_BACKEND_CPU, .threads = 1};
    throng_world *world = NULL;
    assert_ok(throng_world_create(scene, &def, &world, &error));
    frame agents = {0};
    assert_ok(frame_capture(&agents, scene, world, &error));

    density_map map;
    assert_true(density_begin(&map, scene));
    density_add_frame(&map, &agents);
    density_add_frame(&map, &agents);
    agents.agents = 0;
    density_add_frame(&map, &agents);

    size_t cells = map.columns * map.rows;
    float *free_share = calloc(cells, sizeof *free_share);
    for (size_t i = 0; i < cells; i++) {
        free_share[i] = 1;
    }
    float *density = density_smoothed(&map, scene, free_share);
    for (size_t i = 0; i < cells; i++) {
        bool is_left = ((double)(i % map.columns) + 0.5) * map.cell < 5;
        assert_near(density[i], is_left ? 4 * 2.0 / 3 : 0, is_left ? 0.4 : 0);
    }
    free(density);
    free(free_share);
    density_destroy(&map);
    frame_destroy(&agents);
    throng_world_destroy(world);
    throng_scene_destroy(scene);
}

TEST(a_heat_map_needs_no_display_and_takes_any_name) {
    if (!heat_map_is_available()) {
        skip();
    }
    write_file("\xFF\x1B.yaml",
               "version: 1\ndims: 2\n"
               "exits: {\"\\e[2J\\n\\uFFFE%s\": {box: {min: [4, 0], max: [5, 1]}}}\n"
               "groups: [{name: a, agents: [{position: [0, 0]}]}]\n");
    expect(0, "env -u DISPLAY throng run \xFF\x1B.yaml --backend cpu --steps 0 --heat-map map.png");
    assert_string_equal(expect(0, "head -c 4 map.png")->out, "\x89PNG");

    /* The machine's own fonts play no part. */
    write_file("no_fonts.conf", "<fontconfig/>");
    expect(0, "FONTCONFIG_FILE=\"$PWD/no_fonts.conf\" throng run \xFF\x1B.yaml --backend cpu "
              "--steps 0 --heat-map same.png && cmp map.png same.png");

    assert_contains(expect(2, "throng run seek --heat-map map.jpg")->err, ".png");
    assert_contains(expect(2, "throng run flock.yaml --heat-map map.png")->err, "2D");
    assert_contains(expect(1, "throng run seek --heat-map nowhere/map.png")->err, "nowhere");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(density_is_people_over_area_and_stops_at_a_thin_wall),
        cmocka_unit_test(a_heat_map_needs_no_display_and_takes_any_name),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
