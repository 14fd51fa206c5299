/* The fuzzer's seeds and findings, through the fuzzer's own trial. */
#include "fuzz/samples.h"
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

typedef struct replay {
    const reader *of;
    size_t tried, wrong;
} replay;

static bool needs_what_is_left_out(__attribute__((unused)) const trial *held) {
#ifdef THRONG_GEOS
    return false;
#else
    return held->verdict == VERDICT_REFUSED && strstr(held->error.message, "cannot read WKT");
#endif
}

/* A sample must run, unless its name starts with "refused". */
static void try_sample(void *context, const char *name, byte_run sample) {
    replay *all = context;
    trial held = {0};
    hold_trial(&held, all->of->open, sample);
    verdict expected = strstr(name, "refused") == name ? VERDICT_REFUSED : VERDICT_RUNS;
    all->tried++;
    if (held.verdict != expected && !needs_what_is_left_out(&held)) {
        print_error("%s: expected \"%s\", found \"%s\": %s\n", name, verdict_name(expected),
                    verdict_name(held.verdict), held.error.message);
        all->wrong++;
    }
}

static void replay_samples(const char *name) {
    replay all = {.of = reader_named(name)};
    visit_seeds(all.of, try_sample, &all);
    assert_true(all.tried > 1);
    visit_findings(all.of, try_sample, &all);
    assert_int_equal(all.wrong, 0);
}

TEST(scenes) {
    replay_samples("scene");
}

TEST(tables) {
    replay_samples("table");
}

TEST(maps) {
    replay_samples("map");
}

TEST(floor_plans) {
    replay_samples("wkt");
}

TEST(checkpoints) {
    replay_samples("checkpoint");
}

TEST(kernels) {
    replay_samples("kernel");
}

TEST(a_scene_on_trial_cannot_reach_the_disk) {
    static const char scene[] = "{walkable: '" __FILE__ "', groups: [{name: a, count: 1}]}";
    trial held = {0};
    hold_trial(&held, open_scene, (byte_run){(const uint8_t *)scene, strlen(scene)});
    assert_int_equal(held.verdict, VERDICT_REFUSED);
    assert_contains(held.error.message, "is not included");
}

/* Too long to keep as a file. */
TEST(a_long_name_before_many_bodies_stays_within_the_budget) {
    text_builder kernel = {0};
    append(&kernel, "struct throng_params { float gain; }; throng_steer f%0*d", 100000, 0);
    for (int k = 0; k < 1000; k++) {
        append(&kernel, "() {}");
    }
    trial held = {0};
    hold_trial(&held, open_kernel, (byte_run){(const uint8_t *)kernel.data, kernel.length});
    free(kernel.data);
    assert_int_equal(held.verdict, VERDICT_RUNS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scenes),
        cmocka_unit_test(tables),
        cmocka_unit_test(maps),
        cmocka_unit_test(floor_plans),
        cmocka_unit_test(checkpoints),
        cmocka_unit_test(kernels),
        cmocka_unit_test(a_scene_on_trial_cannot_reach_the_disk),
        cmocka_unit_test(a_long_name_before_many_bodies_stays_within_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
