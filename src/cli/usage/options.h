/* Commands, their options, and the parser that reads a command line against them.
 *
 * A command is one `command` in a file of its own, and one row in main.c. It lists its options,
 * shared or its own, and asks for their values by address:
 *
 *     uint64_t steps = option_number(given, &steps_option, 1000); */
#ifndef THRONG_CLI_OPTIONS_H
#define THRONG_CLI_OPTIONS_H

#include "cli/report.h"

typedef enum option_kind {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_NUMBER, /* whole, from `least` to `most` */
    OPTION_CHOICE  /* one of `choices`; its number is its place among them */
} option_kind;

typedef struct option {
    const char *name; /* without the dashes */
    option_kind kind;
    const char *placeholder; /* stands for the value in the help */
    const char *help;
    uint64_t least, most;
    const char *const *choices; /* ends with NULL */
} option;

typedef struct option_value {
    const option *option;
    const char *text;
    uint64_t number;
} option_value;

typedef struct arguments {
    const char **operands;
    size_t operand_count;
    option_value *values; /* in the order given */
    size_t value_count;
} arguments;

typedef struct command {
    const char *name;
    const char *operands; /* as the help shows them */
    size_t least_operands, most_operands;
    const char *summary;
    const char *details;          /* lines of at most 80 columns, each ended */
    const option *const *options; /* ends with NULL; --help goes without saying */
    exit_status (*run)(const arguments *given);
} command;

extern const option help_option;

/* Reads the words after the command's name, which must outlive `given`, and reports any mistake.
 * Call arguments_destroy whatever the result. */
exit_status parse_arguments(const command *chosen, char *const *words, size_t word_count,
                            arguments *given);
void arguments_destroy(arguments *given);

/* Of a repeated option, the last counts. */
bool option_given(const arguments *given, const option *wanted);
const char *option_text(const arguments *given, const option *wanted); /* NULL if not given */
uint64_t option_number(const arguments *given, const option *wanted, uint64_t otherwise);

/* Every value of a repeated option. Free the array. */
const char **option_texts(const arguments *given, const option *wanted, size_t *count);

#endif
