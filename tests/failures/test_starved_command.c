/* Fails each allocation of the whole program in turn, with those inside libyaml, cJSON and the C
 * library. `--with-geos` goes through GEOS and SQLite, which takes a minute. */
#include "cli/program.h"

#include <string.h>

#define RUN "throng run --backend cpu --threads 1 --steps 2 --json --state-out state.csv "
#define STARVED "FAILING_ALLOCATION=%d LD_PRELOAD='" STARVING_MALLOC "' "

typedef struct endings {
    int errors, aborts;
} endings;

/* Whatever happens, the state file is as a sound run left it. */
static endings starve_in_turn(const char *arguments) {
    endings seen = {0};
    expect(0, RUN "%s && cp state.csv sound.csv", arguments);
    for (int call = 1;; call++) {
        const outcome *ran = expect(
            0, STARVED RUN "%s >summary.json; echo $?; cmp state.csv sound.csv", call, arguments);
        if (!strstr(ran->err, "[starved]")) {
            assert_string_equal(ran->out, "0\n");
            return seen;
        }
        if (strstr(ran->err, "std::bad_alloc")) {
            seen.aborts++;
        } else if (strcmp(ran->out, "1\n") == 0 && strstr(ran->err, "throng: ")) {
            seen.errors++;
        } else if (strcmp(ran->out, "0\n") != 0) {
            fail_msg("allocation %d gave status %s%s", call, ran->out, ran->err);
        }
    }
}

TEST(want_of_memory_is_never_taken_for_bad_input) {
    write_file("two.yaml", "dims: 2\n"
                           "groups:\n"
                           "  - &first {name: \"caf\\u00e9\", agents: wide.csv}\n"
                           "  - {<<: *first, name: other}\n");
    expect(0, "printf 'x,y\\n1,2\\n' | iconv -t UTF-16 > wide.csv");
    endings seen = starve_in_turn("two.yaml --trajectory run.csv");
    assert_true(seen.errors > 100);
    assert_int_equal(seen.aborts, 0);
    expect(0, "! ls -A | grep -F .throng-");
}

TEST(geos_and_sqlite_may_want_memory_too) {
    write_file("room.yaml", "dims: 2\n"
                            "walkable: POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0))\n"
                            "obstacles: [{box: {min: [4, 4], max: [5, 5]}}]\n"
                            "groups: [{name: all, count: 2}]\n");
    endings seen = starve_in_turn("room.yaml --trajectory run.sqlite --checkpoint saved");
    assert_true(seen.errors > 1000);
    /* GEOS_init_r lets C++'s exception out: once for the plan, and once for the trajectory. */
    assert_true(seen.aborts <= 2);
}

int main(int count, char **words) {
    const struct CMUnitTest quick[] = {
        cmocka_unit_test(want_of_memory_is_never_taken_for_bad_input),
    };
    const struct CMUnitTest with_geos[] = {
        cmocka_unit_test(geos_and_sqlite_may_want_memory_too),
    };
    if (count > 1 && strcmp(words[1], "--with-geos") == 0) {
        return cmocka_run_group_tests(with_geos, enter_scratch_folder, leave_scratch_folder);
    }
    return cmocka_run_group_tests(quick, enter_scratch_folder, leave_scratch_folder);
}
