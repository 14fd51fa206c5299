/* The options, files and summary of `throng view`. */
#include "viewer/picture.h"

#define VIEW "throng view flock.yaml --backend cpu --size 96x64 "
#define COUNT_FRAMES                                                                               \
    "ffprobe -v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0 "

TEST(drawing_changes_no_result) {
    const char *scene = "--agents 700 --seed 5 --set groups.birds.max_speed=2 --steps 9 --json";
    char hash[32];
    const cJSON *ran = expect_json("throng run flock.yaml --state-out ran.csv %s", scene);
    (void)snprintf(hash, sizeof hash, "%s", text_at(ran, "hash"));

    const cJSON *viewed = expect_json(
        VIEW "--headless --trails --colour density --select 3 --follow --state-out seen.csv %s",
        scene);
    assert_string_equal(text_at(viewed, "hash"), hash);
    assert_int_equal(number_at(viewed, "frames"), 10);
    assert_true(number_at(viewed, "ms_per_frame") > 0 && number_at(viewed, "ms_per_step") > 0);
    expect(0, "cmp ran.csv seen.csv");
}

TEST(without_a_display_it_draws_only_the_last_frame_headless) {
    const outcome *viewed = expect(0, "env -u DISPLAY -u WAYLAND_DISPLAY " VIEW
                                      "--set steps=7 --screenshot shot.png --json");
    assert_contains(viewed->err, "headless");
    assert_int_equal(count_lines(viewed->err), 1);
    assert_int_equal(number_at(viewed->json, "steps"), 7);
    assert_int_equal(number_at(viewed->json, "frames"), 1);
    picture image = load_picture("shot.png");
    assert_int_equal(image.width, 96);
    assert_int_equal(image.height, 64);
    free_picture(&image);
}

TEST(without_a_display_it_says_how_to_get_a_picture) {
    const outcome *viewed = expect(0, "env -u DISPLAY -u WAYLAND_DISPLAY " VIEW "--steps 1");
    assert_contains(viewed->out, "add --screenshot");
}

TEST(a_video_has_every_frame_whatever_its_name_and_size) {
    expect(0, VIEW "--headless --steps 5 --size 33x21 --video='-y; $(touch oops) a:b.mp4'");
    assert_string_equal(expect(0, COUNT_FRAMES "./-y*.mp4")->out, "34,22,6\n");
    expect(1, "test -e oops");

    expect(0, VIEW "--headless --steps 12 --speed 4 --video fast.mp4");
    assert_string_equal(expect(0, COUNT_FRAMES "fast.mp4")->out, "96,64,4\n");
}

TEST(ctrl_c_leaves_a_whole_video_and_the_screenshot) {
    expect(130, VIEW "--headless --steps 100000000 --video cut.mp4 --screenshot cut.png & "
                     "while kill -0 $! && ! test -s .throng-*/cut.mp4; do sleep 0.05; done; "
                     "kill -INT $!; wait $!");
    assert_contains(expect(0, COUNT_FRAMES "cut.mp4")->out, "96,64,");
    expect(0, "test -s cut.png");
}

TEST(a_video_that_fails_leaves_the_old_one) {
    expect(0, "mkdir dying lying && echo old | tee old.mp4 >old.nonsense");
    write_file("dying/ffmpeg", "#!/bin/sh\nfor last; do :; done\necho >\"${last#file:}\"\n"
                               "head -c 60000 >/dev/null\nkill -KILL $$\n");
    write_file("lying/ffmpeg", "#!/bin/sh\ncat >/dev/null\n");
    expect(0, "chmod +x dying/ffmpeg lying/ffmpeg");
    const char *const cases[][2] = {
        {"PATH=$PWD/dying:$PATH " VIEW "--video old.mp4", "could not write old.mp4: Killed"},
        {"PATH=$PWD/lying:$PATH " VIEW "--video old.mp4", "made no file"},
        {VIEW "--video old.nonsense", "could not write old.nonsense"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(expect(1, "%s --headless --steps 9", cases[i][0])->err, cases[i][1]);
        assert_string_equal(expect(0, "cat old.*; ! ls -A | grep throng-")->out, "old\nold\n");
    }
    expect(1, "%s --headless --steps 900 --checkpoint rescued", cases[0][0]);
    expect(0, "throng run --resume rescued --backend cpu --steps 1");
}

TEST(numbered_pictures_replace_old_ones_through_their_links) {
    expect(0, "echo old >kept && chmod 600 kept && ln -s kept x:1.png");
    expect(0, VIEW "--headless --steps 1 --video x:%%d.png");
    assert_string_equal(expect(0, "test -L x:1.png -a -s x:2.png && stat -c %%a kept")->out,
                        "600\n");
    assert_string_equal(expect(0, COUNT_FRAMES "kept")->out, "96,64,1\n");
    expect(1, "ls -A | grep throng-");
}

TEST(failures_to_write_are_explained) {
    const char *const cases[][2] = {
        {"PATH=$(dirname \"$(command -v throng)\") " VIEW "--video v.mp4", "needs ffmpeg"},
        {VIEW "--video missing/v.mp4", "cannot write missing/v.mp4"},
        {VIEW "--screenshot missing/s.png", "missing/s.png"},
        {VIEW "--screenshot /dev/full", "No space left"},
        {"__EGL_VENDOR_LIBRARY_DIRS=empty " VIEW, "EGL has no driver"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(expect(1, "%s --headless --steps 2", cases[i][0])->err, cases[i][1]);
    }
}

TEST(bad_options_are_refused) {
    const char *const cases[][2] = {
        {"--size 640", "--size"},
        {"--size 0x10", "--size"},
        {"--size 9x99999", "--size"},
        {"--zoom nan", "--zoom"},
        {"--speed 0", "--speed"},
        {"--trail-time 1,2", "--trail-time"},
        {"--orbit 10", "--orbit"},
        {"--orbit 0,91", "--orbit"},
        {"--look-at 1,2", "3 numbers"},
        {"--look-at 1,2,3 --follow", "either"},
        {"--hide legend,", "--hide"},
        {"--select 200", "no agent 200"},
        {"--colour size", "density"},
        {"--screenshot flock.yaml", ".png"},
        {"--screenshot a.png --state-out a.png", "both name"},
        {"--screenshot a.png --video a.png", "both name"},
        {"--video flock.yaml", "will not be overwritten"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(expect(2, VIEW "--headless %s", cases[i][0])->err, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawing_changes_no_result),
        cmocka_unit_test(without_a_display_it_draws_only_the_last_frame_headless),
        cmocka_unit_test(without_a_display_it_says_how_to_get_a_picture),
        cmocka_unit_test(a_video_has_every_frame_whatever_its_name_and_size),
        cmocka_unit_test(ctrl_c_leaves_a_whole_video_and_the_screenshot),
        cmocka_unit_test(a_video_that_fails_leaves_the_old_one),
        cmocka_unit_test(numbered_pictures_replace_old_ones_through_their_links),
        cmocka_unit_test(failures_to_write_are_explained),
        cmocka_unit_test(bad_options_are_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
