#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

void check_between(double found, double low, double high, const char *what, const char *file,
                   int line) {
    if (!(found >= low && found <= high)) {
        print_error("%s is %.9g, not between %.9g and %.9g\n", what, found, low, high);
        _fail(file, line);
    }
}

void check_near(double found, double expected, double tolerance, const char *what, const char *file,
                int line) {
    check_between(found, expected - tolerance, expected + tolerance, what, file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" is not in:\n%s\n", part, text);
        _fail(file, line);
    }
}

double random_between(uint64_t *seed, double low, double high) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    uint64_t mixed = (*seed ^ (*seed >> 31)) * 0x9E3779B97F4A7C15U;
    return low + (high - low) * (double)(mixed >> 11) * 0x1p-53;
}

uint32_t random_below(uint64_t *seed, uint32_t limit) {
    return (uint32_t)random_between(seed, 0, limit);
}

void append(text_builder *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t added = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    text->data = realloc(text->data, text->length + added + 1);
    assert_non_null(text->data);
    va_start(arguments, format);
    (void)vsnprintf(text->data + text->length, added + 1, format, arguments);
    va_end(arguments);
    text->length += added;
}

void skip_if_left_out(__attribute__((unused)) const char *message) {
#ifndef THRONG_GEOS
    if (strstr(message, "this build cannot read WKT")) {
        skip();
    }
#endif
}

void skip_without_opencl(void) {
    if (throng_device_count(THRONG_BACKEND_OPENCL) == 0) {
        skip();
    }
}
