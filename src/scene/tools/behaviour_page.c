/* Writes docs/behaviours.md from the behaviour table: `behaviour_page FILE`. */
#include "scene/behaviour_table.h"

#include <stdio.h>
#include <stdlib.h>

static const char introduction[] =
    "<!-- Made from src/scene/behaviour_table.c by\n"
    "     `cmake --build build --target behaviour_docs`. Edit the table, not this page. -->\n"
    "# Behaviours\n"
    "\n"
    "A behaviour asks for an acceleration. Each takes a `weight`, 1 by default, which multiplies\n"
    "that, and a group's behaviours are summed. The\n"
    "[scene reference](scene-reference.md#behaviours) shows how to list them, name targets and\n"
    "fall back from one list to another. [The mathematics](mathematics/steering.md) has the rest\n"
    "of a step.\n"
    "\n";

static const char notation[] =
    "\n"
    "## Notation\n"
    "\n"
    "| | Position | Velocity | Facing | Radius |\n"
    "|---|---|---|---|---|\n"
    "| The agent | p | v | f | r |\n"
    "| Its target | q | u | g | |\n"
    "| A neighbour | qⱼ | uⱼ | | rⱼ |\n"
    "\n"
    "- a is the acceleration that the behaviour asks for. Times are in seconds, and a parameter\n"
    "  that ends in `_deg` is in degrees.\n"
    "- τ is `time_to_target`, or dt if that is longer. A distance over a speed of zero counts as\n"
    "  `max_prediction`.\n"
    "- unit(x) is x scaled to length 1, and limit(x, m) is x cut to length m. yaw(x) is the angle\n"
    "  of x round the vertical, dir(θ) is the level direction with that yaw, and side(f) is level\n"
    "  and at right angles to f.\n"
    "- A neighbour is any other agent of the groups in `among` that is nearer than `range`. It is\n"
    "  **visible** if f·unit(qⱼ − p) ≥ cos `half_angle_deg`. Without a neighbour that counts,\n"
    "  a = 0.\n"
    "- A behaviour that **stops** halts the agent if it is alone in its list, and adds nothing to\n"
    "  a sum.\n"
    "- \"It arrives at\", \"it seeks\" and \"it flees\" mean the formula of that behaviour.\n";

static void write_default(FILE *page, const parameter_row *parameter) {
    if (parameter->required) {
        (void)fputs("required", page);
    } else if (parameter->initial_text) {
        (void)fputs(parameter->initial_text, page);
    } else if (parameter->type == PARAMETER_SWITCH) {
        (void)fputs(parameter->initial != 0 ? "true" : "false", page);
    } else {
        (void)fprintf(page, "%g", parameter->initial);
    }
}

/* Several behaviours end in arrive, and the page describes its numbers only once. */
static bool is_borrowed(const behaviour_row *behaviour, const parameter_row *parameter) {
    const behaviour_row *arrive = &behaviour_table[BEHAVIOUR_ARRIVE];
    for (size_t i = 0; behaviour != arrive && behaviour_parameter(arrive, i); i++) {
        if (behaviour_parameter(arrive, i) == parameter && parameter->type == PARAMETER_NUMBER) {
            return true;
        }
    }
    return false;
}

static void write_parameters(FILE *page, const behaviour_row *behaviour) {
    bool borrows = false;
    (void)fputs("| Parameter | Default | Values | Meaning |\n|---|---|---|---|\n", page);
    for (size_t i = 0; behaviour_parameter(behaviour, i); i++) {
        const parameter_row *parameter = behaviour_parameter(behaviour, i);
        if (is_borrowed(behaviour, parameter)) {
            (void)fprintf(page, "%s`%s`", borrows ? ", " : "| ", parameter->name);
            borrows = true;
        } else if (parameter->type != PARAMETER_WEIGHT) {
            (void)fprintf(page, "| `%s` | ", parameter->name);
            write_default(page, parameter);
            (void)fprintf(page, " | %s | %s |\n", parameter_values(parameter), parameter->meaning);
        }
    }
    if (borrows) { /* they come last */
        (void)fputs(" | | | As for [`arrive`](#arrive) |\n", page);
    }
}

static void write_behaviour(FILE *page, const behaviour_row *behaviour) {
    const char *name = behaviour->name;
    (void)fprintf(page, "\n## %s\n\n%s\n\n", name, behaviour->summary);
    if (behaviour < behaviour_table + BUILT_IN_KIND_COUNT) {
        (void)fprintf(page, "![Trails of %s](images/behaviours/%s.png)\n\n", name, name);
    }
    (void)fprintf(page, "%s\n\n", behaviour->formula);
    write_parameters(page, behaviour);
}

static void write_page(FILE *page) {
    (void)fputs(introduction, page);
    (void)fputs("| Behaviour | What it does |\n|---|---|\n", page);
    for (int kind = 0; kind < BEHAVIOUR_KIND_COUNT; kind++) {
        const behaviour_row *row = &behaviour_table[kind];
        (void)fprintf(page, "| [`%s`](#%s) | %s |\n", row->name, row->name, row->summary);
    }
    (void)fputs(notation, page);
    for (int kind = 0; kind < BEHAVIOUR_KIND_COUNT; kind++) {
        write_behaviour(page, &behaviour_table[kind]);
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        (void)fputs("usage: behaviour_page FILE\n", stderr);
        return EXIT_FAILURE;
    }
    FILE *page = fopen(argv[1], "w");
    bool written = false;
    if (page) {
        write_page(page);
        written = !ferror(page);
        written &= fclose(page) == 0;
    }
    if (!written) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
