/* The trajectory writers' frames, names and safety. tests/interchange has their real readers. */
#include "cli/program.h"

#define RUN "throng run walk.yaml --backend cpu --threads 1 "
#define FOR_EVER "--steps 1000000000000 "
#define NO_TEMPORARIES "test -z \"$(find . -name '.throng-*')\""

static int set_up(void **state) {
    int status = enter_scratch_folder(state);
    write_file("walk.yaml", "version: 1\ndims: 2\ndt: 0.125\ngroups:\n"
                            "  - name: \"in cm\\n# framerate: 1 </Array>\"\n"
                            "    agents:\n"
                            "      - {position: [400000.25, 5268000.5], velocity: [1, -0.5]}\n"
                            "      - {position: [400003, 5268001]}\n");
    return status;
}

static void skip_without_sqlite(void) {
    if (!HAS_SQLITE) {
        skip();
    }
}

TEST(pedpy_text_has_its_rate_and_the_scenes_own_coordinates) {
    expect(0, RUN "--steps 5 --every 2 --trajectory walk.txt");
    assert_string_equal(expect(0, "tail -n +2 walk.txt")->out, "# framerate: 4 fps\n"
                                                               "# id frame x/m y/m z/m\n"
                                                               "0 0 400000.25 5268000.5 0\n"
                                                               "1 0 400003 5268001 0\n"
                                                               "0 1 400000.5 5268000.375 0\n"
                                                               "1 1 400003 5268001 0\n"
                                                               "0 2 400000.75 5268000.25 0\n"
                                                               "1 2 400003 5268001 0\n");
}

TEST(a_resumed_run_numbers_its_frames_as_the_whole_run_would) {
    expect(0, RUN "--steps 12 --every 3 --trajectory whole.txt");
    expect(0, RUN "--steps 4 --every 3 --trajectory first.txt --checkpoint saved");
    expect(0, "throng run --resume saved --backend cpu --steps 8 --every 3 --trajectory rest.txt "
              "--trajectory rest.pvd");
    assert_contains(expect(2, "throng run --resume saved --trajectory first.txt")->err,
                    "will not be overwritten");
    expect(0, "grep -v '^#' rest.txt | cat first.txt - | cmp - whole.txt");
    assert_contains(expect(0, "cat rest.pvd")->out,
                    "<Collection>\n    <DataSet timestep=\"0.75\" file=\"rest_frames/frame_000002");
}

TEST(pedpy_text_loses_no_row_of_a_large_frame) {
    expect(0, "throng run flock.yaml --backend cpu --agents 3000 --steps 0 --trajectory many.txt");
    expect(0, "seq 0 2999 >ids && grep -v '^#' many.txt | cut -d' ' -f1 | cmp - ids");
}

TEST(a_series_replaces_its_old_frames_and_nothing_else) {
    expect(0, RUN "--steps 5 --trajectory series.pvd");
    expect(0, "cd series_frames && touch notes.txt frame_4.vtp frame_000004.vtp.png");
    expect(0, RUN "--steps 5 --every 4 --trajectory series.pvd");
    assert_string_equal(expect(0, "LC_ALL=C ls -A series_frames | xargs")->out,
                        "frame_000000.vtp frame_000001.vtp frame_000004.vtp.png frame_4.vtp "
                        "notes.txt walls.vtp\n");
    assert_contains(expect(0, "cat series.pvd")->out,
                    "timestep=\"0.5\" file=\"series_frames/frame_000001.vtp\"/>\n  </Collection>");
}

TEST(a_link_to_a_folder_of_frames_is_followed) {
    expect(0, "mkdir -p far/away && chmod 750 far/away && ln -s far/away linked_frames");
    expect(0, RUN "--steps 1 --trajectory linked.pvd && test -L linked_frames");
    assert_string_equal(expect(0, "stat -c %%a far/away; ls -A far; ls -A far/away | xargs")->out,
                        "750\naway\nframe_000000.vtp frame_000001.vtp walls.vtp\n");
}

