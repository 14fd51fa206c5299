#include "validation/verdict.h"

#include "support/testing.h"

#include <inttypes.h>
#include <string.h>

verdict validate_world(throng_world *world, throng_world *twin, uint32_t sample, uint32_t steps) {
    throng_validation_def def = THRONG_INIT(throng_validation_def);
    def.twin = twin;
    def.sample = sample;
    return validate_with(world, &def, steps);
}

verdict validate_with(throng_world *world, const throng_validation_def *def, uint32_t steps) {
    throng_validation *validation = NULL;
    assert_ok(throng_validation_create(world, def, &validation, &error));
    for (uint32_t step = 0; step < steps; step++) {
        assert_ok(throng_validation_step(validation, &error));
    }

    verdict found = {.passed = throng_validation_passed(validation)};
    for (; found.count < COUNT_OF(found.checks); found.count++) {
        found.checks[found.count].size = sizeof(throng_check);
        if (!throng_validation_get_check(validation, found.count, &found.checks[found.count])) {
            break;
        }
    }
    throng_validation_destroy(validation);
    return found;
}

const throng_check *find_check(const verdict *found, const char *name) {
    for (size_t i = 0; i < found->count; i++) {
        if (strcmp(found->checks[i].name, name) == 0) {
            return &found->checks[i];
        }
    }
    fail_msg("there is no check of %s", name);
    return &found->checks[0];
}

static void print_check(const throng_check *check) {
    const double *expected = check->expected;
    const double *found = check->found;
    print_error("%s failed %" PRIu64 " of %" PRIu64 "; step %" PRIu64 ", agent %u, %s: "
                "expected (%.9g, %.9g, %.9g), found (%.9g, %.9g, %.9g)\n",
                check->name, check->failures, check->compared, check->step, (unsigned)check->agent,
                check->quantity, expected[0], expected[1], expected[2], found[0], found[1],
                found[2]);
}

void expect_only_failure(const verdict *found, const char *name, const char *where) {
    const throng_check *culprit = name ? find_check(found, name) : NULL;
    bool as_expected = found->passed == (culprit == NULL);
    for (size_t i = 0; i < found->count; i++) {
        const throng_check *check = &found->checks[i];
        if ((check->failures > 0) != (check == culprit)) {
            print_check(check);
            as_expected = false;
        }
    }
    if (!as_expected) {
        (void)fputs(where, stderr);
        fail_msg("%s should have failed", name ? name : "nothing");
    }
}
