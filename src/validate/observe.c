/* Taking a step of the back end under test, and keeping all that it shows of it. */
#include "validate/checks.h"

#include "backend/reference/step.h"
#include "backend/reference/turnover/sources.h"
#include "support/error.h"
#include "support/memory.h"
#include "validate/user_kernels.h"
#include "world/world.h"

#include <string.h>

bool has_passages(const throng_scene *scene) {
    for (uint32_t g = 0; g < scene->group_count; g++) {
        if (scene->groups[g].solid || avoids_others(&scene->groups[g])) {
            return true;
        }
    }
    return false;
}

/* Room is made for each step afresh, since the world may be given another scene between steps. */
throng_status prepare_step(throng_world *world, uint32_t sample, observed_step *step,
                           throng_error *error) {
    const throng_scene *scene = world->scene;
    TRY(world_read_population(world, &step->before, error));
    uint32_t count = step->before.count;
    TRY(surroundings_create(scene, count + most_entrants(scene), &step->around, error));
    TRY(population_create(scene, count, &step->moved, error));
    TRY(choose_sample(step, sample, error));
    step->traces = memory_zeroed((size_t)step->sample_count + 1, sizeof *step->traces);
    step->has_left = memory_zeroed((size_t)count + 1, sizeof *step->has_left);
    return step->traces && step->has_left ? THRONG_OK : fail_memory(error);
}

void release_step(observed_step *step) {
    surroundings_destroy(&step->around);
    population_destroy(&step->before);
    population_destroy(&step->moved);
    population_destroy(&step->after);
    memory_release(step->has_left);
    memory_release(step->ids);
    memory_release(step->traces);
    memory_release(step->kernel_answers);
}

static void keep_leaver(void *context, const agent_state *agent, const agent_memory *memories) {
    observed_step *step = context;
    uint32_t index = population_find(&step->before, agent->id);
    if (index != NOT_FOUND) {
        population_set(&step->moved, index, agent, memories);
        step->moved.agents[index].group = step->before.agents[index].group;
    }
}

static void keep_those_who_stay(observed_step *step) {
    for (uint32_t index = 0; index < step->before.count; index++) {
        uint32_t later = population_find(&step->after, step->before.agents[index].id);
        step->has_left[index] = later == NOT_FOUND;
        if (later != NOT_FOUND) {
            population_set(&step->moved, index, &step->after.agents[later],
                           memories_at(&step->after, later));
        }
    }
}

static void keep_urges(observed_step *step) {
    for (uint32_t index = 0; index < step->before.count; index++) {
        uint32_t memory = step->around.scene->groups[step->before.agents[index].group].urge_memory;
        if (memory != NO_MEMORY) {
            memcpy(step->around.passages[index].urge, &memories_at(&step->moved, index)[memory],
                   sizeof(agent_memory));
        }
    }
}

throng_status observe_step(throng_world *world, observed_step *step, throng_error *error) {
    backend *engine = world->backend;
    if (step->sample_count > 0) {
        TRY(engine->ops->explain(engine, step->ids, step->sample_count, step->traces, error));
    }
    TRY(observe_kernels(engine, step, error));
    TRY(throng_world_step(world, 1, error));
    step->events = engine->keeps_events ? &world->events : NULL;
    step->has_passages = has_passages(world->scene);
    if (step->has_passages) {
        TRY(engine->ops->read_passages(engine, &step->before, step->around.passages, error));
    }
    if (world->scene->exit_count > 0) {
        TRY(engine->ops->visit_leavers(engine, keep_leaver, step, error));
    }
    TRY(world_read_population(world, &step->after, error));
    keep_those_who_stay(step);
    keep_urges(step);
    return THRONG_OK;
}
