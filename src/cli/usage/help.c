#include "cli/usage/help.h"

#include <string.h>

enum {
    LABEL_WIDTH = 22,
    PAGE_WIDTH = 80
};

/* Prints `text` beside a label in two parts, wrapped to the page. */
static void print_entry(FILE *stream, const char *prefix, const char *name, const char *suffix,
                        const char *text) {
    char label[PAGE_WIDTH];
    (void)snprintf(label, sizeof label, "  %s%s %s", prefix, name, suffix ? suffix : "");
    print_to(stream, "%-*s", LABEL_WIDTH, label);
    size_t column = strlen(label) > LABEL_WIDTH ? strlen(label) : LABEL_WIDTH;
    while (*text) {
        size_t length = strcspn(text, " ");
        if (column + 1 + length > PAGE_WIDTH) {
            print_to(stream, "\n%*s", LABEL_WIDTH, "");
            column = LABEL_WIDTH;
        }
        print_to(stream, " %.*s", (int)length, text);
        column += 1 + length;
        text += length + strspn(text + length, " ");
    }
    print_to(stream, "\n");
}

void print_overview(FILE *stream, const command *const *commands) {
    print_to(stream, "Throng simulates crowds and flocks.\n\n"
                     "Usage: throng COMMAND [OPTIONS]\n\n"
                     "Commands:\n");
    for (const command *const *next = commands; *next; next++) {
        print_entry(stream, "", (*next)->name, (*next)->operands, (*next)->summary);
    }
    print_to(stream, "\nOptions:\n");
    print_entry(stream, "--", "help", NULL, "Show this help or, after a command, its options");
    print_entry(stream, "--", "version", NULL, "Show the version");
    print_to(stream, "\nA SCENE is a YAML file or the name of a built-in scene. To begin:\n\n"
                     "  throng run flock3d --steps 100\n"
                     "  throng scenes flock3d > mine.yaml\n");
}

void print_command_help(const command *chosen) {
    print("Usage: throng %s ", chosen->name);
    if (chosen->operands) {
        print("%s ", chosen->operands);
    }
    print("[OPTIONS]\n\n%s.\n", chosen->summary);
    if (chosen->details) {
        print("\n%s", chosen->details);
    }
    print("\nOptions:\n");
    for (const option *const *next = chosen->options; *next; next++) {
        print_entry(stdout, "--", (*next)->name, (*next)->placeholder, (*next)->help);
    }
    print_entry(stdout, "--", help_option.name, NULL, help_option.help);
}
