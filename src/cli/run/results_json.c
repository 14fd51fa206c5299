/* A crowd's results as JSON for scripts. */
#include "cli/run/results.h"

#include "cli/calls.h"

#include <math.h>

static const char *const keys[PLACE_KINDS] = {
    [THRONG_PLACE_EXIT] = "exits",
    [THRONG_PLACE_SOURCE] = "sources",
    [THRONG_PLACE_LINE] = "lines",
    [THRONG_PLACE_AREA] = "areas",
};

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
        add_places(cJSON_AddArrayToObject(object, keys[kind]), results, (throng_place_kind)kind);
    }
    add_stalled(object, results);
}
