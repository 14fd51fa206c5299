/* Finds the command that the first word names, and runs it. */
#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/json.h"
#include "cli/usage/help.h"
#include "cli/usage/manual_page.h"
#include "cli/usage/suggestion.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* clang-format off */
static const command *const commands[] = {
    &run_command,
    &view_command,
    &bench_command,
    &validate_command,
    &devices_command,
    &scenes_command,
    NULL,
};
/* clang-format on */

static exit_status find_command(const char *name, const command **found) {
    suggestion guess = suggestion_for(name, strlen(name));
    for (const command *const *next = commands; *next; next++) {
        if (strcmp((*next)->name, name) == 0) {
            *found = *next;
            return STATUS_OK;
        }
        suggestion_offer(&guess, (*next)->name);
    }
    suggestion_offer(&guess, "--help");
    suggestion_offer(&guess, "--version");

    if (guess.best) {
        return FAIL_WITH(STATUS_BAD_INPUT, "unknown command '%s'; did you mean '%s'?", name,
                         guess.best);
    }
    if (throng_builtin_scene_text(name) || access(name, F_OK) == 0) {
        return FAIL_WITH(STATUS_BAD_INPUT, "unknown command '%s'; did you mean 'throng run %s'?",
                         name, name);
    }
    return FAIL_WITH(STATUS_BAD_INPUT, "unknown command '%s'; see 'throng --help'", name);
}

static exit_status show_help(char *const *topics, size_t topic_count) {
    if (topic_count == 0) {
        print_overview(stdout, commands);
        return STATUS_OK;
    }
    if (strcmp(topics[0], "--man") == 0) {
        print_manual_page(commands);
        return STATUS_OK;
    }
    const command *chosen = NULL;
    REQUIRE(find_command(topics[0], &chosen));
    print_command_help(chosen);
    return STATUS_OK;
}

static exit_status obey(const char *name, char *const *words, size_t word_count) {
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        return show_help(words, word_count);
    }
    if (strcmp(name, "--version") == 0) {
        print("throng %s\n", throng_version());
        return STATUS_OK;
    }

    const command *chosen = NULL;
    REQUIRE(find_command(name, &chosen));
    arguments given;
    exit_status status = parse_arguments(chosen, words, word_count, &given);
    if (status == STATUS_OK && option_given(&given, &help_option)) {
        print_command_help(chosen);
    } else if (status == STATUS_OK) {
        if (option_given(&given, &json_option)) {
            divert_output();
        }
        status = chosen->run(&given);
    }
    arguments_destroy(&given);
    return status;
}

/* Otherwise a file that we open could take a closed stream's place, and receive its text. A
 * folder refuses every read and write, also under a name such as /dev/stdout. */
static void fill_closed_streams(void) {
    int descriptor = 0;
    do {
        descriptor = open("/", O_RDONLY);
    } while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    if (descriptor >= 0) {
        close(descriptor);
    }
}

int main(int argc, char **argv) {
    fill_closed_streams();
    take_over_signals();

    if (argc < 2) {
        print_overview(stderr, commands);
        return STATUS_BAD_INPUT;
    }
    exit_status status = obey(argv[1], argv + 2, (size_t)argc - 2);
    clear_passing_line();
    int cause = flush_output();
    if (cause != 0) {
        return FAIL_WITH(STATUS_FAILED, "cannot write to standard output: %s", strerror(cause));
    }
    return (int)status;
}
