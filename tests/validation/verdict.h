/* What a validation found. */
#ifndef THRONG_TESTS_VERDICT_H
#define THRONG_TESTS_VERDICT_H

#include "scene/scene.h"

typedef struct verdict {
    bool passed;
    size_t count;
    throng_check checks[3 * BEHAVIOUR_KIND_COUNT];
} verdict;

/* `twin` may be NULL, and `sample` 0. */
verdict validate_world(throng_world *world, throng_world *twin, uint32_t sample, uint32_t steps);
verdict validate_with(throng_world *world, const throng_validation_def *def, uint32_t steps);

/* Fails the test if there is no such check. */
const throng_check *find_check(const verdict *found, const char *name);

/* Fails the test, showing every failure, unless the check `name` failed and no other did. With
 * NULL, none may have failed. `where` goes into the message. */
void expect_only_failure(const verdict *found, const char *name, const char *where);

#endif
