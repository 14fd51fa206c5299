/* How `throng run` ends a crowd's run, and what it reports. */
#include "cli/program.h"

#include <stdlib.h>
#include <string.h>

#define RUN "throng run hall.yaml --backend cpu --threads 1 "
#define EXIT_NAME "\x1B[2J\"\nExited 99"
#define WALL_ACROSS "--set 'obstacles=[{box: {min: [8, -1], max: [8.5, 20]}}]' --set stall_time=2 "

/* Three walkers coast at 1 m/s. They reach the exit in steps 81, 121 and 161. */
static int set_up(void **state) {
    int status = enter_scratch_folder(state);
    write_file("hall.yaml",
               "version: 1\ndims: 2\ndt: 0.0625\n"
               "exits:\n"
               "  \"\\e[2J\\\"\\nExited 99\": {box: {min: [10.03, 0], max: [12, 20]}}\n"
               "  unused: {box: {min: [-9, 0], max: [-8, 1]}}\n"
               "lines: {gate: {from: [6.03, 0], to: [6.03, 2.5]}}\n"
               "areas: {start: {box: {min: [-1, 0], max: [7, 5]}, end: 1}}\n"
               "groups:\n"
               "  - name: \"walk\\e[2Jers\"\n"
               "    radius: 0.25\n"
               "    exits: [\"\\e[2J\\\"\\nExited 99\"]\n"
               "    agents:\n"
               "      - {position: [5, 1], velocity: [1, 0]}\n"
               "      - {position: [2.5, 2], velocity: [1, 0]}\n"
               "      - {position: [0, 3], velocity: [1, 0]}\n"
               "  - {name: onlookers, count: 0, spawn: {box: {min: [0, 30], "
               "max: [1, 31]}}}\n");
    return status;
}

TEST(a_run_ends_when_all_have_left_and_reports_each_place) {
    const cJSON *summary = expect_json(RUN "--json");
    assert_string_equal(text_at(summary, "outcome"), "emptied");
    assert_near(number_at(summary, "steps"), 161, 0);
    assert_near(number_at(summary, "time_to_empty"), 161 * 0.0625, 0);
    assert_near(number_at(summary, "agents"), 0, 0);
    assert_near(number_at(summary, "exited"), 3, 0);
    assert_near(number_at(summary, "max_overlap"), 0, 0);
    assert_int_equal(cJSON_GetArraySize(member(summary, "stalled")), 0);

    const cJSON *used = find_object(member(summary, "exits"), "name", EXIT_NAME);
    assert_near(number_at(used, "agents"), 3, 0);
    assert_near(number_at(used, "first_time"), 81 * 0.0625, 0);
    assert_near(number_at(used, "flow"), 1 / 2.5, 1e-12);
    const cJSON *unused = find_object(member(summary, "exits"), "name", "unused");
    assert_true(cJSON_IsNull(member(unused, "flow")) && cJSON_IsNull(member(unused, "last_time")));
    assert_near(number_at(find_object(member(summary, "lines"), "name", "gate"), "forward"), 2, 0);
    const cJSON *area = find_object(member(summary, "areas"), "name", "start");
    assert_near(number_at(area, "mean_density"), 3.0 / 40, 1e-9);

    const char *text = expect(0, RUN)->out;
    assert_contains(text, "3 agents in 2D");
    assert_contains(text, "\nTime to empty 10.06 s\nExited        3\n");
    assert_contains(text, " 3     5.06 s    10.06 s     0.40/s\n");
    assert_null(strstr(text, "\x1B"));
    assert_null(strstr(text, "\nExited 99"));
}

