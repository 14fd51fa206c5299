/* Checked values from a tree. Each reader takes NULL for a key that was left out, and then leaves
 * its output alone, so that callers set defaults first. */
#ifndef THRONG_SCENE_INPUT_VALUES_H
#define THRONG_SCENE_INPUT_VALUES_H

#include "scene/input/tree.h"

typedef struct number_range {
    double low, high;
    const char *text; /* such as "a number from 0 to 1e9" */
} number_range;

extern const number_range any_number, positive_number, size_number, size_or_infinity;

bool range_holds(const number_range *range, double number);

/* A list of names for check_keys or read_choice. */
#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Fails with "expected ..., found ...". */
void expectation_error(throng_error *error, const node *at, const char *expected);
#define FAIL_EXPECTED(error, at, expected)                                                         \
    (expectation_error(error, at, expected), THRONG_ERROR_INPUT)

/* Checks that `map` is a map, or empty, with only the keys listed and none of them twice. */
throng_status check_keys(const node *map, const char *const *keys, throng_error *error);

throng_status require_keys(const node *map, const char *const *keys, throng_error *error);

/* Checks that `at` is a list, or empty. */
throng_status check_list(const node *at, const char *expected, throng_error *error);

throng_status read_number(const node *at, const number_range *range, double *number,
                          throng_error *error);
throng_status read_whole(const node *at, uint64_t low, uint64_t high, uint64_t *number,
                         throng_error *error);
throng_status read_switch(const node *at, bool *on, throng_error *error);
throng_status read_choice(const node *at, const char *const *choices, unsigned *index,
                          throng_error *error);
throng_status read_vector(const node *at, uint32_t dims, double vector[3], throng_error *error);

#endif
