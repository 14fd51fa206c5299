/* Everything that the program prints, and the statuses that it exits with.
 *
 * Control characters other than newline and tab are printed as \u001b and the like, and bytes that
 * are not UTF-8 as the replacement character. So a user's text cannot steer the terminal. */
#ifndef THRONG_CLI_REPORT_H
#define THRONG_CLI_REPORT_H

#include "throng.h"

#include <stdio.h>

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

typedef enum exit_status {
    STATUS_OK = 0,
    STATUS_FAILED = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_STALLED = 3,
    STATUS_SIGNALLED = 128 /* plus the signal's number */
} exit_status;

/* Returns from the calling function unless `call` gives STATUS_OK. */
#define REQUIRE(call)                                                                              \
    do {                                                                                           \
        exit_status required = (call);                                                             \
        if (required != STATUS_OK) {                                                               \
            return required;                                                                       \
        }                                                                                          \
    } while (0)

PRINTF_LIKE(1) void print(const char *format, ...);
PRINTF_LIKE(2) void print_to(FILE *stream, const char *format, ...);

/* Prints `before`, and then a user's text, which cannot begin another line. */
void print_name(FILE *stream, const char *before, const char *name);

/* Flushes standard output. Gives the errno of the first write to it that failed, or 0. */
int flush_output(void);

/* From one of these to the other, whatever is written to standard output goes to standard error.
 * That catches a driver's remarks and a kernel's printf, which would spoil the JSON. */
void divert_output(void);
void restore_output(void);

/* A line on standard error, after the program's name. Any further lines are indented. */
PRINTF_LIKE(1) void notice(const char *format, ...);

/* A notice that yields `status`. A macro, so that analysers see which status that is. */
#define FAIL_WITH(status, ...) (notice(__VA_ARGS__), status)

/* Reports the failure of a call to the library, and gives the status to exit with. */
static inline exit_status report_error(const throng_error *error) {
    if (error->status != THRONG_ERROR_INPUT) {
        return FAIL_WITH(STATUS_FAILED, "%s", error->message);
    }
    /* Any further lines are a compiler's, and editors want each to begin with its place. */
    print_to(stderr, "throng: %s\n", error->message);
    return STATUS_BAD_INPUT;
}

/* Shows a line of ASCII on standard error until the next one, or anything else, is printed. */
void show_passing_line(const char *text);
void clear_passing_line(void);

/* A number for people to read. `grouped(n).text` lasts to the end of the statement. */
typedef struct number_text {
    char text[32];
} number_text;

number_text grouped(uint64_t number);    /* 1,234,567 */
number_text three_digits(double number); /* 0.0123, 12.3 or 1234: never an exponent */
number_text abbreviated(double number);  /* 1.23M */

/* "s" unless `count` is 1. */
const char *plural(uint64_t count);

/* Zeroed memory for small things. If there is none, it says so and exits. */
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);

#endif
