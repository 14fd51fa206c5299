#include "cli/usage/manual_page.h"

static const char OPENING[] =
    ".SH NAME\n"
    "throng \\- simulate crowds and flocks\n"
    ".SH SYNOPSIS\n"
    ".B throng\n"
    ".I COMMAND\n"
    ".RI [ OPTIONS ]\n"
    ".SH DESCRIPTION\n"
    "Throng moves flocks and crowds of 100,000 agents and more, on a GPU through OpenCL or on the\n"
    "processor, with the same results on both.\n"
    "A\n.I SCENE\nis a YAML file, or the name of a built-in scene.\n"
    "An option takes its value as the next word, or after an equals sign.\n"
    ".SH COMMANDS\n";

static const char CLOSING[] =
    ".SH EXIT STATUS\n"
    ".TP\n.B 0\nSuccess.\n"
    ".TP\n.B 1\nA failure while running: a validation, a device or a file.\n"
    ".TP\n.B 2\nBad input.\n"
    ".TP\n.B 3\nThe crowd stalled.\n"
    ".TP\n.B 128 + N\nSignal N stopped the run early.\n"
    ".SH ENVIRONMENT\n"
    "None of these changes a result.\n"
    ".TP\n.B THRONG_ISA\nThe instruction set of the cpu back end: avx512, avx2 or portable.\n"
    ".TP\n.B THRONG_OPENCL_LANES\nAgents in an OpenCL work-item: 1, 4, 8 or 16.\n"
    ".TP\n.B THRONG_WORK_GROUP_LIMIT\nThe largest OpenCL work-group.\n"
    ".TP\n.B THRONG_OPENCL_GENERAL\nIf 1, one OpenCL program serves all scenes.\n"
    ".SH EXAMPLES\n"
    ".EX\n"
    "throng scenes flocking > mine.yaml\n"
    "throng view mine.yaml\n"
    "throng run mine.yaml \\-\\-steps 500 \\-\\-state\\-out end.csv\n"
    ".EE\n"
    ".SH SEE ALSO\n"
    "The manual, which is installed in\n.IR share/doc/throng .\n";

static void print_as_text(const char *text) {
    for (const char *next = text; *next; next++) {
        bool begins_line = next == text || next[-1] == '\n';
        if (begins_line && (*next == '.' || *next == '\'')) {
            print("\\&");
        }
        if (*next == '-' || *next == '\\') {
            print("%s", *next == '-' ? "\\-" : "\\e");
        } else {
            print("%c", *next);
        }
    }
}

static void print_option(const option *shown) {
    print(".TP\n\\fB\\-\\-");
    print_as_text(shown->name);
    print("\\fR \\fI");
    print_as_text(shown->placeholder ? shown->placeholder : "");
    print("\\fR\n");
    print_as_text(shown->help);
    print(".\n");
}

static void print_command(const command *shown) {
    print(".SS \"throng %s %s\"\n", shown->name, shown->operands ? shown->operands : "");
    print_as_text(shown->summary);
    print(".\n");
    print_as_text(shown->details ? shown->details : "");
    for (const option *const *next = shown->options; *next; next++) {
        print_option(*next);
    }
}

void print_manual_page(const command *const *commands) {
    print(".TH THRONG 1 \"\" \"Throng %s\"\n%s", throng_version(), OPENING);
    for (const command *const *next = commands; *next; next++) {
        print_command(*next);
    }
    print("%s", CLOSING);
}
