/* A real window, driven with keys and the mouse. */
#include "viewer/screen.h"
#include "viewer/sharing_layer.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define STILL "field.yaml --backend cpu --paused --hide readout,legend "

/* Blue moves one unit to the right in every step. Orange and green stand still. */
#define BLUE_GROUP                                                                                 \
    "groups:\n"                                                                                    \
    "  - name: blue\n"                                                                             \
    "    radius: 1\n"                                                                              \
    "    max_speed: 50\n"                                                                          \
    "    agents: [{position: [4, 7], velocity: [50, 0]}]\n"
#define OTHER_GROUPS                                                                               \
    "  - {name: orange, radius: 1, agents: [{position: [15, 3], facing: [0, 1]}]}\n"               \
    "  - {name: green, radius: 1, agents: [{position: [8, 2], facing: [-0.6, -0.8]}]}\n"
#define FIELD_SCENE FIELD("wrap") BLUE_GROUP OTHER_GROUPS

static pid_t open_field(const char *arguments) {
    write_file("field.yaml", FIELD_SCENE);
    return open_viewer("", arguments);
}

static const cJSON *quit(void) {
    press_key(XK_q);
    return await_exit(0)->json;
}

static bool blue_is_at(double x) {
    return shows_arrowhead(look(), BLUE, x, 7, 1, 0);
}

static bool is_near(spot a, spot b, double pixels) {
    return hypot(a.x - b.x, a.y - b.y) < pixels;
}

static bool has_said(const char *words) {
    char *said = read_file("stderr.txt");
    bool found = strstr(said, words);
    free(said);
    return found;
}

static picture remember(void) {
    picture kept = *look();
    size_t size = 3 * (size_t)kept.width * (size_t)kept.height;
    kept.rgb = memcpy(malloc(size), kept.rgb, size);
    return kept;
}

TEST(agents_appear_where_they_are_and_face_the_right_way) {
    open_field(STILL "--screenshot last.png");
    assert_soon(blue_is_at(4));
    assert_true(shows_arrowhead(look(), ORANGE, 15, 3, 0, 1));
    assert_true(shows_arrowhead(look(), GREEN, 8, 2, -0.6, -0.8));
    assert_false(shows_arrowhead(look(), GREEN, 8, 2, 0.6, 0.8));
    picture on_screen = remember();
    assert_true(cJSON_IsFalse(member(quit(), "headless")));

    picture saved = load_picture("last.png");
    picture headless = photograph("field.yaml");
    assert_int_equal(count_differences(&on_screen, &saved), 0);
    assert_int_equal(count_differences(&on_screen, &headless), 0);
    free_picture(&on_screen);
    free_picture(&saved);
    free_picture(&headless);
}

TEST(keys_step_restart_and_resume) {
    open_field(STILL);
    press_key(XK_period);
    assert_soon(blue_is_at(5));
    press_key(XK_n);
    press_key(XK_n);
    assert_soon(blue_is_at(7));
    press_key(XK_r);
    assert_soon(blue_is_at(4));
    press_key(XK_period);
    assert_soon(blue_is_at(5));
    assert_int_equal(number_at(quit(), "steps"), 1);

    open_field(STILL "--steps 12");
    press_key(XK_space);
    assert_int_equal(number_at(await_exit(0)->json, "steps"), 12);
}

/* At a thousandth of real time the first step is 20 s away, and 12 of them four minutes. */
TEST(the_speed_keys_change_the_pace) {
    open_field("field.yaml --backend cpu --speed 0.001 --steps 12");
    for (int i = 0; i < 10; i++) {
        press_key(XK_equal);
    }
    assert_int_equal(number_at(await_exit(0)->json, "steps"), 12);
}

TEST(a_window_pauses_where_the_scene_ends) {
    write_file("short.yaml", "steps: 3\n" FIELD_SCENE);
    open_viewer("", "short.yaml --backend cpu --speed 100");
    assert_soon(blue_is_at(7));
    assert_int_equal(number_at(quit(), "steps"), 3);
}

