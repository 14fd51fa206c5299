/* A crowd's results as tables for people. */
#include "cli/run/results.h"

#include "cli/calls.h"
#include "support/utf8.h"

#include <inttypes.h>
#include <math.h>

enum {
    LONGEST_NAME = 40,
    STALLED_SHOWN = 10
};

static const char *const headings[PLACE_KINDS] = {
    [THRONG_PLACE_EXIT] = "Exit",
    [THRONG_PLACE_SOURCE] = "Source",
    [THRONG_PLACE_LINE] = "Line",
    [THRONG_PLACE_AREA] = "Area",
};

static number_text figure_text(const figure *shown) {
    number_text result = {"-"};
    if (!shown->unit) {
        return grouped((uint64_t)shown->value);
    }
    if (!isnan(shown->value)) {
        (void)snprintf(result.text, sizeof result.text, "%.2f%s", shown->value, shown->unit);
    }
    return result;
}

static caption place_name(const crowd_results *results, throng_place_kind kind, uint32_t index) {
    return caption_of(throng_scene_place_name(results->scene, kind, index), LONGEST_NAME);
}

static int widest_name(const crowd_results *results) {
    size_t widest = 12;
    for (int kind = 0; kind < PLACE_KINDS; kind++) {
        for (uint32_t i = 0; i < results->place_counts[kind]; i++) {
            size_t width = place_name(results, (throng_place_kind)kind, i).characters;
            widest = width > widest ? width : widest;
        }
    }
    return (int)widest;
}

static void print_places(FILE *stream, const crowd_results *results, throng_place_kind kind,
                         int name_width) {
    int width = kind == THRONG_PLACE_AREA ? 13 : 10;
    figures list = figures_of(kind, &results->tallies[kind][0]);
    print_to(stream, "\n%-*s", name_width, headings[kind]);
    for (const figure *next = list.at; next->key; next++) {
        print_to(stream, " %*s", width, next->heading);
    }
    for (uint32_t i = 0; i < results->place_counts[kind]; i++) {
        caption name = place_name(results, kind, i);
        print_to(stream, "\n%s%*s", name.text, name_width - (int)name.characters, "");
        list = figures_of(kind, &results->tallies[kind][i]);
        for (const figure *next = list.at; next->key; next++) {
            print_to(stream, " %*s", width, figure_text(next).text);
        }
    }
    print_to(stream, "\n");
}

static void print_point(FILE *stream, const crowd_results *results, const double point[3]) {
    print_to(stream, "(%.2f, %.2f", point[0], point[1]);
    if (scene_info(results->scene).dims == 3) {
        print_to(stream, ", %.2f", point[2]);
    }
    print_to(stream, ")");
}

static void print_the_other_stalled(FILE *stream, const crowd_results *results) {
    double low[3] = {INFINITY, INFINITY, INFINITY};
    double high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = STALLED_SHOWN; i < results->outcome.stalled; i++) {
        const double *position = &results->last.state.positions[3 * row_of_stalled(results, i)];
        for (size_t axis = 0; axis < 3; axis++) {
            low[axis] = fmin(low[axis], position[axis]);
            high[axis] = fmax(high[axis], position[axis]);
        }
    }
    print_to(stream, "  and %s more, between ",
             grouped(results->outcome.stalled - STALLED_SHOWN).text);
    print_point(stream, results, low);
    print_to(stream, " and ");
    print_point(stream, results, high);
    print_to(stream, "; --json lists them all\n");
}

static void print_stalled(FILE *stream, const crowd_results *results) {
    const throng_state *state = &results->last.state;
    print_to(stream, "\nStalled\n");
    for (size_t i = 0; i < results->outcome.stalled && i < STALLED_SHOWN; i++) {
        size_t row = row_of_stalled(results, i);
        const char *group = throng_scene_group_name(results->scene, state->groups[row]);
        print_to(stream, "  agent %" PRIu64 " of %s, at ", results->stalled[i],
                 caption_of(group, LONGEST_NAME).text);
        print_point(stream, results, &state->positions[3 * row]);
        print_to(stream, "\n");
    }
    if (results->outcome.stalled > STALLED_SHOWN) {
        print_the_other_stalled(stream, results);
    }
}

static void print_outcome(FILE *stream, const crowd_results *results) {
    const throng_outcome *outcome = &results->outcome;
    bool has_exits = results->place_counts[THRONG_PLACE_EXIT] > 0;
    if (outcome->state == THRONG_RUN_EMPTIED) {
        print_to(stream, "Time to empty %.2f s\n", outcome->end_time);
    } else if (outcome->state == THRONG_RUN_STALLED) {
        print_to(stream, "Outcome       stalled at %.2f s, with %s\n", outcome->end_time,
                 who_is_stuck(outcome).text);
    } else if (has_exits) {
        print_to(stream, "Outcome       not yet empty\n");
    }
    if (results->place_counts[THRONG_PLACE_SOURCE] > 0) {
        print_to(stream, "Entered       %s\n", grouped(outcome->entered).text);
    }
    if (has_exits) {
        print_to(stream, "Exited        %s\n", grouped(outcome->exited).text);
    }
}

void print_results(FILE *stream, const crowd_results *results) {
    print_outcome(stream, results);
    int name_width = widest_name(results);
    for (int kind = 0; kind < PLACE_KINDS; kind++) {
        if (results->place_counts[kind] > 0) {
            print_places(stream, results, (throng_place_kind)kind, name_width);
        }
    }
    if (results->outcome.stalled > 0) {
        print_stalled(stream, results);
    }
}
