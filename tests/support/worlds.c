#include "support/worlds.h"

#include "world/world.h"

#include <math.h>
#include <string.h>

const throng_backend test_backends[] = {
    THRONG_BACKEND_CPU,
#ifdef THRONG_OPENCL
    THRONG_BACKEND_OPENCL,
#endif
    THRONG_BACKEND_REFERENCE,
};
const size_t test_backend_count = COUNT_OF(test_backends);
const size_t kernel_backend_count = COUNT_OF(test_backends) - 1;

throng_scene *make_scene(const char *source) {
    throng_scene *scene = NULL;
    if (strchr(source, ':')) {
        assert_ok(throng_scene_parse(source, strlen(source), "test.yaml", NULL, &scene, &error));
    } else {
        assert_ok(throng_scene_load(source, NULL, &scene, &error));
    }
    return scene;
}

throng_world *make_world_with(const char *source, const throng_world_def *def) {
    throng_scene *scene = make_scene(source);
    throng_world *world = NULL;
    assert_ok(throng_world_create(scene, def, &world, &error));
    throng_scene_destroy(scene);
    return world;
}

throng_world *make_world(const char *source, throng_backend kind) {
    throng_world_def def = THRONG_INIT(throng_world_def);
    def.backend = kind;
    return make_world_with(source, &def);
}

void step_world(throng_world *world, uint32_t steps) {
    assert_ok(throng_world_step(world, steps, &error));
}

throng_world_info info_of(const throng_world *world) {
    throng_world_info info = THRONG_INIT(throng_world_info);
    throng_world_get_info(world, &info);
    return info;
}

throng_summary summarise_world(throng_world *world) {
    throng_summary summary = THRONG_INIT(throng_summary);
    assert_ok(throng_world_summarise(world, &summary, &error));
    return summary;
}

population read_agents(throng_world *world) {
    population agents;
    assert_ok(world_read_population(world, &agents, &error));
    return agents;
}

agent_state read_agent(throng_world *world, uint32_t id) {
    population agents = read_agents(world);
    uint32_t index = population_find(&agents, id);
    assert_true(index != NOT_FOUND);
    agent_state agent = agents.agents[index];
    population_destroy(&agents);
    return agent;
}

throng_explanation explain_agent(throng_world *world, uint32_t id) {
    throng_explanation explanation = THRONG_INIT(throng_explanation);
    assert_ok(throng_world_explain(world, id, &explanation, &error));
    return explanation;
}

double length_of(const double vector[3]) {
    return sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

double distance_between(const double a[3], const double b[3]) {
    const double offset[3] = {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
    return length_of(offset);
}