TEST(a_window_pauses_on_the_step_at_which_its_crowd_has_left) {
    write_file(
        "leaving.yaml",
        FIELD("bounce") "exits: {east: {box: {min: [8.01, 0], max: [9, 4]}}}\n"
                        "groups:\n"
                        "  - {name: a, radius: 1, agents: [{position: [5, 7], velocity: [2, 0]}]}\n"
                        "  - {name: b, exits: [east], agents: [{position: [7, 2], velocity: [2, "
                        "0]}]}\n");
    open_viewer("", "leaving.yaml --backend cpu --speed 100");
    assert_soon(blue_is_at(6.04));
    assert_int_equal(number_at(quit(), "steps"), 26);
}

TEST(the_mouse_pans_and_zooms_in_2d) {
    open_field(STILL);
    patch before = find_patch(look(), ORANGE);
    drag_between(1, (spot){300, 100}, (spot){250, 70});
    spot dragged = {before.centre.x - 50, before.centre.y - 30};
    assert_soon(is_near(find_patch(look(), ORANGE).centre, dragged, 1));

    scroll_at(dragged, 2);
    assert_soon(find_patch(look(), ORANGE).area > 1.9 * before.area);
    assert_true(is_near(find_patch(look(), ORANGE).centre, dragged, 2));

    press_key(XK_Home);
    assert_soon(shows_arrowhead(look(), ORANGE, 15, 3, 0, 1));
    quit();
}

TEST(dragging_orbits_in_3d) {
    write_file("pair.yaml", "{version: 1, dims: 3, dt: 0.02, groups: [\n"
                            "  {name: left, agents: [{position: [-3, 0, 0]}]},\n"
                            "  {name: right, agents: [{position: [3, 0, 0]}]}]}\n");
    open_viewer("", "pair.yaml --backend cpu --paused --hide all --orbit 0,60");
    assert_true(find_patch(look(), CRIMSON).centre.x > 360);
    /* Two thirds of the width is half a turn. */
    drag_between(1, (spot){100, 160}, (spot){527, 160});
    assert_soon(fabs(find_patch(look(), CRIMSON).centre.x - 200) < 80);
    quit();
}

TEST(a_click_selects_and_f_follows) {
    open_field(STILL);
    picture plain = remember();
    spot ring = field_spot(15 + 1.47, 3);
    click_at(field_spot(15, 3));
    assert_soon(colour_at(look(), ring) != colour_at(&plain, ring));
    click_at(field_spot(12, 8));
    assert_soon(count_differences(look(), &plain) == 0);

    click_at(field_spot(15, 3));
    press_key(XK_f);
    assert_soon(is_near(find_patch(look(), ORANGE).centre, (spot){320, 160}, 3));
    quit();
    free_picture(&plain);
}

TEST(help_readout_and_colouring_come_and_go) {
    open_field(STILL);
    picture plain = remember();
    const struct {
        unsigned long key;
        int presses_to_undo;
    } toggles[] = {{XK_h, 1}, {XK_Tab, 1}, {XK_c, 3}};
    for (size_t i = 0; i < COUNT_OF(toggles); i++) {
        press_key(toggles[i].key);
        assert_soon(count_differences(look(), &plain) > 500);
        for (int press = 0; press < toggles[i].presses_to_undo; press++) {
            press_key(toggles[i].key);
        }
        assert_soon(count_differences(look(), &plain) == 0);
    }
    press_key(XK_Escape);
    await_exit(0);
    free_picture(&plain);
}

