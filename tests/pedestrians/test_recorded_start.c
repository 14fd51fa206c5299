/* The gate, from where the experiment's own people stood. */
#include "pedestrians/experiments.h"
#include "support/real_data.h"

#include <stdlib.h>

#define RECORDING REAL_DATA "juelich/040_c_56_h-.txt"
#define SKIPPED 77

static text_builder agents;

/* Each row is id, frame, x, y, z. */
static void read_first_frame(FILE *file) {
    append(&agents, "agents: [");
    char row[256];
    while (fgets(row, sizeof row, file)) {
        char *rest = row;
        double numbers[4];
        for (size_t k = 0; k < COUNT_OF(numbers); k++) {
            numbers[k] = strtod(rest, &rest);
        }
        if (rest != row && numbers[1] == 0) {
            append(&agents, "position: [%g, %g], ", numbers[2], numbers[3]);
        }
    }
    append(&agents, "]");
}

TEST(bodies_that_start_overlapping_pass_the_gate_at_the_measured_flow) {
    for (int seed = 1; seed <= 3; seed++) {
        passages passed = pass_gate(agents.data, also((conditions){0}, "seed=%d", seed));
        print_message("%.3f people a second\n", flow_of(&passed));
        assert_int_equal(passed.count, 75);
        assert_near(flow_of(&passed), 1.15, 0.15 * 1.15);
    }
}

int main(void) {
    FILE *file = fopen(RECORDING, "r");
    if (!file) {
        print_message("skipped: there is no %s\n", RECORDING);
        return SKIPPED;
    }
    read_first_frame(file);
    (void)fclose(file);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bodies_that_start_overlapping_pass_the_gate_at_the_measured_flow),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(agents.data);
    return failures;
}
