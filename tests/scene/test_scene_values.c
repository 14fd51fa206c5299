/* Spoils each key and each value of a scene that has them all, and expects to be told where. */
#include "scene_testing.h"

#include "scene/behaviour_table.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Before a value, ~ marks one that may be negative, ? one that may be 0, ! one that must be
 * positive, ^ one that may be 0 or infinite, and @ a word. */
static const char everything[] =
    "version: !1\n"
    "dims: !2\n"
    "dt: !0.02\n"
    "seed: ?1\n"
    "steps: ?9\n"
    "stall_time: !9\n"
    "world: {min: [~0, ~0], max: [~9, ~9], edges: @bounce}\n"
    "walkable: [[~0, ~0], [9, 0], [9, 9], [0, 9]]\n"
    "obstacles:\n"
    "- sphere: {centre: [~5, ~5], radius: !1}\n"
    "- box: {min: [~1, 1], max: [2, ~2]}\n"
    "- polygon: [[~7, 7], [8, 7], [8, 8]]\n"
    "exits:\n"
    "  E: {box: {min: [~0, 8], max: [1, 9]}}\n"
    "lines:\n"
    "  L: {from: [~1, 3], to: [2, ~3]}\n"
    "areas:\n"
    "  A: {sphere: {centre: [3, 3], radius: !1}, start: ?1, end: ^2}\n"
    "doors:\n"
    "  D: {from: [~0, 5], to: [~1, 5], open: @true, schedule: [{at: ?1, open: @false}]}\n"
    "sources:\n"
    "  S: {group: @a, rate: !1, start: ?1, end: ^2, total: ?3, speed: ?1}\n"
    "  T: {group: a, rate: 1, velocity: [~1, 0], sphere: {centre: [3, 3], radius: ?1}}\n"
    "groups:\n"
    "- name: a\n"
    "  count: ?1\n"
    "  spawn: {box: {min: [~3, 1], max: [4, 2]}, speed: ?1}\n"
    "  radius: {mean: !0.2, sd: ?0.01}\n"
    "  max_speed: {min: !1, max: !2}\n"
    "  max_accel: ?1\n"
    "  turn_speed: ?1\n"
    "  accel_limit: ^1\n"
    "  start_delay: ?1\n"
    "  solid: @true\n"
    "  driven: @false\n"
    "  exits: [@E]\n"
    "  targets: [[~3, 3]]\n"
    "  avoidance: {orca: {range: !1, max_neighbours: !1, time_horizon: !1,\n"
    "                     wall_time_horizon: !1, unstick: @true}}\n"
    "  behaviours:\n"
    "  - seek: {target: {agent: ?1}}\n"
    "  - flee: {target: @b}\n"
    "  - cohesion: {among: [@a]}\n"
    "  - follow_path: {path: [[~1, 1]]}\n"
    "  - move: {velocity: [~1, 1]}\n"
    "  - otherwise: [@separation]\n"
    "- name: b\n"
    "  preset: @pedestrian\n"
    "  agents:\n"
    "  - {position: [~3, 3], velocity: [~1, 0], facing: [~1, 0], radius: !1, max_speed: !1,\n"
    "     target: [~3, 3], offset: [~1, 1]}\n"
    "  avoidance:\n"
    "    pedestrian: {range: !1, time_gap: !1, jam_density: !1, comfort_time: !1, relief: ?1,\n"
    "                 acceleration: !1, creep_speed: ?1, keep: @left}\n";

#define MARKS "~?!^@"

/* The scene without its marks, and with `spoilt` in place of the `length` bytes at `at`. */
static text_builder spoil(const char *marked, const char *at, size_t length, const char *spoilt) {
    text_builder text = {0};
    for (const char *next = marked; *next;) {
        size_t run = next == at ? length : strchr(MARKS, *next) ? 1 : strcspn(next, MARKS);
        run = next < at && next + run > at ? (size_t)(at - next) : run;
        if (next == at) {
            append(&text, "%s", spoilt);
        } else if (!strchr(MARKS, *next)) {
            append(&text, "%.*s", (int)run, next);
        }
        next += run;
    }
    return text;
}

