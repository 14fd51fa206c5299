/* What headless pictures show. */
#include "viewer/picture.h"

enum {
    OUTSIDE = 0x0D111A,
    FLOOR = 0x181F2D,
    OBSTACLE = 0x3E4A62
};

static void assert_colour(const picture *image, double x, double y, uint32_t colour) {
    assert_int_equal(colour_at(image, field_spot(x, y)), colour);
}

TEST(solid_agents_are_discs_with_a_heading) {
    write_file("scene.yaml", FIELD("bounce") "groups: [{name: a, solid: true, radius: 1,\n"
                                             "  agents: [{position: [5, 6], facing: [0, -1]}]}]\n");
    picture image = photograph("scene.yaml");
    assert_true(shows(&image, field_spot(5.85, 6), BLUE));
    assert_false(shows(&image, field_spot(6.15, 6), BLUE));
    assert_true(shows(&image, field_spot(5, 6.4), BLUE));
    assert_false(shows(&image, field_spot(5, 5.6), BLUE));
    free_picture(&image);
}

TEST(a_birds_wings_sweep_back_from_the_way_it_faces) {
    for (int sign = -1; sign <= 1; sign += 2) {
        write_file("scene.yaml", "{version: 1, dims: 3, dt: 0.02, groups: [{name: a, count: 0,\n"
                                 "  spawn: {sphere: {centre: [0, 0, 0], radius: 1}}},\n"
                                 "  {name: b, radius: 1, agents: [{position: [2, 0, -1]}]}]}\n");
        picture image = photograph("scene.yaml --orbit 0,88 --look-at 0,0,0 --zoom 4 --set "
                                   "'groups.b.agents=[{position: [2, 0, -1], facing: [%d, 0, 0]}]'",
                                   sign);
        /* The view is 8 units high, with -z at the top. */
        spot centre = {320 + 2 * 40, 160 - 1 * 40};
        patch bird = find_patch(&image, CRIMSON);
        assert_near(bird.centre.x, centre.x, 8);
        assert_near(bird.centre.y, centre.y, 4);
        assert_between(sign * (centre.x - bird.top.x), 5, 25);
        assert_between(sign * (centre.x - bird.bottom.x), 5, 25);
        free_picture(&image);
    }
}

TEST(distant_agents_are_specks_in_the_right_place) {
    write_file("scene.yaml",
               FIELD("wrap") "groups:\n"
                             "  - {name: a, count: 3000, radius: 0.06,\n"
                             "     spawn: {box: {min: [2, 6], max: [4, 8]}}}\n"
                             "  - {name: b, radius: 0.06, agents: [{position: [13, 3]}]}\n");
    picture image = photograph("scene.yaml");
    patch many = find_patch(&image, BLUE);
    patch one = find_patch(&image, ORANGE);
    assert_near(many.centre.x, field_spot(3, 7).x, 1.5);
    assert_near(many.centre.y, field_spot(3, 7).y, 1.5);
    assert_between(one.area, 2, 12);
    assert_near(one.centre.x, field_spot(13, 3).x, 1);
    assert_near(one.centre.y, field_spot(13, 3).y, 1);
    free_picture(&image);
}

TEST(floors_and_obstacles_are_filled_even_at_map_coordinates) {
    write_file(
        "scene.yaml",
        "version: 1\ndims: 2\ndt: 0.02\n"
        "walkable: POLYGON ((700000 5268000, 700020 5268000, 700020 5268004,"
        " 700012 5268004, 700012 5268010, 700000 5268010, 700000 5268000),"
        " (700001 5268001, 700003 5268001, 700003 5268003, 700001 5268003, 700001 5268001))\n"
        "obstacles:\n"
        "  - sphere: {centre: [700015, 5268002], radius: 1}\n"
        "  - box: {min: [700009, 5268001], max: [700011, 5268003]}\n"
        "  - polygon: POLYGON ((700005 5268005, 700011 5268005, 700011 5268009,"
        " 700009 5268009, 700009 5268007, 700005 5268007, 700005 5268005))\n"
        "groups: [{name: a, radius: 1, agents: [{position: [700002.5, 5268007.25]}]}]\n");
    picture image = photograph("scene.yaml");
    assert_colour(&image, 6.5, 2.5, FLOOR);
    assert_colour(&image, 2.5, 2.5, OUTSIDE);
    assert_colour(&image, 16.5, 7.5, OUTSIDE);
    assert_colour(&image, 15.5, 2.5, OBSTACLE);
    assert_colour(&image, 10.5, 2.5, OBSTACLE);
    assert_colour(&image, 10.5, 8.5, OBSTACLE);
    assert_colour(&image, 8.5, 7.5, FLOOR);
    assert_true(shows_arrowhead(&image, BLUE, 2.5, 7.25, 1, 0));
    free_picture(&image);
}

