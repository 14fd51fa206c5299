#include "cli/usage/options.h"

#include "cli/usage/suggestion.h"
#include "support/numerals.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const option help_option = {.name = "help", .help = "Show this help"};

static bool is_named(const option *candidate, const char *name, size_t length) {
    return strlen(candidate->name) == length && memcmp(candidate->name, name, length) == 0;
}

static const option *find_option(const command *chosen, const char *word) {
    if (strcmp(word, "-h") == 0) {
        return &help_option;
    }
    if (word[1] != '-') {
        return NULL;
    }
    const char *name = word + 2;
    size_t length = strcspn(name, "=");
    for (const option *const *next = chosen->options; *next; next++) {
        if (is_named(*next, name, length)) {
            return *next;
        }
    }
    return is_named(&help_option, name, length) ? &help_option : NULL;
}

static exit_status refuse_option(const command *chosen, const char *word) {
    const char *name = word + strspn(word, "-");
    suggestion guess = suggestion_for(name, strcspn(name, "="));
    for (const option *const *next = chosen->options; *next; next++) {
        suggestion_offer(&guess, (*next)->name);
    }
    suggestion_offer(&guess, help_option.name);

    size_t whole = strcspn(word, "=");
    int length = whole < 80 ? (int)whole : 80;
    if (guess.best) {
        return FAIL_WITH(STATUS_BAD_INPUT, "%s has no option '%.*s'; did you mean '--%s'?",
                         chosen->name, length, word, guess.best);
    }
    return FAIL_WITH(STATUS_BAD_INPUT, "%s has no option '%.*s'; see 'throng %s --help'",
                     chosen->name, length, word, chosen->name);
}

static exit_status read_number(option_value *value) {
    const option *rules = value->option;
    bool is_number = text_to_whole(value->text, &value->number);
    if (!is_number || value->number < rules->least || value->number > rules->most) {
        return FAIL_WITH(STATUS_BAD_INPUT,
                         "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%.80s'",
                         rules->name, rules->least, rules->most, value->text);
    }
    return STATUS_OK;
}

static exit_status read_choice(option_value *value) {
    const char *const *choices = value->option->choices;
    suggestion guess = suggestion_for(value->text, strlen(value->text));
    for (value->number = 0; choices[value->number]; value->number++) {
        if (strcmp(choices[value->number], value->text) == 0) {
            return STATUS_OK;
        }
        suggestion_offer(&guess, choices[value->number]);
    }

    char list[256] = "";
    for (size_t i = 0; choices[i]; i++) {
        size_t used = strlen(list);
        const char *between = choices[i + 1] ? ", " : " or ";
        (void)snprintf(list + used, sizeof list - used, "%s%s", i > 0 ? between : "", choices[i]);
    }
    const char *name = value->option->name;
    if (guess.best) {
        return FAIL_WITH(STATUS_BAD_INPUT, "--%s takes %s, not '%.80s'; did you mean '%s'?", name,
                         list, value->text, guess.best);
    }
    return FAIL_WITH(STATUS_BAD_INPUT, "--%s takes %s, not '%.80s'", name, list, value->text);
}

static exit_status read_value(option_value *value) {
    const option *rules = value->option;
    if (rules->kind == OPTION_FLAG) {
        return value->text ? FAIL_WITH(STATUS_BAD_INPUT, "--%s takes no value", rules->name)
                           : STATUS_OK;
    }
    if (!value->text || value->text[0] == '\0') {
        return FAIL_WITH(STATUS_BAD_INPUT, "--%s needs a value: --%s %s", rules->name, rules->name,
                         rules->placeholder);
    }
    switch (rules->kind) {
    case OPTION_NUMBER:
        return read_number(value);
    case OPTION_CHOICE:
        return read_choice(value);
    default:
        return STATUS_OK;
    }
}

/* Reads the option at words[*at], and moves on to its value if that is the next word. */
static exit_status read_option(const command *chosen, char *const *words, size_t word_count,
                               size_t *at, option_value *value) {
    const char *word = words[*at];
    value->option = find_option(chosen, word);
    if (!value->option) {
        return refuse_option(chosen, word);
    }
    const char *equals = strchr(word, '=');
    bool value_follows = *at + 1 < word_count && strncmp(words[*at + 1], "--", 2) != 0;
    if (equals) {
        value->text = equals + 1;
    } else if (value->option->kind != OPTION_FLAG && value_follows) {
        value->text = words[++*at];
    }
    return read_value(value);
}

static exit_status check_operands(const command *chosen, const arguments *given) {
    if (given->operand_count < chosen->least_operands) {
        return FAIL_WITH(STATUS_BAD_INPUT, "%s needs a %s; see 'throng %s --help'", chosen->name,
                         chosen->operands, chosen->name);
    }
    if (given->operand_count > chosen->most_operands) {
        return FAIL_WITH(STATUS_BAD_INPUT, "unexpected argument '%.200s'; see 'throng %s --help'",
                         given->operands[chosen->most_operands], chosen->name);
    }
    return STATUS_OK;
}

exit_status parse_arguments(const command *chosen, char *const *words, size_t word_count,
                            arguments *given) {
    *given = (arguments){.operands = allocate(word_count, sizeof(const char *)),
                         .values = allocate(word_count, sizeof(option_value))};
    bool options_ended = false;
    for (size_t at = 0; at < word_count; at++) {
        const char *word = words[at];
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            given->operands[given->operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else {
            option_value *value = &given->values[given->value_count++];
            REQUIRE(read_option(chosen, words, word_count, &at, value));
        }
    }
    return option_given(given, &help_option) ? STATUS_OK : check_operands(chosen, given);
}

void arguments_destroy(arguments *given) {
    free(given->operands);
    free(given->values);
}

static const option_value *last_value(const arguments *given, const option *wanted) {
    for (size_t i = given->value_count; i > 0; i--) {
        if (given->values[i - 1].option == wanted) {
            return &given->values[i - 1];
        }
    }
    return NULL;
}

bool option_given(const arguments *given, const option *wanted) {
    return last_value(given, wanted) != NULL;
}

const char *option_text(const arguments *given, const option *wanted) {
    const option_value *value = last_value(given, wanted);
    return value ? value->text : NULL;
}

uint64_t option_number(const arguments *given, const option *wanted, uint64_t otherwise) {
    const option_value *value = last_value(given, wanted);
    return value ? value->number : otherwise;
}

const char **option_texts(const arguments *given, const option *wanted, size_t *count) {
    const char **texts = allocate(given->value_count, sizeof(const char *));
    *count = 0;
    for (size_t i = 0; i < given->value_count; i++) {
        if (given->values[i].option == wanted) {
            texts[(*count)++] = given->values[i].text;
        }
    }
    return texts;
}
