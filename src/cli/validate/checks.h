/* The checks of a validation, for people and for scripts. */
#ifndef THRONG_CLI_CHECKS_H
#define THRONG_CLI_CHECKS_H

#include "cli/json.h"

/* A table, and then the first failure of each check that has one. */
void print_checks(const throng_validation *validation);

void add_checks(cJSON *array, const throng_validation *validation);

#endif