static void assert_refused_there(const char *marked, const char *at, size_t length,
                                 const char *spoilt, const char *cause) {
    text_builder text = spoil(marked, at, length, spoilt);
    throng_error error = refusal_with(text.data, NULL);
    free(text.data);
    int line = 1;
    for (const char *next = marked; next < at; next++) {
        line += *next == '\n';
    }
    char place[32];
    (void)snprintf(place, sizeof place, "test.yaml:%d: ", line);
    assert_contains(error.message, place);
    const char *after_key = strstr(error.message + strlen(place), ": ");
    assert_non_null(after_key);
    assert_contains(after_key, cause);
    assert_in_range(strlen(error.message), 0, 999);
}

static void spoil_each_value(const char *marked) {
    static const struct {
        const char *text, *allowed_by;
    } spoilers[] = {{".nan", ""},        {"-.inf", ""},  {"-1e30", ""}, {"1e30", "^"},
                    {".inf", "^"},       {"1e999", "^"}, {"-1", "~"},   {"0", "~?^"},
                    {"2 m", ""},         {"'0,5'", ""},  {"''", ""},    {"null", ""},
                    {"[[1], 2, 3]", ""}, {"{z: 1}", ""}};
    text_builder sound = spoil(marked, NULL, 0, NULL);
    throng_scene_destroy(parse(sound.data));
    free(sound.data);
    for (const char *at = strpbrk(marked, MARKS); at; at = strpbrk(at + 1, MARKS)) {
        for (size_t i = 0; i < COUNT_OF(spoilers); i++) {
            if (!strchr(spoilers[i].allowed_by, *at)) {
                assert_refused_there(marked, at, strcspn(at, ",]}\n"), spoilers[i].text, "");
            }
        }
    }
}

TEST(each_bad_value_is_refused_with_its_line_and_key) {
    spoil_each_value(everything);
}

TEST(so_is_each_bad_parameter_of_each_behaviour) {
    static const char *const needs[BUILT_IN_KIND_COUNT] = {
        [BEHAVIOUR_INTERPOSE] = "between: [a, a]",
        [BEHAVIOUR_FOLLOW_PATH] = "path: [[0, 0]]",
        [BEHAVIOUR_MOVE] = "velocity: [0, 0]"};
    for (behaviour_kind kind = 0; kind < BUILT_IN_KIND_COUNT; kind++) {
        const parameter_row *row = NULL;
        for (size_t i = 0; (row = behaviour_parameter(&behaviour_table[kind], i)); i++) {
            if (row->type != PARAMETER_NUMBER && row->type != PARAMETER_WEIGHT) {
                continue;
            }
            const number_range *range = row->range;
            int mark = range->low < 0 ? '~' : range->low > 0 ? '!' : range->high > 1e9 ? '^' : '?';
            text_builder text = {0};
            append(&text,
                   "groups:\n- name: a\n  agents: []\n  behaviours:\n  - %s: {%s: %c2.25, %s}",
                   behaviour_name(kind), row->name, mark, needs[kind] ? needs[kind] : "");
            spoil_each_value(text.data);
            free(text.data);
        }
    }
}

/* Names of places are in capitals, and may be anything. */
TEST(each_mistyped_key_gets_a_suggestion) {
    for (const char *colon = strchr(everything, ':'); colon; colon = strchr(colon + 1, ':')) {
        const char *key = colon;
        while (key > everything && (islower((unsigned char)key[-1]) || key[-1] == '_')) {
            key--;
        }
        int length = (int)(colon - key);
        if (length > 0) {
            char mistyped[32];
            char cause[64];
            (void)snprintf(mistyped, sizeof mistyped, "%.*sq", length, key);
            (void)snprintf(cause, sizeof cause, "did you mean \"%.*s\"?", length, key);
            assert_refused_there(everything, key, (size_t)length, mistyped, cause);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_bad_value_is_refused_with_its_line_and_key),
        cmocka_unit_test(so_is_each_bad_parameter_of_each_behaviour),
        cmocka_unit_test(each_mistyped_key_gets_a_suggestion),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
