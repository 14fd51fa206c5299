/* Routes for the agents that a host adds or changes. A target that has none yet is added to its
 * group's `targets`, as an edit of the scene, so that checkpoints have it too. */
#include "routing/routes.h"

#include "scene/edit/draft.h"
#include "support/error.h"
#include "support/list.h"
#include "support/memory.h"
#include "world/world.h"

#include <stdio.h>

typedef struct target_point {
    double at[3];
} target_point;

typedef struct target_census {
    const throng_scene *scene;
    uint32_t group;
    LIST(target_point) points;
    bool failed;
} target_census;

static const route_set *own_routes(const throng_scene *scene, uint32_t group) {
    const scene_group *kin = &scene->groups[group];
    for (uint32_t i = 0; scene_has_walls(scene) && i < kin->behaviour_count; i++) {
        if (kin->behaviours[i].routes && kin->behaviours[i].targets[0].kind == TARGET_OWN) {
            return kin->behaviours[i].routes;
        }
    }
    return NULL;
}

static target_point target_of(const throng_scene *scene, const agent_state *agent,
                              const agent_memory *memories) {
    target_point point;
    load_target(scene, memories + scene->groups[agent->group].target_memory, point.at);
    return point;
}

static void note_target(void *context, const agent_state *agent, const agent_memory *memories) {
    target_census *census = context;
    if (agent->group == census->group) {
        APPEND(census->points, target_of(census->scene, agent, memories), &census->failed);
    }
}

static int compare_targets(const void *left, const void *right) {
    const double *a = ((const target_point *)left)->at;
    const double *b = ((const target_point *)right)->at;
    return a[0] != b[0] ? compare_numbers(a[0], b[0]) : compare_numbers(a[1], b[1]);
}

static throng_status set_targets(throng_world *world, target_census *census, throng_error *error) {
    target_point *points = census->points.at;
    list_sort(points, census->points.count, sizeof *points, compare_targets);
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < census->points.count; i++) {
        if (distinct == 0 || compare_targets(&points[i], &points[distinct - 1]) != 0) {
            points[distinct++] = points[i];
        }
    }
    char path[64];
    (void)snprintf(path, sizeof path, "groups.%u.targets", census->group);
    throng_draft *draft = NULL;
    TRY(draft_create(&draft, error));
    (void)throng_draft_set_points(draft, path, (const double *)points, distinct);
    throng_status status = throng_world_edit(world, draft, error);
    throng_draft_destroy(draft);
    return status;
}

/* Targets that nobody has any more are dropped, so that their routes do not pile up. */
static throng_status renew_targets(throng_world *world, uint32_t group, const population *some,
                                   throng_error *error) {
    target_census census = {.scene = world->scene, .group = group};
    throng_status status = world_visit(world, note_target, &census, error);
    for (uint32_t k = 0; k < some->count; k++) {
        note_target(&census, &some->agents[k], memories_at(some, k));
    }
    if (status == THRONG_OK) {
        status = census.failed ? fail_memory(error) : set_targets(world, &census, error);
    }
    memory_release(census.points.at);
    return status;
}

static throng_status check_own_route(throng_world *world, const population *some, uint32_t k,
                                     bool *has_route, throng_error *error) {
    const agent_state *agent = &some->agents[k];
    target_point target = target_of(world->scene, agent, memories_at(some, k));
    const route_set *routes = own_routes(world->scene, agent->group);
    if (routes_find_target(world->scene, routes, target.at) == routes->destination_count) {
        TRY(renew_targets(world, agent->group, some, error));
        routes = own_routes(world->scene, agent->group);
    }
    uint32_t found = routes_find_target(world->scene, routes, target.at);
    *has_route = found < routes->destination_count &&
                 routes_lead_to(world->scene, routes, found, agent->position, agent->radius);
    return THRONG_OK;
}

throng_status world_route_agents(throng_world *world, const population *some, throng_error *error) {
    for (uint32_t k = 0; k < some->count; k++) {
        const agent_state *agent = &some->agents[k];
        const throng_scene *scene = world->scene;
        bool has_route = routes_serve(scene, group_routes(&scene->groups[agent->group]),
                                      agent->position, agent->radius);
        if (has_route && own_routes(scene, agent->group)) {
            TRY(check_own_route(world, some, k, &has_route, error));
        }
        if (!has_route) {
            return FAIL(error, THRONG_ERROR_INPUT,
                        "an agent of group \"%s\" at (%.12g, %.12g) could not reach its goal: no "
                        "way there is wide enough for a body of radius %g",
                        world->scene->groups[agent->group].name, agent->position[0],
                        agent->position[1], agent->radius);
        }
    }
    return THRONG_OK;
}
