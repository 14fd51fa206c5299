/* Every command refuses a scene that memory or the device cannot hold, and gives both sizes. */
#include "../cli/program.h"

#include <stdlib.h>
#include <string.h>

#define HUGE_FLOCK "flock3d --agents 100000000 --threads 1"
#define IN_8_GIB "ulimit -v 8388608; "
#define IN_90_MIB "ulimit -v 92160; "

/* A sanitizer reserves terabytes of addresses. */
static void skip_unless_addresses_can_be_limited(void) {
    if (!strstr(expect(0, "(" IN_90_MIB "throng --version) 2>&1 && echo runs; true")->out,
                "runs")) {
        skip();
    }
}

static void assert_too_large(const outcome *refused, const char *bound) {
    assert_contains(refused->err, "too large: ");
    assert_contains(refused->err, "iB of memory, and ");
    assert_contains(refused->err, bound);
}

TEST(each_command_refuses_too_many_agents) {
    skip_unless_addresses_can_be_limited();
    static const char *const commands[] = {"run --backend cpu", "run --backend reference",
                                           "validate", "bench"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_too_large(expect(2, IN_8_GIB "throng %s " HUGE_FLOCK, commands[i]),
                         "iB is available under ulimit -v");
    }
    assert_too_large(expect(2, "ulimit -d 500000; throng run --backend cpu " HUGE_FLOCK),
                     "under ulimit -d");
}

TEST(what_a_command_keeps_besides_counts) {
    skip_unless_addresses_can_be_limited();
    static const char run[] =
        "throng run flock3d --agents 150000 --steps 0 --backend cpu --threads 1";
    expect(0, IN_90_MIB "%s", run);
    assert_too_large(expect(2, "ulimit -v 70000; %s --checkpoint a --state-out a.csv", run),
                     "150000 agents");
    assert_too_large(expect(2, IN_90_MIB "throng validate flock3d --agents 150000 --threads 1"),
                     "150000 agents");
}

static double gib_to_view(const char *options) {
    const char *said =
        expect(0, IN_8_GIB "throng view " HUGE_FLOCK " --backend cpu --headless %s; true", options)
            ->err;
    if (strstr(said, "this build has no viewer")) {
        skip();
    }
    assert_contains(said, "the scene needs ");
    return strtod(strstr(said, "needs ") + strlen("needs "), NULL);
}

TEST(the_viewer_counts_its_files_too) {
    skip_unless_addresses_can_be_limited();
    assert_true(gib_to_view("--checkpoint a --state-out a.csv") > gib_to_view(""));
}

TEST(a_checkpoint_or_a_table_is_refused_before_it_is_unpacked) {
    skip_unless_addresses_can_be_limited();
    expect(0, "throng run flock3d --agents 400000 --steps 0 --backend cpu --checkpoint b");
    assert_too_large(expect(2, IN_90_MIB "throng run --resume b --backend cpu --threads 1"),
                     "under ulimit -v");
    write_file("table.yaml", "groups: [{name: a, agents: a.csv}]");
    expect(0, "(echo x,y; yes 1,2 | head -n 1000000) >a.csv");
    assert_too_large(expect(2, IN_90_MIB "throng run table.yaml"), "1000000 rows need");
}

TEST(sources_that_outgrow_the_memory_end_the_run) {
    skip_unless_addresses_can_be_limited();
    text_builder scene = {0};
    append(&scene, "sources: {s: {group: a, rate: 10000, box: {min: [0, 0], max: [1e4, 1e4]}}}\n"
                   "groups: [{name: a, behaviours: [move: {velocity: [1, 0]}, otherwise: [");
    for (int i = 0; i < 60; i++) {
        append(&scene, "wander_angle, "); /* each takes memory */
    }
    append(&scene, "]]}]");
    write_file("spring.yaml", scene.data);
    free(scene.data);
    const outcome *ended =
        expect(1, "ulimit -v 65000; throng run spring.yaml --steps 150 --backend cpu --threads 1");
    assert_contains(ended->err, "agents needs a further ");
}

TEST(a_device_refuses_what_it_cannot_hold) {
    skip_without_opencl();
    if (!strstr(expect(0, "throng devices")->out, "Portable Computing Language")) {
        skip();
    }
    static const char run[] = "POCL_MEMORY_LIMIT=1 throng run flock3d --backend opencl --steps 0";
    const outcome *refused = expect(2, "%s --agents 10000000", run);
    assert_contains(refused->err, "GiB of device memory, and ");
    assert_contains(refused->err, "has 1.00 GiB");
    refused = expect(2, "%s --agents 1500000 --set 'groups.0.behaviours=[&c cohesion%s]'", run,
                     ",*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c");
    assert_contains(refused->err, "of it in one buffer");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_command_refuses_too_many_agents),
        cmocka_unit_test(what_a_command_keeps_besides_counts),
        cmocka_unit_test(the_viewer_counts_its_files_too),
        cmocka_unit_test(a_checkpoint_or_a_table_is_refused_before_it_is_unpacked),
        cmocka_unit_test(sources_that_outgrow_the_memory_end_the_run),
        cmocka_unit_test(a_device_refuses_what_it_cannot_hold),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
