#include "mathematics/vector_cases.h"

#include "mathematics/json_lines.h"

#include <stdlib.h>

/* High enough that the vehicle never limits a velocity. */
#define NO_SPEED_LIMIT 1000

static triple triple_of(const cJSON *array) {
    triple vector;
    for (int axis = 0; axis < 3; axis++) {
        vector.at[axis] = cJSON_GetNumberValue(cJSON_GetArrayItem(array, axis));
    }
    return vector;
}

typedef struct writer {
    text_builder text;
    int dims;
    double shift; /* moves every agent along x */
} writer;

static void write_vector(writer *out, triple vector) {
    append(&out->text, "[%.15g, %.15g", vector.at[0], vector.at[1]);
    if (out->dims == 3) {
        append(&out->text, ", %.15g", vector.at[2]);
    }
    append(&out->text, "]");
}

static void write_agent(writer *out, const cJSON *agent) {
    triple position = triple_of(field(agent, "position"));
    position.at[0] += out->shift;
    append(&out->text, "      - {radius: %.15g, position: ", number(agent, "radius"));
    write_vector(out, position);
    append(&out->text, ", velocity: ");
    write_vector(out, triple_of(field(agent, "velocity")));
    if (cJSON_HasObjectItem(agent, "facing")) {
        append(&out->text, ", facing: ");
        write_vector(out, triple_of(field(agent, "facing")));
    }
    append(&out->text, "}\n");
}

/* Each is followed by a comma, which YAML allows at the end of a mapping. */
static void write_parameters(writer *out, const cJSON *parameters) {
    for (const cJSON *item = parameters->child; item; item = item->next) {
        append(&out->text, "%s: ", item->string);
        if (cJSON_IsObject(item)) {
            append(&out->text, "{");
            write_parameters(out, item);
            append(&out->text, "}");
        } else if (cJSON_IsArray(item)) {
            write_vector(out, triple_of(item));
        } else if (cJSON_IsBool(item)) {
            append(&out->text, "%s", cJSON_IsTrue(item) ? "true" : "false");
        } else {
            append(&out->text, "%.15g", cJSON_GetNumberValue(item));
        }
        append(&out->text, ", ");
    }
}

/* Says what the behaviour steers by: its targets, its path, or else its neighbours. */
static void write_subject(writer *out, const cJSON *json) {
    int targets = cJSON_GetArraySize(field(json, "targets"));
    const cJSON *nodes = field(json, "path")->child;
    if (targets > 0) {
        append(&out->text,
               targets == 1 ? "target: {agent: 1}" : "between: [{agent: 1}, {agent: 2}]");
    } else if (nodes) {
        append(&out->text, "path: [");
        for (const cJSON *node = nodes; node; node = node->next) {
            write_vector(out, triple_of(node));
            append(&out->text, node->next ? ", " : "]");
        }
    } else {
        bool has_range = cJSON_HasObjectItem(field(json, "params"), "range");
        append(&out->text, "%samong: [self, others]", has_range ? "" : "range: 5, ");
    }
}

static void write_obstacles(writer *out, const cJSON *obstacles) {
    append(&out->text, obstacles->child ? "obstacles:\n" : "\n");
    for (const cJSON *sphere = obstacles->child; sphere; sphere = sphere->next) {
        append(&out->text, "  - sphere: {radius: %.15g, centre: ", number(sphere, "radius"));
        write_vector(out, triple_of(field(sphere, "position")));
        append(&out->text, "}\n");
    }
}

static void write_groups(writer *out, const cJSON *json) {
    append(&out->text, "groups:\n  - name: self\n    max_speed: %d\n    agents:\n", NO_SPEED_LIMIT);
    write_agent(out, field(json, "self"));
    append(&out->text, "    behaviours:\n      - %s: {",
           cJSON_GetStringValue(field(json, "behaviour")));
    write_parameters(out, field(json, "params"));
    write_subject(out, json);
    append(&out->text, "}\n  - name: others\n");

    const cJSON *others = field(json, "targets")->child;
    others = others ? others : field(json, "neighbours")->child;
    append(&out->text, others ? "    agents:\n" : "    agents: []\n");
    for (; others; others = others->next) {
        write_agent(out, others);
    }
}

static char *write_scene(const cJSON *json, bool with_obstacles, double shift) {
    writer out = {.dims = (int)number(json, "dims"), .shift = shift};
    append(&out.text, "# %s\nversion: 1\ndims: %d\ndt: %.15g\n",
           cJSON_GetStringValue(field(json, "id")), out.dims, number(json, "dt"));
    if (with_obstacles) {
        write_obstacles(&out, field(json, "obstacles"));
    }
    write_groups(&out, json);
    return out.text.data;
}

static bool overlaps_obstacle(const cJSON *json, const cJSON *agent) {
    for (const cJSON *sphere = field(json, "obstacles")->child; sphere; sphere = sphere->next) {
        double apart = distance_between(triple_of(field(agent, "position")).at,
                                        triple_of(field(sphere, "position")).at);
        if (apart < number(agent, "radius") + number(sphere, "radius")) {
            return true;
        }
    }
    return false;
}

typedef struct case_reader {
    case_visitor *visitor;
    void *context;
} case_reader;

static void visit_case(const cJSON *json, void *context) {
    const case_reader *reader = context;
    const cJSON *target = field(json, "targets")->child;
    bool overlaps =
        overlaps_obstacle(json, field(json, "self")) || (target && overlaps_obstacle(json, target));
    char *scene = write_scene(json, !overlaps, 0);
    char *scene_with_obstacles = overlaps ? write_scene(json, true, 50) : NULL;
    vector_case given = {
        .scene = scene,
        .scene_with_obstacles = scene_with_obstacles,
        .dt = number(json, "dt"),
        .velocity = triple_of(field(field(json, "self"), "velocity")),
        .acceleration = triple_of(field(json, "accel")),
        .stops = cJSON_IsTrue(field(json, "stops")),
    };
    reader->visitor(&given, reader->context);
    free(scene);
    free(scene_with_obstacles);
}

void for_each_vector_case(case_visitor *visitor, void *context) {
    case_reader reader = {visitor, context};
    for_each_json_line("steering.jsonl", VECTOR_CASE_COUNT, visit_case, &reader);
}