TEST(saving_the_scene_changes_the_running_world) {
    open_field(STILL);
    press_key(XK_period);
    assert_soon(blue_is_at(5));
    picture before = remember();

    write_file("field.yaml", FIELD("wrap") BLUE_GROUP "    behaviours: [sek]\n" OTHER_GROUPS);
    assert_soon(has_said("not applied: field.yaml:10"));
    assert_soon(count_differences(look(), &before) > 500);
    press_key(XK_period);
    assert_soon(blue_is_at(6));

    write_file("saved.tmp", FIELD("wrap") BLUE_GROUP
               "    behaviours: [move: {velocity: [25, 0]}]\n" OTHER_GROUPS);
    assert_int_equal(rename("saved.tmp", "field.yaml"), 0);
    assert_soon(has_said("applied the edit"));
    press_key(XK_period);
    assert_soon(blue_is_at(6.5));

    write_file("field.yaml", FIELD("wrap") BLUE_GROUP);
    assert_soon(has_said("restarted with the edit"));
    assert_soon(blue_is_at(4) && find_patch(look(), GREEN).area == 0);
    assert_int_equal(number_at(quit(), "agents"), 1);
    free_picture(&before);
}

TEST(resizing_reframes_the_scene) {
    open_field(STILL);
    resize_window(1, 1);
    resize_window(37, 590);
    resize_window(320, 160);
    spot full_size = field_spot(15, 3);
    assert_soon(
        is_near(find_patch(look(), ORANGE).centre, (spot){full_size.x / 2, full_size.y / 2}, 2));
    quit();
}

static void assert_hash_is_that_of_run(const outcome *viewed) {
    assert_non_null(viewed->json);
    assert_string_equal(viewed->err, "");
    char hash[32];
    (void)snprintf(hash, sizeof hash, "%s", text_at(viewed->json, "hash"));
    double steps = number_at(viewed->json, "steps");
    assert_string_equal(
        text_at(expect_json("throng run flock.yaml --backend cpu --json --steps %.0f", steps),
                "hash"),
        hash);
}

static pid_t open_busy_flock(const char *environment, const char *backend) {
    char arguments[128];
    (void)snprintf(arguments, sizeof arguments, "flock.yaml --trails --select 7 --backend %s",
                   backend);
    pid_t viewer = open_viewer(environment, arguments);
    picture first = remember();
    assert_soon(count_differences(look(), &first) > 0);
    free_picture(&first);
    resize_window(333, 222);
    return viewer;
}

TEST(every_way_of_ending_mid_run_is_tidy) {
    open_busy_flock("", "cpu");
    ask_window_to_close();
    assert_hash_is_that_of_run(await_exit(0));

    kill(open_busy_flock("", "cpu"), SIGINT);
    assert_hash_is_that_of_run(await_exit(128 + SIGINT));

    open_busy_flock("", "cpu");
    destroy_window();
    assert_hash_is_that_of_run(await_exit(0));
}

TEST(gl_sharing_works_through_glx_across_a_restart) {
    skip_without_opencl();
    open_busy_flock(WITH_LAYER, "opencl");
    press_key(XK_r);
    press_key(XK_period);
    ask_window_to_close();
    const outcome *viewed = await_exit(0);
    assert_string_equal(text_at(viewed->json, "sharing"), "gl");
    assert_hash_is_that_of_run(viewed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agents_appear_where_they_are_and_face_the_right_way),
        cmocka_unit_test(keys_step_restart_and_resume),
        cmocka_unit_test(the_speed_keys_change_the_pace),
        cmocka_unit_test(a_window_pauses_where_the_scene_ends),
        cmocka_unit_test(a_window_pauses_on_the_step_at_which_its_crowd_has_left),
        cmocka_unit_test(the_mouse_pans_and_zooms_in_2d),
        cmocka_unit_test(dragging_orbits_in_3d),
        cmocka_unit_test(a_click_selects_and_f_follows),
        cmocka_unit_test(help_readout_and_colouring_come_and_go),
        cmocka_unit_test(saving_the_scene_changes_the_running_world),
        cmocka_unit_test(resizing_reframes_the_scene),
        cmocka_unit_test(every_way_of_ending_mid_run_is_tidy),
        cmocka_unit_test(gl_sharing_works_through_glx_across_a_restart),
    };
    return cmocka_run_group_tests(tests, start_screen, stop_screen);
}
