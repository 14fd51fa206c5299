/* Reading the files of tests/vectors. Whatever is missing fails the test. */
#ifndef THRONG_TESTS_JSON_LINES_H
#define THRONG_TESTS_JSON_LINES_H

#include <cjson/cJSON.h>

const cJSON *field(const cJSON *object, const char *name);
double number(const cJSON *object, const char *name);

typedef void line_visitor(const cJSON *json, void *context);

/* The file must have exactly `count` lines. */
void for_each_json_line(const char *name, size_t count, line_visitor *visitor, void *context);

#endif
