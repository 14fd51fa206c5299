/* Many more scenes than tests/extremes has time for. */
#include "extremes/wild.h"
#include "mathematics/kept_worlds.h"

TEST(absurd_scenes_stay_in_range_and_keep_equal_bits) {
    wild_count found = run_wild_scenes(100, 2000, true);
    print_message("%u scenes ran, and %u contained an agent\n", found.ran, found.contained);
    assert_between(found.ran, 1000, 2000);
    assert_between(found.contained, 100, 2000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(absurd_scenes_stay_in_range_and_keep_equal_bits),
    };
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
