/* The reference back end's state, and the parts that work on it. */
#ifndef THRONG_REFERENCE_ENGINE_H
#define THRONG_REFERENCE_ENGINE_H

#include "backend/reference/turnover/places.h"
#include "support/array.h"

/* What turnover makes of one agent. */
typedef struct fate {
    agent_move move;
    uint32_t exit; /* or NO_EXIT */
} fate;

typedef struct reference {
    backend base;
    surroundings around;
    population now;
    /* Everyone who began the step under way, or else the last one, as its stages leave them. */
    population moved;
    fate *fates;   /* of those */
    uint32_t room; /* for agents, in all of these */
    growing_array events;
    bool has_lost_events; /* for want of memory, in the last step */
    double past_overlap;  /* the worst in the states before `now` */
} reference;

/* reference.c: on failure nothing changes. */
throng_status reference_make_room(reference *engine, uint32_t more, throng_error *error);

/* stages.c */
throng_status reference_step(backend *self, throng_profile *profile, throng_error *error);

/* turnover.c: the last stage, which makes `now` from `moved`. */
void turn_over(reference *engine);

/* edits.c and queries.c: each is the operation of that name in backend_ops. */
throng_status reference_write_ledger(backend *self, const uint32_t *words, throng_error *error);
throng_status reference_store(backend *self, const population *some, throng_error *error);
throng_status reference_add(backend *self, const population *some, throng_error *error);
throng_status reference_remove(backend *self, id_list ids, throng_error *error);
throng_status reference_count_heads(backend *self, headcount *heads, throng_error *error);
throng_status reference_list_ids(backend *self, id_list *ids, throng_error *error);
throng_status reference_read_ledger(backend *self, uint32_t *words, throng_error *error);
throng_status reference_fetch(backend *self, population *some, throng_error *error);
throng_status reference_find_near(backend *self, const double point[3], double range,
                                  uint32_t **ids, uint32_t *count, throng_error *error);
throng_status reference_visit(backend *self, agent_visitor *visitor, void *context,
                              throng_error *error);
throng_status reference_read_passages(backend *self, const population *before,
                                      agent_passage *passages, throng_error *error);
throng_status reference_explain(backend *self, const uint32_t *ids, uint32_t count,
                                agent_trace *traces, throng_error *error);
throng_status reference_worst_overlap(backend *self, double *overlap, throng_error *error);
throng_status reference_count_neighbours(backend *self, double range, uint32_t *counts,
                                         throng_error *error);
throng_status reference_write_instances(backend *self, const throng_instance_target *target,
                                        throng_error *error);
throng_status reference_visit_leavers(backend *self, agent_visitor *visitor, void *context,
                                      throng_error *error);
throng_status reference_take_events(backend *self, growing_array *events, throng_error *error);

#endif
