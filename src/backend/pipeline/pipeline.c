#include "backend/pipeline/pipeline.h"

#include "backend/pipeline/probe.h"
#include "backend/pipeline/simulation.h"
#include "support/error.h"

#include <stdlib.h>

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
    free(self);
}

static throng_status load(backend *base, const throng_scene *scene, const population *agents,
                          throng_error *error) {
    pipeline *self = (pipeline *)base;
    bool is_first = !self->running.device;
    simulation loaded;
    throng_status status = simulation_create(self->device, scene, agents, &loaded, error);
    if (status == THRONG_OK) {
        status = self->device->ops->prepare(self->device, loaded.plan.features, error);
    }
    if (status == THRONG_OK && self->device->compiles_at_first_launch) {
        status = simulation_rehearse(&loaded, error);
    }
    if (status == THRONG_OK && is_first) {
        status = probe_device(self->device, &base->same_bits, error);
    }
    if (status != THRONG_OK) {
        simulation_destroy(&loaded);
        return status;
    }
    simulation_destroy(&self->running);
    self->running = loaded;
    return THRONG_OK;
}

static throng_status step(backend *self, throng_profile *profile, throng_error *error) {
    return simulation_step(running(self), profile, error);
}

static throng_status finish(backend *self, throng_error *error) {
    device *where = running(self)->device;
    return where->ops->submit(where, true, error);
}

static throng_status visit(backend *self, agent_visitor *visitor, void *context,
                           throng_error *error) {
    return simulation_visit(running(self), visitor, context, error);
}

static throng_status explain(backend *self, const uint32_t *ids, uint32_t count,
                             agent_trace *traces, throng_error *error) {
    return simulation_explain(running(self), ids, count, traces, error);
}

static throng_status read_passages(backend *self, agent_passage *passages, throng_error *error) {
    return simulation_read_passages(running(self), passages, error);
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
    .load = load,
    .step = step,
    .finish = finish,
    .visit = visit,
    .explain = explain,
    .read_passages = read_passages,
    .worst_overlap = worst_overlap,
    .count_neighbours = count_neighbours,
    .write_instances = write_instances,
};

throng_status pipeline_create(device *where, backend **out, throng_error *error) {
    pipeline *self = calloc(1, sizeof *self);
    if (!self) {
        where->ops->destroy(where);
        return fail_memory(error);
    }
    self->base = (backend){.ops = &OPS, .device = where->info, .lanes = where->lanes};
    self->device = where;
    *out = &self->base;
    return THRONG_OK;
}
