#include "cli/run/results.h"

#include "cli/setup.h"
#include "support/utf8.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    LONGEST_NAME = 40,
    STALLED_SHOWN = 10,
    MOST_FIGURES = 6
};

/* ---- Gathering ------------------------------------------------------------------------------- */

static exit_status gather_tallies(crowd_results *results, throng_world *world,
                                  throng_place_kind kind) {
    uint32_t count = 0;
    while (throng_scene_place_name(results->scene, kind, count)) {
        count++;
    }
    results->place_counts[kind] = count;
    results->tallies[kind] = allocate(count, sizeof(throng_tally));
    for (uint32_t i = 0; i < count; i++) {
        throng_tally *tally = &results->tallies[kind][i];
        tally->size = sizeof *tally;
        throng_error error;
        if (throng_world_get_tally(world, kind, i, tally, &error) != THRONG_OK) {
            return report_error(&error);
        }
    }
    return STATUS_OK;
}

exit_status results_gather(crowd_results *results, const throng_scene *scene, throng_world *world) {
    *results = (crowd_results){.scene = scene};
    REQUIRE(world_outcome(world, &results->outcome));
    for (int kind = 0; kind < PLACE_KINDS; kind++) {
        REQUIRE(gather_tallies(results, world, (throng_place_kind)kind));
    }
    size_t count = results->outcome.stalled;
    results->stalled = allocate(count, sizeof *results->stalled);
    throng_error error;
    if (count > 0 &&
        (throng_world_read_stalled(world, results->stalled, count, &error) != THRONG_OK ||
         frame_capture(&results->last, scene, world, &error) != THRONG_OK)) {
        return report_error(&error);
    }
    return STATUS_OK;
}

void results_destroy(crowd_results *results) {
    for (int kind = 0; kind < PLACE_KINDS; kind++) {
        free(results->tallies[kind]);
    }
    free(results->stalled);
    frame_destroy(&results->last);
}

static number_text who_is_stuck(const throng_outcome *outcome) {
    number_text result = {"a source blocked"};
    if (outcome->stalled > 0) {
        (void)snprintf(result.text, sizeof result.text, "%.13s agent%s on the way",
                       grouped(outcome->stalled).text, plural(outcome->stalled));
    }
    return result;
}

exit_status results_status(const crowd_results *results) {
    const throng_outcome *outcome = &results->outcome;
    if (outcome->state != THRONG_RUN_STALLED) {
        return STATUS_OK;
    }
    return FAIL_WITH(STATUS_STALLED, "the crowd stalled at %.2f s, with %s", outcome->end_time,
                     who_is_stuck(outcome).text);
}

/* ---- The figures of a place ------------------------------------------------------------------ */

typedef struct figure {
    const char *key, *heading;
    const char *unit; /* NULL for a count */
    double value;     /* NAN if there is none */
} figure;

/* It ends at the first with no key. */
typedef struct figures {
    figure at[MOST_FIGURES + 1];
} figures;

static const struct {
    const char *key, *heading;
} kinds[PLACE_KINDS] = {
    [THRONG_PLACE_EXIT] = {"exits", "Exit"},
    [THRONG_PLACE_SOURCE] = {"sources", "Source"},
    [THRONG_PLACE_LINE] = {"lines", "Line"},
    [THRONG_PLACE_AREA] = {"areas", "Area"},
};

static figures area_figures(const throng_tally *tally) {
    bool measured = tally->measured_time > 0;
    return (figures){{
        {"agents", "Inside", NULL, (double)tally->agents},
        {"measured_time", "Measured", " s", tally->measured_time},
        {"mean_density", "Mean density", "", measured ? tally->mean_density : NAN},
        {"peak_density", "Peak density", "", measured ? tally->peak_density : NAN},
        {"mean_speed", "Mean speed", "", tally->peak_density > 0 ? tally->mean_speed : NAN},
    }};
}

