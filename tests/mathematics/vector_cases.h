/* The cases of tests/vectors/steering.jsonl, as scenes in which agent 0 is the one that steers. */
#ifndef THRONG_TESTS_VECTOR_CASES_H
#define THRONG_TESTS_VECTOR_CASES_H

#include "mathematics/expect.h"

#define VECTOR_CASE_COUNT 462

typedef struct vector_case {
    const char *scene;
    /* NULL unless a body overlaps an obstacle, which no scene may start with. `scene` then has no
     * obstacles, and this scene has them, with the agents out of their way. */
    const char *scene_with_obstacles;
    double dt;
    triple velocity;
    triple acceleration;
    bool stops;
} vector_case;

typedef void case_visitor(const vector_case *given, void *context);

/* Visits every case, and fails if any is missing. */
void for_each_vector_case(case_visitor *visitor, void *context);

#endif
