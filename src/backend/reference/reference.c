/* The reference back end: the pages of mathematics in docs/ as plain C, in double precision, with
 * every agent looking at every other. It is written to be read, and shares no arithmetic with the
 * kernels but the random generator. This file keeps its state; stages.c takes a step. */
#include "backend/reference/engine.h"

#include "support/error.h"
#include "support/memory.h"

#include <string.h>

static void release_state(reference *engine) {
    surroundings_destroy(&engine->around);
    population_destroy(&engine->now);
    population_destroy(&engine->moved);
    memory_release(engine->fates);
    memory_release(engine->events.items);
}

static void reference_destroy(backend *self) {
    release_state((reference *)self);
    memory_release(self);
}

static throng_status allocate_state(reference *engine, const throng_scene *scene, uint32_t room,
                                    throng_error *error) {
    TRY(surroundings_create(scene, room, &engine->around, error));
    TRY(population_create(scene, room, &engine->now, error));
    TRY(population_create(scene, room, &engine->moved, error));
    engine->moved.count = 0;
    engine->room = room;
    engine->fates = memory_zeroed((size_t)room + 1, sizeof *engine->fates);
    return engine->fates ? THRONG_OK : fail_memory(error);
}

static throng_status reference_measure(backend *self, const throng_scene *scene, uint32_t agents,
                                       host_share *share, throng_error *error) {
    (void)self;
    TRY(refuse_kernels(scene, THRONG_BACKEND_REFERENCE, error));
    uint64_t state = population_size(scene, agents);
    uint64_t whole = surroundings_size(scene, agents) + 2 * state + (uint64_t)agents * sizeof(fate);
    /* Room for more agents is made before the old is freed. */
    *share = (host_share){state, scene->source_count > 0 ? 2 * whole + whole / 4 : whole};
    return THRONG_OK;
}

/* Loads `agents`, which may be the present ones, with room for `more`. */
static throng_status rebuild(reference *engine, const throng_scene *scene, const population *agents,
                             uint32_t more, throng_error *error) {
    TRY(refuse_kernels(scene, THRONG_BACKEND_REFERENCE, error));
    reference loaded = {.base = engine->base, .past_overlap = engine->past_overlap};
    throng_status status = allocate_state(&loaded, scene, agents->count + more, error);
    if (status != THRONG_OK) {
        release_state(&loaded);
        return status;
    }
    for (uint32_t index = 0; index < agents->count; index++) {
        population_set(&loaded.now, index, &agents->agents[index], memories_at(agents, index));
    }
    memcpy(loaded.now.ledger, agents->ledger, agents->ledger_words * sizeof *agents->ledger);
    loaded.now.count = agents->count;
    loaded.now.next_id = agents->next_id;
    loaded.now.step = agents->step;

    release_state(engine);
    *engine = loaded;
    return THRONG_OK;
}

throng_status reference_make_room(reference *engine, uint32_t more, throng_error *error) {
    if (engine->room - engine->now.count >= more) {
        return THRONG_OK;
    }
    return rebuild(engine, engine->around.scene, &engine->now, more + engine->now.count / 4, error);
}

static throng_status reference_load(backend *self, const throng_scene *scene,
                                    const population *agents, throng_error *error) {
    TRY(rebuild((reference *)self, scene, agents, 0, error));
    ((reference *)self)->past_overlap = 0;
    return THRONG_OK;
}

static throng_status reference_set_rules(backend *self, const throng_scene *scene, extremes most,
                                         throng_error *error) {
    (void)most;
    return rebuild((reference *)self, scene, &((reference *)self)->now, 0, error);
}

static throng_status reference_finish(backend *self, throng_error *error) {
    (void)self;
    (void)error;
    return THRONG_OK;
}

void reference_describe(throng_device_info *info) {
    *info = (throng_device_info){
        .size = sizeof *info,
        .backend = THRONG_BACKEND_REFERENCE,
        .compute_units = 1,
        .is_usable = true,
        .name = "one CPU thread",
        .driver = "scalar C, double precision, all pairs",
    };
}

throng_status reference_create(backend **out, throng_error *error) {
    static const backend_ops ops = {
        .destroy = reference_destroy,
        .measure = reference_measure,
        .load = reference_load,
        .step = reference_step,
        .finish = reference_finish,
        .set_rules = reference_set_rules,
        .count_heads = reference_count_heads,
        .list_ids = reference_list_ids,
        .read_ledger = reference_read_ledger,
        .write_ledger = reference_write_ledger,
        .take_events = reference_take_events,
        .fetch = reference_fetch,
        .store = reference_store,
        .add = reference_add,
        .remove = reference_remove,
        .find_near = reference_find_near,
        .visit = reference_visit,
        .visit_leavers = reference_visit_leavers,
        .explain = reference_explain,
        .read_passages = reference_read_passages,
        .worst_overlap = reference_worst_overlap,
        .count_neighbours = reference_count_neighbours,
        .write_instances = reference_write_instances,
    };
    reference *engine = memory_zeroed(1, sizeof *engine);
    if (!engine) {
        return fail_memory(error);
    }
    engine->base = (backend){.ops = &ops, .lanes = 1};
    reference_describe(&engine->base.device);
    *out = &engine->base;
    return THRONG_OK;
}
