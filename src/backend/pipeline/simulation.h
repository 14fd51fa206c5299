/* A scene and its agents, loaded onto a device. */
#ifndef THRONG_PIPELINE_SIMULATION_H
#define THRONG_PIPELINE_SIMULATION_H

#include "backend/backend.h"
#include "backend/pipeline/plan.h"

/* The agents' state: see kernels/shared/layout.h. */
typedef struct columns {
    void *bodies, *motions, *facings, *identities;
} columns;

/* How many agents one launch explains. */
#define EXPLAINED_AT_ONCE 512

#define MOST_TILES 256
#define MOST_BUFFERS 40

typedef struct simulation {
    device *device;
    plan plan;
    uint64_t step;

    void *rules;
    columns now, next;
    void *memories;
    void *counts, *tile_sums, *placings, *bounds; /* for sorting */
    void *sensed;
    void *slot_of_id;
    void *roster_lines, *roster_bounds, *members, *member_boxes;
    /* NULL unless the scene has ORCA or solid agents. */
    void *wishes, *goals, *intents, *velocities, *strides, *worst_overlap;
    /* NULL until they are first needed. */
    void *neighbours, *instances, *explained_ids, *records;

    void *owned[MOST_BUFFERS];
    size_t owned_count;
} simulation;

/* simulation.c: buffers, and the state's way in and out. Destroy it even if creation fails. */
throng_status simulation_create(device *where, const throng_scene *scene, const population *agents,
                                simulation *out, throng_error *error);
void simulation_destroy(simulation *self);
throng_status simulation_visit(simulation *self, agent_visitor *visitor, void *context,
                               throng_error *error);
/* Makes a buffer for `count` entries, unless `*buffer` is one already. */
throng_status simulation_need(simulation *self, void **buffer, size_t count, size_t entry_size,
                              throng_error *error);
agent_state state_from(const throng_scene *scene, float4 body, float4 motion, vec facing,
                       identity who);

/* stages.c: the step. */
throng_status simulation_step(simulation *self, throng_profile *profile, throng_error *error);
/* Launches the step's kernels on no agents, so that a lazy driver compiles them now. */
throng_status simulation_rehearse(simulation *self, throng_error *error);
/* Runs the stages that come before steering. They leave the state as it is, but for its order. */
throng_status simulation_perceive(simulation *self, throng_error *error);
throng_status simulation_sort(simulation *self, throng_error *error);
throng_status simulation_locate(simulation *self, throng_error *error);
/* Steers everyone, or only records how the first `explained` of `explained_ids` would. */
throng_status simulation_steer(simulation *self, uint32_t explained, throng_error *error);

/* queries.c: questions that change nothing. */
throng_status simulation_explain(simulation *self, const uint32_t *ids, uint32_t count,
                                 agent_trace *traces, throng_error *error);
throng_status simulation_read_passages(simulation *self, agent_passage *passages,
                                       throng_error *error);
throng_status simulation_worst_overlap(simulation *self, double *overlap, throng_error *error);
throng_status simulation_count_neighbours(simulation *self, double range, uint32_t *counts,
                                          throng_error *error);
throng_status simulation_write_instances(simulation *self, const throng_instance_target *out,
                                         throng_error *error);

#endif
