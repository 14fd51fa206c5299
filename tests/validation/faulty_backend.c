#include "validation/faulty_backend.h"

#include "support/array.h"
#include "support/worlds.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

typedef struct faulty_backend {
    backend base;
    throng_world *inner;
    fault wrong;
    agent_visitor *visitor; /* during a visit */
    void *visitor_context;
} faulty_backend;

static void faulty_destroy(backend *self) {
    throng_world_destroy(((faulty_backend *)self)->inner);
    free(self);
}

static throng_status faulty_measure(backend *self, const throng_scene *scene, uint32_t agents,
                                    host_share *share, throng_error *error) {
    backend *inner = ((faulty_backend *)self)->inner->backend;
    return inner->ops->measure(inner, scene, agents, share, error);
}

static throng_status faulty_load(backend *self, const throng_scene *scene, const population *agents,
                                 throng_error *error) {
    (void)scene;
    throng_world *inner = ((faulty_backend *)self)->inner;
    return inner->backend->ops->load(inner->backend, inner->scene, agents, error);
}

static throng_status faulty_step(backend *self, throng_profile *profile, throng_error *error) {
    (void)profile;
    return throng_world_step(((faulty_backend *)self)->inner, 1, error);
}

static throng_status faulty_finish(backend *self, throng_error *error) {
    return throng_world_finish(((faulty_backend *)self)->inner, error);
}

static throng_status faulty_count_heads(backend *self, headcount *heads, throng_error *error) {
    return world_count(((faulty_backend *)self)->inner, heads, error);
}

static throng_status faulty_list_ids(backend *self, id_list *ids, throng_error *error) {
    backend *inner = ((faulty_backend *)self)->inner->backend;
    return inner->ops->list_ids(inner, ids, error);
}

static throng_status faulty_read_ledger(backend *self, uint32_t *words, throng_error *error) {
    faulty_backend *faulty = (faulty_backend *)self;
    backend *inner = faulty->inner->backend;
    throng_status status = inner->ops->read_ledger(inner, words, error);
    if (faulty->wrong.spoil_ledger && faulty->inner->steps == 1) {
        faulty->wrong.spoil_ledger(faulty->inner->scene, words);
    }
    return status;
}

static throng_status faulty_take_events(backend *self, growing_array *events, throng_error *error) {
    faulty_backend *faulty = (faulty_backend *)self;
    const throng_event *true_events = NULL;
    size_t count = 0;
    throng_status status = throng_world_get_events(faulty->inner, &true_events, &count, error);
    for (size_t i = 0; i < count; i++) {
        throng_event *event = array_push(events, sizeof *event);
        assert_non_null(event);
        *event = true_events[i];
        faulty->wrong.spoil_event(event);
    }
    return status;
}

static void visit_spoilt(void *context, const agent_state *agent, const agent_memory *memories) {
    faulty_backend *faulty = context;
    agent_state spoilt = *agent;
    if (faulty->wrong.spoil_agent && faulty->inner->steps == 1) {
        faulty->wrong.spoil_agent(&spoilt);
    }
    agent_memory own[MOST_MEMORIES];
    if (faulty->wrong.spoil_memories && faulty->inner->steps == 1) {
        memcpy(own, memories, faulty->inner->scene->memory_count * sizeof *own);
        faulty->wrong.spoil_memories(own);
        memories = own;
    }
    faulty->visitor(faulty->visitor_context, &spoilt, memories);
}

static throng_status faulty_visit(backend *self, agent_visitor *visitor, void *context,
                                  throng_error *error) {
    faulty_backend *faulty = (faulty_backend *)self;
    faulty->visitor = visitor;
    faulty->visitor_context = context;
    return faulty->inner->backend->ops->visit(faulty->inner->backend, visit_spoilt, faulty, error);
}

static throng_status faulty_visit_leavers(backend *self, agent_visitor *visitor, void *context,
                                          throng_error *error) {
    faulty_backend *faulty = (faulty_backend *)self;
    backend *inner = faulty->inner->backend;
    faulty->visitor = visitor;
    faulty->visitor_context = context;
    return inner->ops->visit_leavers(inner, visit_spoilt, faulty, error);
}

static throng_status faulty_explain(backend *self, const uint32_t *ids, uint32_t count,
                                    agent_trace *traces, throng_error *error) {
    faulty_backend *faulty = (faulty_backend *)self;
    backend *inner = faulty->inner->backend;
    throng_status status = inner->ops->explain(inner, ids, count, traces, error);
    for (uint32_t i = 0; faulty->wrong.spoil_trace && i < count; i++) {
        faulty->wrong.spoil_trace(&traces[i]);
    }
    return status;
}

static throng_status faulty_read_passages(backend *self, const population *before,
                                          agent_passage *passages, throng_error *error) {
    faulty_backend *faulty = (faulty_backend *)self;
    backend *inner = faulty->inner->backend;
    throng_status status = inner->ops->read_passages(inner, before, passages, error);
    for (uint32_t i = 0; faulty->wrong.spoil_passage && i < before->count; i++) {
        faulty->wrong.spoil_passage(&passages[i]);
    }
    return status;
}

static throng_status faulty_worst_overlap(backend *self, double *overlap, throng_error *error) {
    faulty_backend *faulty = (faulty_backend *)self;
    backend *inner = faulty->inner->backend;
    throng_status status = inner->ops->worst_overlap(inner, overlap, error);
    *overlap += faulty->wrong.extra_overlap;
    return status;
}

static throng_world *make_inner_world(const char *source, fault wrong) {
    throng_scene_options options = THRONG_INIT(throng_scene_options);
    options.overrides = &wrong.override;
    options.override_count = wrong.override != NULL;
    throng_scene *scene = NULL;
    assert_ok(throng_scene_parse(source, strlen(source), "test.yaml", &options, &scene, &error));

    throng_world_def def = THRONG_INIT(throng_world_def);
    def.backend = THRONG_BACKEND_CPU;
    def.events = wrong.spoil_event != NULL;
    throng_world *world = NULL;
    assert_ok(throng_world_create(scene, &def, &world, &error));
    throng_scene_destroy(scene);
    return world;
}

throng_world *make_faulty_world(const char *source, fault wrong) {
    static const backend_ops ops = {
        .destroy = faulty_destroy,
        .measure = faulty_measure,
        .load = faulty_load,
        .step = faulty_step,
        .finish = faulty_finish,
        .count_heads = faulty_count_heads,
        .list_ids = faulty_list_ids,
        .read_ledger = faulty_read_ledger,
        .take_events = faulty_take_events,
        .visit = faulty_visit,
        .visit_leavers = faulty_visit_leavers,
        .explain = faulty_explain,
        .read_passages = faulty_read_passages,
        .worst_overlap = faulty_worst_overlap,
    };
    faulty_backend *faulty = malloc(sizeof *faulty);
    assert_non_null(faulty);
    *faulty = (faulty_backend){.inner = make_inner_world(source, wrong), .wrong = wrong};
    faulty->base = *faulty->inner->backend;
    faulty->base.ops = &ops;

    throng_scene *scene = make_scene(source);
    throng_world *world = NULL;
    assert_ok(world_create_on(&faulty->base, scene, &world, &error));
    throng_scene_destroy(scene);
    return world;
}

verdict validate_faulty(const char *source, fault wrong, uint32_t sample, uint32_t steps) {
    throng_world *world = make_faulty_world(source, wrong);
    verdict found = validate_world(world, NULL, sample, steps);
    throng_world_destroy(world);
    return found;
}