TEST(a_database_that_comes_into_use_during_the_run_is_not_replaced) {
    skip_without_sqlite();
    /* The pipe holds the run back until the journal is there. */
    const outcome *run =
        expect(0, "echo old >used.sqlite; " RUN "--steps 3000 --trajectory used.sqlite "
                  "--trajectory /dev/stdout | { read -r header; echo x >used.sqlite-wal; wc -l; }");
    assert_contains(run->err, "3,001 frames for used.sqlite are in used.partial.sqlite");
    assert_string_equal(expect(0, "cat used.sqlite")->out, "old\n");
}

TEST(a_failed_run_leaves_the_old_files) {
    skip_without_sqlite();
    static const char *const names[] = {"old.txt", "old.sqlite", "old.pvd"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        expect(0, "mkdir -p kept && " RUN "--steps 2 --trajectory kept/%s", names[i]);
        expect(0, "rm -rf copy && cp -r kept copy");
        const outcome *run =
            expect(1,
                   "ulimit -f 64; throng run crossing --agents 2000 --backend cpu " FOR_EVER
                   "--trajectory kept/%s",
                   names[i]);
        assert_contains(run->err, "kept/old");
        expect(0, "diff -r kept copy");
    }
    expect(1, "ulimit -f 8; throng run flock.yaml --backend cpu --trajectory new.pvd");
    expect(1, "test -e new.pvd -o -e new_frames");
    expect(0, NO_TEMPORARIES);
}

TEST(what_cannot_be_written_is_refused_before_the_run) {
    skip_without_sqlite();
    static const struct {
        int status;
        const char *options, *message;
    } cases[] = {
        {1, "--trajectory nowhere/a.sqlite", "nowhere/a.sqlite"},
        {1, "--trajectory null.sqlite", "needs a regular file"},
        {1, "--trajectory taken.pvd", "taken_frames"},
        {1, "--trajectory busy.sqlite", "busy.sqlite-wal"},
        {2, "--trajectory a.txt --trajectory a.pvd --trajectory ./a.txt", "both name"},
        {2, "--trajectory a.txt --state-out a.txt", "both name"},
    };
    expect(0, "ln -s /dev/null null.sqlite && touch taken_frames && echo log >busy.sqlite-wal");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(expect(cases[i].status, RUN FOR_EVER "%s", cases[i].options)->err,
                        cases[i].message);
    }
    assert_contains(expect(2, "throng run flock.yaml --trajectory a.sqlite")->err, "a 2D scene");
    expect(1, "test -e a.txt -o -e a.pvd -o -e a_frames -o -e a.sqlite");
    expect(0, NO_TEMPORARIES);
}

TEST(a_folder_named_like_a_uri_takes_a_database) {
    skip_without_sqlite();
    expect(0, "mkdir 'file:a?b' && " RUN "--steps 1 --trajectory 'file:a?b/walk.sqlite'");
    assert_string_equal(expect(0, "head -c 15 'file:a?b/walk.sqlite'")->out, "SQLite format 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pedpy_text_has_its_rate_and_the_scenes_own_coordinates),
        cmocka_unit_test(a_resumed_run_numbers_its_frames_as_the_whole_run_would),
        cmocka_unit_test(pedpy_text_loses_no_row_of_a_large_frame),
        cmocka_unit_test(a_series_replaces_its_old_frames_and_nothing_else),
        cmocka_unit_test(a_link_to_a_folder_of_frames_is_followed),
        cmocka_unit_test(a_database_that_comes_into_use_during_the_run_is_not_replaced),
        cmocka_unit_test(a_failed_run_leaves_the_old_files),
        cmocka_unit_test(what_cannot_be_written_is_refused_before_the_run),
        cmocka_unit_test(a_folder_named_like_a_uri_takes_a_database),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
