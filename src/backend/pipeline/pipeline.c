#include "backend/pipeline/pipeline.h"

#include "backend/pipeline/probe.h"
#include "backend/pipeline/simulation.h"
#include "support/error.h"
#include "support/memory.h"

typedef struct pipeline {
    backend base;
    device *device;
    simulation running;
} pipeline;

static simulation *running(backend *self) {
    return &((pipeline *)self)->running;
}

static void destroy(backend *base) {
    pipeline *self = (pipeline *)base;
    simulation_destroy(&self->running);
    self->device->ops->destroy(self->device);
    memory_release(self);
}

static throng_status measure(backend *base, const throng_scene *scene, uint32_t agents,
                             host_share *share, throng_error *error) {
    return simulation_measure(((pipeline *)base)->device, base->keeps_events, scene, agents, share,
                              error);
}

static throng_status load(backend *base, const throng_scene *scene, const population *agents,
                          throng_error *error) {
    device *where = ((pipeline *)base)->device;
    simulation *now = running(base);
    if (now->plan.scene) {
        return simulation_load(now, scene, agents, error);
    }
    now->device = now->buffers.device = where;
    now->keeps_events = base->keeps_events;
    TRY(simulation_load(now, scene, agents, error));
    if (where->compiles_at_first_launch) {
        TRY(simulation_rehearse(now, error));
    }
    TRY(probe_device(where, &base->same_bits, error));
    if (!base->same_bits) {
        log_message(where->log, THRONG_LOG_WARNING,
                    "this device rounds loosely, so its hashes will differ from other devices'");
    }
    return THRONG_OK;
}

static throng_status set_rules(backend *self, const throng_scene *scene, extremes most,
                               throng_error *error) {
    return simulation_set_rules(running(self), scene, most, error);
}

static throng_status move_target(backend *self, target_address address, const double point[3],
                                 throng_error *error) {
    simulation *now = running(self);
    const plan *needs = &now->plan;
    const group *kin = (const group *)needs->groups.data + address.group;
    behaviour *all = needs->behaviours.data;
    landmark *kept = &all[kin->first_behaviour + address.place].targets[address.which].point;
    landmark moved = landmark_from(needs->scene, point);
    size_t offset = needs->rules.behaviours + (size_t)((char *)kept - (char *)all);
    TRY(now->device->ops->write(now->device, now->rules, offset, sizeof moved, &moved, error));
    *kept = moved;
    return THRONG_OK;
}

static throng_status step(backend *self, throng_profile *profile, throng_error *error) {
    return simulation_step(running(self), profile, error);
}

static throng_status finish(backend *self, throng_error *error) {
    device *where = running(self)->device;
    return where->ops->submit(where, true, error);
}

static throng_status count_heads(backend *self, headcount *heads, throng_error *error) {
    const slot_counts *slots = &running(self)->slots;
    throng_status status = simulation_count(running(self), error);
    *heads = (headcount){slots->used - slots->gone, slots->next_id};
    return status;
}

static throng_status list_ids(backend *self, id_list *ids, throng_error *error) {
    return simulation_list_ids(running(self), ids, error);
}

static throng_status read_ledger(backend *self, uint32_t *words, throng_error *error) {
    device *where = running(self)->device;
    size_t size = running(self)->plan.scene->ledger_words * sizeof *words;
    return size > 0 ? where->ops->read(where, running(self)->ledger, 0, size, words, error)
                    : THRONG_OK;
}

static throng_status take_events(backend *self, growing_array *events, throng_error *error) {
    return simulation_take_events(running(self), events, error);
}

static throng_status write_ledger(backend *self, const uint32_t *words, throng_error *error) {
    simulation *now = running(self);
    return fill_buffer(&now->buffers, &now->ledger, words,
                       now->plan.scene->ledger_words * sizeof *words, error);
}

static throng_status fetch(backend *self, population *some, throng_error *error) {
    return simulation_fetch(running(self), some, error);
}

static throng_status store(backend *self, const population *some, throng_error *error) {
    return simulation_store(running(self), some, error);
}

static throng_status add(backend *self, const population *some, throng_error *error) {
    return simulation_add(running(self), some, error);
}

static throng_status dismiss(backend *self, id_list ids, throng_error *error) {
    return simulation_remove(running(self), ids, error);
}

static throng_status find_near(backend *self, const double point[3], double range, uint32_t **ids,
                               uint32_t *count, throng_error *error) {
    return simulation_find_near(running(self), point, range, ids, count, error);
}

static throng_status lend_columns(backend *self, throng_opencl_columns *lent, throng_error *error) {
    simulation *now = running(self);
    TRY(simulation_copy_columns(now, error));
    *lent = (throng_opencl_columns){
        .size = sizeof *lent,
        .count = now->slots.used,
        .context = now->device->opencl_context,
        .queue = now->device->opencl_queue,
        .bodies = now->lent.bodies,
        .motions = now->lent.motions,
        .facings = now->lent.facings,
        .identities = now->lent.identities,
    };
    return THRONG_OK;
}

static throng_status visit(backend *self, agent_visitor *visitor, void *context,
                           throng_error *error) {
    return simulation_visit(running(self), false, visitor, context, error);
}

static throng_status visit_leavers(backend *self, agent_visitor *visitor, void *context,
                                   throng_error *error) {
    return simulation_visit(running(self), true, visitor, context, error);
}

static throng_status explain(backend *self, const uint32_t *ids, uint32_t count,
                             agent_trace *traces, throng_error *error) {
    return simulation_explain(running(self), ids, count, traces, error);
}

static throng_status answer_from_all_pairs(backend *self, const uint32_t *ids, uint32_t count,
                                           float *answers, throng_error *error) {
    return simulation_answer_from_all_pairs(running(self), ids, count, answers, error);
}

static throng_status read_passages(backend *self, const population *before, agent_passage *passages,
                                   throng_error *error) {
    return simulation_read_passages(running(self), before, passages, error);
}

static throng_status worst_overlap(backend *self, double *overlap, throng_error *error) {
    return simulation_worst_overlap(running(self), overlap, error);
}

static throng_status count_neighbours(backend *self, double range, uint32_t *counts,
                                      throng_error *error) {
    return simulation_count_neighbours(running(self), range, counts, error);
}

static throng_status write_instances(backend *self, const throng_instance_target *out,
                                     throng_error *error) {
    return simulation_write_instances(running(self), out, error);
}

static const backend_ops OPS = {
    .destroy = destroy,
    .measure = measure,
    .load = load,
    .set_rules = set_rules,
    .move_target = move_target,
    .step = step,
    .finish = finish,
    .count_heads = count_heads,
    .list_ids = list_ids,
    .read_ledger = read_ledger,
    .take_events = take_events,
    .write_ledger = write_ledger,
    .fetch = fetch,
    .store = store,
    .add = add,
    .remove = dismiss,
    .find_near = find_near,
    .lend_columns = lend_columns,
    .visit = visit,
    .visit_leavers = visit_leavers,
    .explain = explain,
    .answer_from_all_pairs = answer_from_all_pairs,
    .read_passages = read_passages,
    .worst_overlap = worst_overlap,
    .count_neighbours = count_neighbours,
    .write_instances = write_instances,
};

throng_status pipeline_create(device *where, backend **out, throng_error *error) {
    pipeline *self = memory_zeroed(1, sizeof *self);
    if (!self) {
        where->ops->destroy(where);
        return fail_memory(error);
    }
    self->base = (backend){
        .ops = &OPS, .device = where->info, .lanes = where->lanes, .failure = &where->failure};
    self->device = where;
    *out = &self->base;
    return THRONG_OK;
}
