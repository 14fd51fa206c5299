/* A host's changes to the agents. Everything is checked before anything is changed. */
#include "scene/edit/carry_journeys.h"
#include "scene/group_origin.h"
#include "scene/scene_limits.h"
#include "support/error.h"
#include "support/sized.h"
#include "world/selection.h"

#include <string.h>

/* ---- Checking what the host gives ------------------------------------------------------------ */

static throng_status check_vectors(const char *name, const double *values, size_t count,
                                   uint32_t dims, throng_error *error) {
    for (size_t k = 0; values && k < 3 * count; k++) {
        if (!(fabs(values[k]) <= MAX_MAGNITUDE)) {
            return FAIL(error, THRONG_ERROR_INPUT, "%s[%zu]: expected numbers within ±%g, not %g",
                        name, k / 3, MAX_MAGNITUDE, values[k]);
        }
        if (k % 3 >= dims && values[k] != 0) {
            return FAIL(error, THRONG_ERROR_INPUT, "%s[%zu]: expected a z of 0 in 2D, not %g", name,
                        k / 3, values[k]);
        }
    }
    return THRONG_OK;
}

static throng_status check_sizes(const char *name, const double *values, size_t count,
                                 throng_error *error) {
    for (size_t k = 0; values && k < count; k++) {
        if (!(values[k] >= MIN_POSITIVE && values[k] <= MAX_MAGNITUDE)) {
            return FAIL(error, THRONG_ERROR_INPUT, "%s[%zu]: expected %g to %g, not %g", name, k,
                        MIN_POSITIVE, MAX_MAGNITUDE, values[k]);
        }
    }
    return THRONG_OK;
}

static throng_status check_numbers(const throng_values *given, size_t count, uint32_t dims,
                                   throng_error *error) {
    TRY(check_vectors("positions", given->positions, count, dims, error));
    TRY(check_vectors("velocities", given->velocities, count, dims, error));
    TRY(check_vectors("facings", given->facings, count, dims, error));
    TRY(check_vectors("targets", given->targets, count, dims, error));
    TRY(check_vectors("offsets", given->offsets, count, dims, error));
    TRY(check_vectors("preferred_velocities", given->preferred_velocities, count, dims, error));
    TRY(check_sizes("radii", given->radii, count, error));
    return check_sizes("max_speeds", given->max_speeds, count, error);
}

static throng_status check_wanted(const scene_group *group, const throng_values *given,
                                  throng_error *error) {
    const char *unwanted = NULL;
    if (given->targets && group->target_memory == NO_MEMORY) {
        unwanted = "targets: it needs a behaviour that names no target";
    } else if (given->offsets && group->offset_memory == NO_MEMORY) {
        unwanted = "offsets: it needs an offset_pursuit that names no offset";
    } else if (given->preferred_velocities && group->preferred_memory == NO_MEMORY) {
        unwanted = "preferred velocities: it needs \"move: {velocity: preferred}\"";
    }
    return unwanted ? FAIL(error, THRONG_ERROR_INPUT, "group \"%s\" has no use for %s", group->name,
                           unwanted)
                    : THRONG_OK;
}

static throng_status check_ground(throng_world *world, const agent_state *agent, size_t place,
                                  throng_error *error) {
    if (!world->ground.scene) {
        free_space made;
        TRY(free_space_create(world->scene, &world->ground_storage, &made, error));
        world->ground = made;
    }
    const double *at = agent->position;
    hindrance found = free_space_hindrance(&world->ground, at, 0);
    return found == HINDRANCE_NONE
               ? THRONG_OK
               : FAIL(error, THRONG_ERROR_INPUT, "positions[%zu]: (%.12g, %.12g, %.12g) is %s",
                      place, at[0], at[1], at[2], hindrance_text(found));
}

/* ---- Applying it ----------------------------------------------------------------------------- */

static void take(double *to, const double *values, size_t place, size_t width) {
    if (values) {
        memcpy(to, values + place * width, width * sizeof *to);
    }
}

/* Gives the agent at `index` the values at `place` in the host's arrays. */
static throng_status apply(throng_world *world, const throng_values *given, size_t place,
                           population *some, size_t index, throng_error *error) {
    const throng_scene *scene = world->scene;
    agent_state *agent = &some->agents[index];
    agent_memory *memories = memories_at(some, index);
    const scene_group *group = &scene->groups[agent->group];
    TRY(check_wanted(group, given, error));

    take(agent->position, given->positions, place, 3);
    take(agent->velocity, given->velocities, place, 3);
    take(&agent->radius, given->radii, place, 1);
    take(&agent->max_speed, given->max_speeds, place, 1);
    if (given->facings && !facing_along(given->facings + 3 * place, agent->facing)) {
        return FAIL(error, THRONG_ERROR_INPUT, "facings[%zu]: expected a direction, not zero",
                    place);
    }
    if (given->targets) {
        change_own_target(scene, group, given->targets + 3 * place, memories);
    }
    if (given->offsets) {
        take(memories[group->offset_memory].value, given->offsets, place, 3);
    }
    if (given->preferred_velocities) {
        take(memories[group->preferred_memory].value, given->preferred_velocities, place, 3);
    }
    if (given->positions) {
        wrap_point(scene, agent->position);
        return group->driven ? THRONG_OK : check_ground(world, agent, place, error);
    }
    return THRONG_OK;
}

