/* 100,000 agents on one point, which is ten billion pairs. */
#include "extremes/heap.h"
#include "support/testing.h"

#define HEAP 100000

TEST(a_heap_of_birds_takes_its_step) {
    step_heap_of_birds(HEAP);
}

TEST(a_heap_of_bodies_takes_its_step) {
    step_heap_of_bodies(HEAP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heap_of_birds_takes_its_step),
        cmocka_unit_test(a_heap_of_bodies_takes_its_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