TEST(a_set_length_is_cut_short_only_if_nobody_remains) {
    const cJSON *summary = expect_json(RUN "--json --steps 100");
    assert_string_equal(text_at(summary, "outcome"), "going");
    assert_true(cJSON_IsNull(member(summary, "time_to_empty")));
    assert_near(number_at(summary, "agents"), 2, 0);
    assert_near(number_at(expect_json(RUN "--json --steps 500"), "steps"), 161, 0);

    const char *watched = RUN "--json --set groups.onlookers.count=1";
    assert_near(number_at(expect_json("%s", watched), "steps"), 161, 0);
    summary = expect_json("%s --steps 500", watched);
    assert_near(number_at(summary, "steps"), 500, 0);
    assert_near(number_at(summary, "time_to_empty"), 161 * 0.0625, 0);
}

TEST(a_stall_has_status_3_and_says_who_and_where) {
    const outcome *run = expect(3, RUN WALL_ACROSS "--json --state-out stuck.csv");
    assert_contains(run->err, "stalled");
    assert_string_equal(text_at(run->json, "outcome"), "stalled");
    for (int id = 0; id < 3; id++) {
        assert_near(cJSON_GetArrayItem(member(run->json, "stalled"), id)->valuedouble, id, 0);
        const cJSON *agent = cJSON_GetArrayItem(member(run->json, "stalled_agents"), id);
        assert_near(number_at(agent, "id"), id, 0);
        assert_near(cJSON_GetArrayItem(member(agent, "position"), 0)->valuedouble, 7.75, 0.01);
        assert_near(cJSON_GetArrayItem(member(agent, "position"), 1)->valuedouble, 1 + id, 0.01);
    }
    assert_int_equal(count_lines(expect(0, "cat stuck.csv")->out), 4);
    assert_contains(expect(3, RUN WALL_ACROSS)->out, "ers, at (7.75, 2.00)\n");

    run = expect(3, RUN WALL_ACROSS "--set groups.onlookers.count=20 "
                                    "--set 'groups.onlookers.exits=[unused]'");
    assert_contains(run->out, "  and 13 more, between (");
}

static char *result_of(int status, const char *options, const char *recording) {
    cJSON *summary = expect(status, RUN "--json %s %s", options, recording)->json;
    cJSON_DeleteItemFromObject(summary, "ms_per_step");
    return cJSON_PrintUnformatted(summary);
}

TEST(recording_changes_no_result) {
    static const char *const recordings[] = {"--trajectory a.txt", "--trajectory a.csv --every 13"};
    for (int status = 0; status <= 3; status += 3) {
        const char *options = status == 3 ? WALL_ACROSS : "";
        char *plain = result_of(status, options, "");
        for (size_t i = 0; i < COUNT_OF(recordings); i++) {
            char *recorded = result_of(status, options, recordings[i]);
            assert_string_equal(recorded, plain);
            free(recorded);
        }
        free(plain);
    }
}

/* Between steps 0 and 200 all three leave, and the third passes beside the line. */
TEST(only_a_leaver_who_crossed_a_line_gets_further_rows) {
    assert_string_equal(expect(0, RUN "--every 200 --trajectory a.txt --trajectory a.csv "
                                      ">/dev/null && tail -n +7 a.txt")
                            ->out,
                        "0 1 10.0625 1 0\n1 1 10.0625 2 0\n0 2 10.0625 1 0\n1 2 10.0625 2 0\n");
    assert_int_equal(count_lines(expect(0, "cat a.csv")->out), 4);
}

TEST(validate_stops_where_the_crowd_has_left) {
    const cJSON *report = expect_json(NO_DRIVER "throng validate hall.yaml --json --steps 500");
    assert_near(number_at(report, "steps"), 161, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_ends_when_all_have_left_and_reports_each_place),
        cmocka_unit_test(a_set_length_is_cut_short_only_if_nobody_remains),
        cmocka_unit_test(a_stall_has_status_3_and_says_who_and_where),
        cmocka_unit_test(recording_changes_no_result),
        cmocka_unit_test(only_a_leaver_who_crossed_a_line_gets_further_rows),
        cmocka_unit_test(validate_stops_where_the_crowd_has_left),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
