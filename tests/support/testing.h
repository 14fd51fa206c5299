/* cmocka, with the assertions and the seeded numbers that every test wants. */
#ifndef THRONG_TESTS_TESTING_H
#define THRONG_TESTS_TESTING_H

#include "throng.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Defines a cmocka test that keeps no state. */
#define TEST(name) static void name(__attribute__((unused)) void **cmocka_state)

/* Skips the test if the message is about a part that this build was told to leave out. */
void skip_if_left_out(const char *message);

/* Skips the test if the build has no OpenCL, or the machine no device for it. */
void skip_without_opencl(void);

/* For a call whose last argument is `&error`: the macro supplies it and prints its message. */
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        throng_error error = {0};                                                                  \
        if ((call) != THRONG_OK) {                                                                 \
            skip_if_left_out(error.message);                                                       \
            fail_msg("%s: %s", #call, error.message);                                              \
        }                                                                                          \
    } while (0)

/* The same for a call that must fail as bad input, with `part` in its message. */
#define assert_bad_input(call, part)                                                               \
    do {                                                                                           \
        throng_error error = {0};                                                                  \
        assert_int_equal(call, THRONG_ERROR_INPUT);                                                \
        assert_contains(error.message, part);                                                      \
    } while (0)

#define assert_near(found, expected, tolerance)                                                    \
    check_near(found, expected, tolerance, #found, __FILE__, __LINE__)
#define assert_between(found, low, high) check_between(found, low, high, #found, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double found, double expected, double tolerance, const char *what, const char *file,
                int line);
void check_between(double found, double low, double high, const char *what, const char *file,
                   int line);
void check_contains(const char *text, const char *part, const char *file, int line);

/* The next number from the sequence that `seed` started, uniform on [low, high). */
double random_between(uint64_t *seed, double low, double high);
uint32_t random_below(uint64_t *seed, uint32_t limit);

/* A string that grows. Start from {0}, and free `data`. */
typedef struct text_builder {
    char *data;
    size_t length;
} text_builder;

__attribute__((format(printf, 2, 3))) void append(text_builder *text, const char *format, ...);

#endif