/* The back end's `store` or `add`. */
typedef throng_status agent_receiver(backend *engine, const population *some, throng_error *error);

/* Routes that were found for the agents are taken back if they do not go in. */
static throng_status hand_in(throng_world *world, population *some, bool needs_routes,
                             agent_receiver *receive, throng_error *error) {
    throng_scene *before = scene_retain(world->scene);
    throng_status status = needs_routes ? world_route_agents(world, some, error) : THRONG_OK;
    if (status == THRONG_OK) {
        some->extremes = world->extremes;
        population_measure(world->scene, some);
        world_disturb(world);
        status = receive(world->backend, some, error);
    }
    if (status == THRONG_OK) {
        world->extremes = some->extremes;
    } else if (world->scene != before) {
        (void)throng_world_set_scene(world, before, NULL);
    }
    throng_scene_destroy(before);
    return status;
}

/* ---- Writing --------------------------------------------------------------------------------- */

static throng_status write_selection(throng_world *world, const selection *chosen,
                                     const throng_values *given, population *some,
                                     throng_error *error) {
    TRY(check_numbers(given, chosen->count, world->scene->dims, error));
    TRY(fetch_selection(world, chosen, some, error));
    for (uint32_t k = 0; k < chosen->count; k++) {
        TRY(apply(world, given, chosen->picks[k].place, some, k, error));
    }
    bool needs_routes = given->positions || given->targets || given->radii;
    return hand_in(world, some, needs_routes, world->backend->ops->store, error);
}

throng_status throng_world_write_agents(throng_world *world, const throng_id *ids, size_t count,
                                        const throng_values *values, throng_error *error) {
    ENTER_WORLD(world);
    NEED_SIZE(values);
    throng_values given;
    sized_import(&given, sizeof given, values);
    selection chosen;
    population some = {0};
    throng_status status = select_agents(world, ids, count, &chosen, error);
    if (status == THRONG_OK && count > 0) {
        status = write_selection(world, &chosen, &given, &some, error);
    }
    population_destroy(&some);
    selection_destroy(&chosen);
    return status;
}

/* ---- Adding and removing --------------------------------------------------------------------- */

static throng_status check_newcomers(const throng_scene *scene, headcount heads, uint32_t group,
                                     size_t count, const throng_values *given,
                                     throng_error *error) {
    if (count > MAX_AGENTS || heads.agents + count > MAX_AGENTS) {
        return FAIL(error, THRONG_ERROR_INPUT, "more agents than the limit of %d", MAX_AGENTS);
    }
    if (heads.next_id + count > FIRST_UNUSED_ID) {
        return FAIL(error, THRONG_ERROR_INPUT, "this world has given out all of its %u ids",
                    FIRST_UNUSED_ID);
    }
    if (!given->positions) {
        return FAIL(error, THRONG_ERROR_INPUT, "new agents need positions");
    }
    if (!given->targets && scene->groups[group].target_memory != NO_MEMORY) {
        return FAIL(error, THRONG_ERROR_INPUT, "new agents of group \"%s\" need targets",
                    scene->groups[group].name);
    }
    return check_numbers(given, count, scene->dims, error);
}

static throng_status add_to_group(throng_world *world, uint32_t group, size_t count,
                                  const throng_values *given, population *some,
                                  throng_error *error) {
    headcount heads;
    TRY(world_count(world, &heads, error));
    TRY(check_newcomers(world->scene, heads, group, count, given, error));
    TRY(population_create(world->scene, (uint32_t)count, some, error));
    for (uint32_t k = 0; k < count; k++) {
        listed_agent plain = {.facing = {1, 0, 0}};
        if (given->velocities) {
            (void)facing_along(given->velocities + 3 * (size_t)k, plain.facing);
        }
        some->agents[k] = (agent_state){.id = heads.next_id + k, .group = group};
        scene_make_agent(world->scene, &plain, &some->agents[k], memories_at(some, k));
        TRY(apply(world, given, k, some, k, error));
    }
    return hand_in(world, some, true, world->backend->ops->add, error);
}

throng_status throng_world_add_agents(throng_world *world, uint32_t group, size_t count,
                                      const throng_values *values, throng_id *ids,
                                      throng_error *error) {
    ENTER_WORLD(world);
    NEED_SIZE(values);
    if (group >= world->scene->group_count) {
        return FAIL(error, THRONG_ERROR_INPUT, "there is no group %u: the scene has %u", group,
                    world->scene->group_count);
    }
    throng_values given;
    sized_import(&given, sizeof given, values);
    population some = {0};
    throng_status status =
        count > 0 ? add_to_group(world, group, count, &given, &some, error) : THRONG_OK;
    for (size_t k = 0; status == THRONG_OK && ids && k < count; k++) {
        ids[k] = some.agents[k].id;
    }
    population_destroy(&some);
    return status;
}

throng_status throng_world_remove_agents(throng_world *world, const throng_id *ids, size_t count,
                                         throng_error *error) {
    ENTER_WORLD(world);
    if (count == 0) {
        return THRONG_OK;
    }
    if (!ids) {
        return FAIL(error, THRONG_ERROR_INPUT, "expected the ids of the agents to remove");
    }
    selection chosen;
    throng_status status = select_agents(world, ids, count, &chosen, error);
    if (status == THRONG_OK) {
        world_disturb(world);
        status = world->backend->ops->remove(world->backend, selection_ids(&chosen), error);
    }
    selection_destroy(&chosen);
    return status;
}
