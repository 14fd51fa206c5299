/* Pictures of places, and of agents who come and go. */
#include "viewer/picture.h"

enum {
    FLOOR = 0x181F2D,
    COUNTING_LINE = 0xFFD75E,
    DOOR = 0xFF6B5C
};

/* Agent 0 walks along y = 3 and leaves after 3 s; agent 1 walks along y = 7 and stays. */
#define HALL                                                                                       \
    FIELD("bounce")                                                                                \
    "exits: {east: {polygon: [[12, 1], [16, 1], [16, 4.5], [12, 4.5]]}}\n"                         \
    "lines: {gate: {from: [18, 0], to: [18, 10]}}\n"                                               \
    "groups:\n"                                                                                    \
    "  - {name: a, exits: [east], agents: [{position: [6, 3], velocity: [2, 0]}]}\n"               \
    "  - {name: b, agents: [{position: [2, 7], velocity: [2, 0]}]}\n"

TEST(places_are_drawn_with_the_guides) {
    write_file("scene.yaml", HALL);
    picture hidden = photograph("scene.yaml --hide all");
    assert_int_equal(colour_at(&hidden, field_spot(13.3, 2.3)), FLOOR);
    picture shown = photograph("scene.yaml");
    uint32_t tinted = colour_at(&shown, field_spot(13.3, 2.3));
    assert_true((tinted >> 8U & 0xFFU) > 2 * (tinted >> 16U));
    assert_int_equal(colour_at(&shown, field_spot(13.3, 5.3)), FLOOR);
    assert_near(find_patch(&shown, COUNTING_LINE).centre.x, field_spot(18, 5).x, 1);
    free_picture(&hidden);
    free_picture(&shown);
}

TEST(a_door_is_drawn_as_it_is_now) {
    write_file("scene.yaml",
               HALL "doors: {fire: {from: [4, 0], to: [4, 2],\n"
                    "  schedule: [{at: 0.1, open: false}, {at: 0.2, open: true}]}}\n");
    for (int steps = 0; steps <= 10; steps += 5) {
        picture image = photograph("scene.yaml --steps %d", steps);
        assert_int_equal(colour_at(&image, field_spot(4, 1)) == DOOR, steps == 5);
        free_picture(&image);
    }
}

TEST(trails_keep_to_their_agents_when_one_leaves) {
    write_file("scene.yaml", HALL);
    picture image = photograph("scene.yaml --steps 200 --trails --trail-time 100 --hide all");
    patch gone = find_patch(&image, BLUE);
    patch staying = find_patch(&image, ORANGE);
    assert_near(gone.centre.x, field_spot(9, 3).x, 6);
    assert_near(gone.top.y, gone.bottom.y, 3);
    assert_near(staying.centre.y, field_spot(0, 7).y, 1);
    assert_near(staying.top.y, staying.bottom.y, 30);
    free_picture(&image);
}

TEST(the_view_ends_as_a_run_does_though_it_follows_someone_who_leaves) {
    write_file("scene.yaml", HALL "  - {name: c, exits: [east], radius: 0.02}\n"
                                  "sources: {gate: {group: c, box: {min: [9, 1], max: [11, 4]},\n"
                                  "  velocity: [2, 0], rate: 1000, start: 3.5, total: 900}}\n");
    double steps = number_at(expect_json("throng run scene.yaml --backend cpu --json"), "steps");
    const outcome *view = expect(0, "throng view scene.yaml --backend cpu --headless --json "
                                    "--follow --trails --size 64x64 --screenshot end.png");
    assert_near(number_at(view->json, "steps"), steps, 0);
    assert_near(number_at(view->json, "exited"), 901, 0);
    assert_contains(view->err, "agent 0 has left");
}

TEST(an_agent_can_be_selected_before_it_enters) {
    write_file("scene.yaml", HALL "  - {name: c}\n"
                                  "sources: {gate: {group: c, box: {min: [2, 8], max: [3, 9]},\n"
                                  "  rate: 1, start: 0.1}}\n");
    for (int steps = 2; steps <= 10; steps += 8) {
        const char *view = "throng view scene.yaml --backend cpu --headless --size 160x90 "
                           "--hide readout";
        expect(0, "%s --steps %d --screenshot plain.png", view, steps);
        expect(0, "%s --steps %d --screenshot chosen.png --select 2 --follow", view, steps);
        expect(steps == 10, "cmp plain.png chosen.png");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_are_drawn_with_the_guides),
        cmocka_unit_test(a_door_is_drawn_as_it_is_now),
        cmocka_unit_test(trails_keep_to_their_agents_when_one_leaves),
        cmocka_unit_test(the_view_ends_as_a_run_does_though_it_follows_someone_who_leaves),
        cmocka_unit_test(an_agent_can_be_selected_before_it_enters),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
