#include "scene/population.h"

#include "support/error.h"

#include <stdlib.h>

throng_status population_create(const throng_scene *scene, population *out, throng_error *error) {
    size_t count = scene->agent_count;
    *out = (population){
        .agents = calloc(count + 1, sizeof *out->agents),
        .count = scene->agent_count,
        .memories = calloc(count * scene->memory_count + 1, sizeof *out->memories),
        .memory_count = scene->memory_count,
    };
    if (!out->agents || !out->memories) {
        population_destroy(out);
        return fail_memory(error);
    }
    return THRONG_OK;
}

void population_destroy(population *agents) {
    free(agents->agents);
    free(agents->memories);
    *agents = (population){0};
}
