/* What the machine and its control groups leave, read from a made-up root folder. */
#include "../scene/scene_testing.h"

#include "support/memory_room.h"

#include <string.h>
#include <sys/stat.h>

static void write_deep(const char *path, const char *text) {
    char folder[256];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        (void)snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        (void)mkdir(folder, 0700);
    }
    write_text(path, text);
}

static void assert_room(const char *root, uint64_t bytes, const char *bound) {
    memory_room room = room_to_write(root);
    assert_int_equal(room.bytes, bytes);
    assert_contains(room.bound, bound);
}

TEST(the_machine_has_what_is_unused_and_what_can_be_swapped_out) {
    assert_room("nowhere", physical_memory(), "machine");
    write_deep("plain/proc/meminfo", "MemFree: 1 kB\nMemAvailable:   300 kB\nSwapFree: 20 kB\n");
    assert_room("plain", (uint64_t)320 * 1024, "machine");
}

TEST(the_tightest_control_group_above_counts) {
    write_deep("two/proc/self/cgroup", "0::/jobs/job7\n");
    write_deep("two/sys/fs/cgroup/jobs/job7/memory.max", "max\n");
    assert_room("two", physical_memory(), "machine");
    write_deep("two/sys/fs/cgroup/jobs/memory.max", "9000\n");
    write_deep("two/sys/fs/cgroup/jobs/memory.current", "5000\n");
    write_deep("two/sys/fs/cgroup/jobs/memory.stat", "anon 2\ninactive_file 700\nactive_file 30\n");
    assert_room("two", 4730, "control group");
    write_deep("two/sys/fs/cgroup/memory.max", "100\n");
    assert_room("two", 100, "control group");
}

TEST(a_container_may_show_only_its_own_old_control_group) {
    write_deep("one/proc/self/cgroup", "5:cpu:/a\n4:memory:/docker/abc\n0::/\n");
    write_deep("one/sys/fs/cgroup/memory/memory.limit_in_bytes", "9000\n");
    write_deep("one/sys/fs/cgroup/memory/memory.usage_in_bytes", "9500\n");
    assert_room("one", 0, "container");
    write_deep("one/sys/fs/cgroup/memory/memory.stat", "cache 1\ntotal_inactive_file 600\n");
    assert_room("one", 100, "container");
}

TEST(sizes_are_put_in_words) {
    assert_string_equal(size_in_words((uint64_t)1023 << 20).text, "1023 MiB");
    assert_string_equal(size_in_words((uint64_t)2099 << 20).text, "2.05 GiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_machine_has_what_is_unused_and_what_can_be_swapped_out),
        cmocka_unit_test(the_tightest_control_group_above_counts),
        cmocka_unit_test(a_container_may_show_only_its_own_old_control_group),
        cmocka_unit_test(sizes_are_put_in_words),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
