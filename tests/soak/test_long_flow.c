/* 10,000 people cross a hall, from a source to an exit, for hours of their time. */
#include "extremes/flow.h"
#include "support/worlds.h"

#include <inttypes.h>

#define SIDE 100

static void check_flow(throng_backend kind, uint32_t steps) {
    flow_result found = run_flow(kind, SIDE, steps);
    print_message("%u to %u agents, %" PRIu64 " exited; %zu bytes held; resident memory grew by "
                  "%.0f\n",
                  found.fewest, found.most, found.exited, found.bytes, found.resident_growth);
    assert_between(found.fewest, 9000, 11000);
    assert_between(found.most, 9000, 11000);
    assert_between((double)found.exited / steps, 11, 13);
    assert_between(found.resident_growth, 0, 1 << 20);
}

TEST(memory_stays_flat_on_cpu) {
    check_flow(THRONG_BACKEND_CPU, 100000);
}

TEST(and_on_opencl) {
    if (kernel_backend_count < 2) {
        skip();
    }
    check_flow(THRONG_BACKEND_OPENCL, 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_stays_flat_on_cpu),
        cmocka_unit_test(and_on_opencl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
