/* --json, and what cJSON lacks for it. */
#ifndef THRONG_CLI_JSON_H
#define THRONG_CLI_JSON_H

#include "cli/usage/options.h"

#include <cjson/cJSON.h>

extern const option json_option;

/* The outermost object. Nothing that is added to it can fail: lack of memory ends the program. */
cJSON *json_begin(void);

/* Prints `root` on standard output, which --json otherwise keeps diverted, and frees it. */
void json_print(cJSON *root);

/* A new object at the end of `array`. */
cJSON *json_append_object(cJSON *array);

/* With every digit, where a double would round. */
void json_add_integer(cJSON *object, const char *key, uint64_t number);

/* A hash as users see it, in JSON and elsewhere: sixteen hexadecimal digits. */
number_text hash_text(uint64_t hash);

#endif
