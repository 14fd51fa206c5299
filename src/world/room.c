/* Refusing a world that is too large, before it takes any memory. */
#include "world/world.h"

#include "scene/document.h"
#include "scene/geometry/space.h"
#include "support/memory_room.h"

/* A host's copy has wider ids, and room to grow. */
#define COPY_RATIO 1.2

/* For what the estimate leaves out: the allocator's waste, stacks, and small things. */
static uint64_t with_margin(double bytes) {
    return (uint64_t)(1.02 * bytes);
}

static memory_need need_of(const throng_world *world, const throng_scene *scene, uint32_t agents,
                           bool are_made, host_share backends) {
    double state = (double)population_size(scene, agents);
    double held = are_made ? state : 0;
    double spawning = are_made ? 0 : state + (double)scene_spawning_size(scene);
    double running = (double)backends.running + COPY_RATIO * state * world->spare_copies - held;
    double most = greater(spawning, running);
    return (memory_need){
        .allocated = with_margin(greater(most, state - held + (double)backends.running)),
        .written = with_margin(greater(most, state - held + (double)backends.loading)),
    };
}

throng_status world_check_room(throng_world *world, const throng_scene *scene,
                               const population *made, throng_error *error) {
    const char *name = scene->document->source->name;
    uint32_t agents = made ? made->count : scene->agent_count;
    host_share backends;
    throng_status status =
        world->backend->ops->measure(world->backend, scene, agents, &backends, error);
    if (status == THRONG_ERROR_INPUT && error) {
        input_error(error, "%s: too large: %s", name, error->message);
    }
    TRY(status);
    shortage why;
    if (!memory_is_short(need_of(world, scene, agents, made != NULL, backends), &why)) {
        return THRONG_OK;
    }
    /* More memory would not help a crowd that cannot fit. */
    if (!made && scene_check_density(scene, error) == THRONG_ERROR_INPUT) {
        return THRONG_ERROR_INPUT;
    }
    return FAIL_INPUT(error, "%s: too large: with %u agent%s the scene needs %s", name, agents,
                      agents == 1 ? "" : "s", why.text);
}
