/* Going on from a world's present state under another scene's rules. */
#include "scene/edit/carry_clock.h"
#include "scene/edit/carry_journeys.h"
#include "scene/edit/carry_over.h"
#include "scene/edit/revision.h"
#include "support/error.h"
#include "support/memory.h"
#include "world/eviction.h"

static throng_status check_same_cast(const throng_scene *old, const throng_scene *fresh,
                                     throng_error *error) {
    if (old->dims != fresh->dims) {
        return FAIL(error, THRONG_ERROR_INPUT, "a running world cannot change its dimensions");
    }
    if (fresh->group_count < old->group_count) {
        return FAIL(error, THRONG_ERROR_INPUT,
                    "a running world cannot lose a group; remove its agents instead");
    }
    for (uint32_t g = 0; g < fresh->group_count; g++) {
        if (fresh->groups[g].count != (g < old->group_count ? old->groups[g].count : 0)) {
            return FAIL(error, THRONG_ERROR_INPUT,
                        "a running world cannot change the counts that its groups started with; "
                        "add or remove agents instead");
        }
    }
    return THRONG_OK;
}

static throng_status reload(throng_world *world, const throng_scene *scene, population *before,
                            population *after, throng_error *error) {
    double overlap = 0;
    TRY(world_worst_overlap(world, &overlap, error));
    TRY(world_read_population(world, before, error));
    TRY(carry_over(world->scene, before, scene, after, error));
    TRY(evict_from_walls(world->scene, scene, after, error));
    TRY(world_load(world, scene, after, error));
    world->overlap_before_load = overlap;
    return THRONG_OK;
}

static throng_status set_rules_and_ledger(throng_world *world, const throng_scene *scene,
                                          uint32_t *ledger, throng_error *error) {
    backend *engine = world->backend;
    TRY(engine->ops->read_ledger(engine, ledger, error));
    carry_ledger_over(world->scene, scene, world->steps, ledger);
    TRY(world_set_rules(world, scene, error));
    return engine->ops->write_ledger(engine, ledger, error);
}

static throng_status change_rules(throng_world *world, const throng_scene *scene,
                                  throng_error *error) {
    if (!changes_prospects(world->scene, scene)) {
        return world_set_rules(world, scene, error);
    }
    uint32_t *ledger = memory_allocate(scene->ledger_words * sizeof *ledger);
    throng_status status =
        ledger ? set_rules_and_ledger(world, scene, ledger, error) : fail_memory(error);
    memory_release(ledger);
    return status;
}

/* The agents leave the device only if the change touches them. */
static throng_status change_scene(throng_world *world, const throng_scene *scene,
                                  throng_error *error) {
    bool touches_agents = changes_state(world->scene, scene);
    if (!touches_agents) {
        TRY(walls_catch_anyone(world, scene, &touches_agents, error));
    }
    if (!touches_agents) {
        return change_rules(world, scene, error);
    }
    population before = {0};
    population after = {0};
    throng_status status = reload(world, scene, &before, &after, error);
    population_destroy(&before);
    population_destroy(&after);
    return status;
}

throng_status throng_world_set_scene(throng_world *world, const throng_scene *scene,
                                     throng_error *error) {
    ENTER_WORLD(world);
    NEED(scene);
    TRY(check_same_cast(world->scene, scene, error));
    throng_scene *timed = NULL;
    TRY(scene_on_clock(scene, clock_after(world->scene, scene->dt, world->steps), &timed, error));
    throng_status status = change_scene(world, timed, error);
    throng_scene_destroy(timed);
    return status;
}

throng_scene *throng_world_copy_scene(const throng_world *world) {
    return scene_retain(world->scene);
}
