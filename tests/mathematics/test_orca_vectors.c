/* Every back end reproduces the velocities of tests/vectors/orca.jsonl. */
#include "mathematics/json_lines.h"
#include "mathematics/kept_worlds.h"

#include <math.h>
#include <stdlib.h>

#define CASE_COUNT 110
#define TOLERANCE 1e-3

static double component(const cJSON *vector, int axis) {
    return cJSON_GetNumberValue(cJSON_GetArrayItem(vector, axis));
}

static void write_vector(text_builder *text, const char *key, const cJSON *vector) {
    append(text, "%s: [%.15g, %.15g], ", key, component(vector, 0), component(vector, 1));
}

/* Each agent has a group to itself, in which `move` wishes for its preferred velocity. */
static char *write_scene(const cJSON *json) {
    text_builder text = {0};
    append(&text, "version: 1\ndims: 2\ndt: %.15g\ngroups:\n", number(json, "dt"));
    int id = 0;
    for (const cJSON *agent = field(json, "agents")->child; agent; agent = agent->next) {
        append(&text, "  - name: g%d\n    agents: [{", id++);
        write_vector(&text, "position", field(agent, "position"));
        write_vector(&text, "velocity", field(agent, "velocity"));
        append(&text, "radius: %.15g, max_speed: %.15g}]\n    behaviours: [move: {",
               number(agent, "radius"), number(agent, "max_speed"));
        write_vector(&text, "velocity", field(agent, "preferred_velocity"));
        append(&text, "}]\n    avoidance: {orca: {unstick: false, range: %.15g, ",
               number(json, "range"));
        append(&text, "max_neighbours: %.15g, time_horizon: %.15g}}\n",
               number(json, "max_neighbours"), number(json, "time_horizon"));
    }
    return text.data;
}

static void expect_velocities(const cJSON *json, const char *scene, throng_backend kind) {
    throng_world *world = start_world(scene, kind);
    step_world(world, 1);
    population after = read_agents(world);
    const cJSON *velocities = field(json, "new_velocity");
    assert_int_equal(after.count, cJSON_GetArraySize(velocities));
    for (uint32_t id = 0; id < after.count; id++) {
        const cJSON *expected = cJSON_GetArrayItem(velocities, (int)id);
        const double *found = after.agents[id].velocity;
        if (!(fabs(found[0] - component(expected, 0)) <= TOLERANCE &&
              fabs(found[1] - component(expected, 1)) <= TOLERANCE)) {
            fail_msg("%s gives agent %u the velocity (%.7g, %.7g), not (%.7g, %.7g), in\n%s",
                     throng_backend_name(kind), id, found[0], found[1], component(expected, 0),
                     component(expected, 1), scene);
        }
    }
    population_destroy(&after);
}

static void check_case(const cJSON *json, __attribute__((unused)) void *context) {
    char *scene = write_scene(json);
    for (size_t i = 0; i < test_backend_count; i++) {
        expect_velocities(json, scene, test_backends[i]);
    }
    free(scene);
}

TEST(every_case_passes_on_every_back_end) {
    for_each_json_line("orca.jsonl", CASE_COUNT, check_case, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_case_passes_on_every_back_end)};
    return cmocka_run_group_tests(tests, NULL, release_kept_worlds);
}