/* The flow is one over the mean headway: n agents pass with n - 1 gaps between them. */
static figures figures_of(throng_place_kind kind, const throng_tally *tally) {
    if (kind == THRONG_PLACE_AREA) {
        return area_figures(tally);
    }
    double agents = (double)tally->agents;
    double span = tally->last_time - tally->first_time;
    figures list = {{
        {"agents", "Agents", NULL, agents},
        {"first_time", "First", " s", agents > 0 ? tally->first_time : NAN},
        {"last_time", "Last", " s", agents > 0 ? tally->last_time : NAN},
        {"flow", "Flow", "/s", agents > 1 && span > 0 ? (agents - 1) / span : NAN},
    }};
    if (kind == THRONG_PLACE_SOURCE) {
        list.at[4] = (figure){"waiting", "Waiting", NULL, (double)tally->waiting};
    } else if (kind == THRONG_PLACE_LINE) {
        list.at[4] = (figure){"forward", "Forward", NULL, (double)tally->forward};
        list.at[5] = (figure){"backward", "Backward", NULL, (double)tally->backward};
    }
    return list;
}

static size_t row_of_stalled(const crowd_results *results, size_t index) {
    size_t row = 0;
    return frame_find(&results->last, results->stalled[index], &row) ? row : 0;
}

/* ---- For people ------------------------------------------------------------------------------ */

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
    print_to(stream, "\n%-*s", name_width, kinds[kind].heading);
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

/* ---- For scripts ----------------------------------------------------------------------------- */

/* cJSON writes NAN as null. */
static void add_places(cJSON *array, const crowd_results *results, throng_place_kind kind) {
    for (uint32_t i = 0; i < results->place_counts[kind]; i++) {
        cJSON *place = json_append_object(array);
        cJSON_AddStringToObject(place, "name", throng_scene_place_name(results->scene, kind, i));
        figures list = figures_of(kind, &results->tallies[kind][i]);
        for (const figure *next = list.at; next->key; next++) {
            cJSON_AddNumberToObject(place, next->key, next->value);
        }
    }
}

static void add_stalled(cJSON *object, const crowd_results *results) {
    const throng_state *state = &results->last.state;
    int dims = (int)scene_info(results->scene).dims;
    cJSON *ids = cJSON_AddArrayToObject(object, "stalled");
    cJSON *agents = cJSON_AddArrayToObject(object, "stalled_agents");
    for (size_t i = 0; i < results->outcome.stalled; i++) {
        size_t row = row_of_stalled(results, i);
        cJSON_AddItemToArray(ids, cJSON_CreateNumber((double)results->stalled[i]));
        cJSON *agent = json_append_object(agents);
        json_add_integer(agent, "id", results->stalled[i]);
        cJSON_AddStringToObject(agent, "group",
                                throng_scene_group_name(results->scene, state->groups[row]));
        cJSON_AddItemToObject(agent, "position",
                              cJSON_CreateDoubleArray(&state->positions[3 * row], dims));
    }
}

void add_results(cJSON *object, const crowd_results *results) {
    static const char *const states[] = {[THRONG_RUN_GOING] = "going",
                                         [THRONG_RUN_EMPTIED] = "emptied",
                                         [THRONG_RUN_STALLED] = "stalled"};
    const throng_outcome *outcome = &results->outcome;
    cJSON_AddStringToObject(object, "outcome", states[outcome->state]);
    cJSON_AddNumberToObject(object, "time_to_empty",
                            outcome->state == THRONG_RUN_EMPTIED ? outcome->end_time : NAN);
    json_add_integer(object, "entered", outcome->entered);
    json_add_integer(object, "exited", outcome->exited);
    for (int kind = 0; kind < PLACE_KINDS; kind++) {
        add_places(cJSON_AddArrayToObject(object, kinds[kind].key), results,
                   (throng_place_kind)kind);
    }
    add_stalled(object, results);
}
