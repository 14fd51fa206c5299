/* What a world asks of a back end. Each back end's own struct begins with `backend`. */
#ifndef THRONG_BACKEND_BACKEND_H
#define THRONG_BACKEND_BACKEND_H

#include "scene/population.h"
#include "support/array.h"

/* What one behaviour asked for, before its weight. */
typedef struct behaviour_trace {
    double acceleration[3];
    double aim[3];
    bool has_aim;
    bool stops;
    bool evaluated;
} behaviour_trace;

/* What the coming step does for one agent, stage by stage. */
typedef struct agent_trace {
    agent_state state; /* before the step */
    behaviour_trace behaviours[THRONG_MAX_BEHAVIOURS];
    uint32_t tier;          /* the one that was chosen */
    double acceleration[3]; /* of that tier, weighted, summed and limited */
    bool stops;
    double look[3]; /* a heading to turn to in place of the velocity's, or zero */
} agent_trace;

/* What one agent's stages handed on to each other in the last step: see docs/mathematics/crowds.md.
 * Agents in a crowd read these from their neighbours. */
typedef struct agent_passage {
    double wish[3];
    double goal[3]; /* from the agent, the short way round */
    bool has_goal;
    double chosen[3];       /* the velocity after ORCA or the speed limit */
    double displacement[3]; /* after walls, before contacts */
    double urge[3];         /* read_passages leaves it out, since a memory holds it */
} agent_passage;

/* Called once for each agent, in no particular order. */
typedef void agent_visitor(void *context, const agent_state *agent, const agent_memory *memories);

typedef struct headcount {
    uint32_t agents;
    uint32_t next_id;
} headcount;

typedef struct target_address {
    uint32_t group, place; /* of a behaviour */
    uint32_t which;        /* of its two targets */
} target_address;

/* Bytes of the host's memory that a back end takes. */
typedef struct host_share {
    uint64_t loading; /* written by the end of a load */
    uint64_t running;
} host_share;

typedef struct backend backend;

typedef struct backend_ops {
    void (*destroy)(backend *self);
    /* Estimates a first load of `agents`, and refuses one that the device cannot hold as bad input.
     */
    throng_status (*measure)(backend *self, const throng_scene *scene, uint32_t agents,
                             host_share *share, throng_error *error);
    /* Replaces the rules and the state; on failure the old ones stay. The scene must live until the
     * next load. */
    throng_status (*load)(backend *self, const throng_scene *scene, const population *agents,
                          throng_error *error);
    /* Replaces only the rules, by those of a scene with the same groups, memories and ledger. */
    throng_status (*set_rules)(backend *self, const throng_scene *scene, extremes most,
                               throng_error *error);
    /* Hears of a point target that is about to move in the scene. NULL if the back end keeps no
     * copy of it. */
    throng_status (*move_target)(backend *self, target_address address, const double point[3],
                                 throng_error *error);
    /* With a `profile`, which starts empty, waits after each stage and appends its time. */
    throng_status (*step)(backend *self, throng_profile *profile, throng_error *error);
    throng_status (*finish)(backend *self, throng_error *error);
    /* Waits for the device only if steps can change the answer. */
    throng_status (*count_heads)(backend *self, headcount *heads, throng_error *error);
    /* Everyone's. The list holds until the next step, load, addition or removal. */
    throng_status (*list_ids)(backend *self, id_list *ids, throng_error *error);
    throng_status (*read_ledger)(backend *self, uint32_t *words, throng_error *error);
    throng_status (*write_ledger)(backend *self, const uint32_t *words, throng_error *error);
    /* Appends the last step's throng_events, in any order. With `keeps_events`, it must be called
     * after every step. */
    throng_status (*take_events)(backend *self, growing_array *events, throng_error *error);

    /* These four take one or more agents in id order. Those that are added have the next ids, and
     * the others are present. The extremes of `some` are the world's from then on. */
    throng_status (*fetch)(backend *self, population *some, throng_error *error);
    throng_status (*store)(backend *self, const population *some, throng_error *error);
    throng_status (*add)(backend *self, const population *some, throng_error *error);
    throng_status (*remove)(backend *self, id_list ids, throng_error *error);

    /* In no order. Free `*ids`, which starts as NULL, even if the call fails. */
    throng_status (*find_near)(backend *self, const double point[3], double range, uint32_t **ids,
                               uint32_t *count, throng_error *error);
    /* Only for opencl. */
    throng_status (*lend_columns)(backend *self, throng_opencl_columns *lent, throng_error *error);
    throng_status (*visit)(backend *self, agent_visitor *visitor, void *context,
                           throng_error *error);
    /* Those who left in the last step, as they were when they did, but for their groups. Only
     * straight after the step. */
    throng_status (*visit_leavers)(backend *self, agent_visitor *visitor, void *context,
                                   throng_error *error);
    /* Traces the coming step for `count` agents in id order, without taking it. */
    throng_status (*explain)(backend *self, const uint32_t *ids, uint32_t count,
                             agent_trace *traces, throng_error *error);
    /* Only for a scene with users' kernels. Runs them for one or more agents in id order, trying
     * all pairs, and gives four floats for each vector of each answer. It changes nothing. */
    throng_status (*answer_from_all_pairs)(backend *self, const uint32_t *ids, uint32_t count,
                                           float *answers, throng_error *error);
    /* In the order of `before`, which the step began with. Only for a scene with avoidance or solid
     * agents, and only straight after the step. */
    throng_status (*read_passages)(backend *self, const population *before, agent_passage *passages,
                                   throng_error *error);
    /* Over every state since the last load, the present one included. */
    throng_status (*worst_overlap)(backend *self, double *overlap, throng_error *error);
    throng_status (*count_neighbours)(backend *self, double range, uint32_t *counts,
                                      throng_error *error);
    /* The target is complete and has room for every agent. */
    throng_status (*write_instances)(backend *self, const throng_instance_target *target,
                                     throng_error *error);
} backend_ops;

struct backend {
    const backend_ops *ops;
    throng_device_info device;
    uint32_t lanes;
    bool same_bits;
    bool keeps_events;           /* set before the first load */
    const throng_error *failure; /* its device's, which says if the state is lost; or NULL */
};

/* Whether backend_create would take a GPU that nobody asked for, in place of cpu. */
bool backend_tries_gpu(const throng_world_def *def, const throng_scene *scene);

/* Opens the back end that a complete `def` asks for, for `scene` but with nothing loaded. */
throng_status backend_create(const throng_world_def *def, const throng_scene *scene, backend **out,
                             throng_error *error);

/* src/backend/reference */
void reference_describe(throng_device_info *info);
throng_status reference_create(backend **out, throng_error *error);

#endif