static bool is_marked(const picture *image, double x, double y) {
    return colour_at(image, field_spot(x, y)) != FLOOR;
}

TEST(trails_wrap_without_a_streak_and_ignore_the_frame_rate) {
    write_file("scene.yaml",
               FIELD("wrap") "groups: [{name: a, max_speed: 5,\n"
                             "  agents: [{position: [13, 4.5], velocity: [5, 0]}]}]\n");
    picture image = photograph("scene.yaml --steps 120 --trail-time 2");
    assert_false(is_marked(&image, 14.5, 4.5));
    assert_true(is_marked(&image, 17.5, 4.5));
    assert_true(is_marked(&image, 2.5, 4.5));
    assert_false(is_marked(&image, 9.5, 4.5));

    picture filmed = photograph("scene.yaml --steps 120 --trail-time 2 --speed 23 --video v.nut");
    assert_int_equal(count_differences(&image, &filmed), 0);
    free_picture(&image);
    free_picture(&filmed);
}

TEST(the_selected_agent_shows_its_range_neighbours_and_intercept) {
    write_file(
        "scene.yaml",
        FIELD("bounce") "groups:\n"
                        "  - name: hunter\n"
                        "    agents: [{position: [4.5, 4.5]}, {position: [4.5, 2.5]}]\n"
                        "    behaviours: [pursue: {target: prey}, separation: {range: 3}]\n"
                        "  - {name: prey, agents: [{position: [14.5, 4.5], velocity: [0, 3]}]}\n");
    const double marks[][2] = {{14.5, 7.5}, {2.5, 5.5}, {4.5, 3.5}};
    picture plain = photograph("scene.yaml");
    picture selected = photograph("scene.yaml --select 0");
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        assert_false(is_marked(&plain, marks[i][0], marks[i][1]));
        assert_true(is_marked(&selected, marks[i][0], marks[i][1]));
    }
    assert_false(is_marked(&selected, 8.5, 2.5));
    free_picture(&plain);
    free_picture(&selected);
}

TEST(colour_follows_heading_speed_and_density) {
    write_file("scene.yaml", FIELD("wrap") "groups:\n"
                                           "  - name: a\n"
                                           "    max_speed: 2\n"
                                           "    agents:\n"
                                           "      - {position: [3, 5], velocity: [2, 0]}\n"
                                           "      - {position: [16, 5], facing: [-1, 0]}\n"
                                           "      - {position: [16, 6], facing: [-1, 0]}\n"
                                           "    behaviours: [cohesion: {range: 2}]\n");
    const struct {
        const char *by;
        uint32_t lone, paired;
    } cases[] = {{"heading", 0xFF8A6B, 0x4FD2E0},
                 {"speed", 0xFF7A4D, 0x5468D4},
                 {"density", 0x5468D4, 0x3E9BD7}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        picture image = photograph("scene.yaml --colour %s", cases[i].by);
        assert_true(shows(&image, field_spot(3, 5), cases[i].lone));
        assert_true(shows(&image, field_spot(16, 5), cases[i].paired));
        free_picture(&image);
    }
}

TEST(the_camera_keeps_up_in_an_open_world_and_ignores_a_stray) {
    write_file("scene.yaml", "version: 1\ndims: 2\ndt: 1\n"
                             "groups:\n"
                             "  - name: herd\n"
                             "    count: 60\n"
                             "    spawn: {box: {min: [0, 0], max: [8, 8]}}\n"
                             "    behaviours: [move: {velocity: [3, 1]}]\n"
                             "  - {name: stray, agents: [{position: [-100000, 0]}]}\n");
    picture image = photograph("scene.yaml --steps 300");
    patch herd = find_patch(&image, BLUE);
    assert_true(herd.area > 2000);
    assert_near(herd.centre.x, 320, 40);
    assert_near(herd.centre.y, 160, 40);
    free_picture(&image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solid_agents_are_discs_with_a_heading),
        cmocka_unit_test(a_birds_wings_sweep_back_from_the_way_it_faces),
        cmocka_unit_test(distant_agents_are_specks_in_the_right_place),
        cmocka_unit_test(floors_and_obstacles_are_filled_even_at_map_coordinates),
        cmocka_unit_test(trails_wrap_without_a_streak_and_ignore_the_frame_rate),
        cmocka_unit_test(the_selected_agent_shows_its_range_neighbours_and_intercept),
        cmocka_unit_test(colour_follows_heading_speed_and_density),
        cmocka_unit_test(the_camera_keeps_up_in_an_open_world_and_ignores_a_stray),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
